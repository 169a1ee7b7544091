"""What a play in a file means. Files are careless about hits, the order of steps, and the rules."""

from collections.abc import Sequence

from gammonry.rules import BAR, OFF, Position, Roll, Step
from gammonry.rules.steps import Board, facing, legal_plays, traced

Moves = tuple[tuple[int, int], ...]


def legal_reading(position: Position, roll: Roll, written: Sequence[Step]) -> Moves | None:
    """The legal play that leaves the mover's checkers as written, with a step for each die.

    Of several routes, the one is taken that hits only where a written step ends.
    """
    board = position.mover, position.opponent
    mover = list(position.mover)
    for start, end, _ in written:
        mover[start] -= 1
        mover[end] += 1
    target = tuple(mover)
    stated = {end for _, end, _ in written if end != OFF and position.opponent[facing(end)] == 1}
    fitting = [
        steps
        for result, steps in (legal_plays(board, roll) or {board: ()}).items()
        if result[0] == target
    ]
    if not fitting:
        return None
    best = min(fitting, key=lambda steps: len(stated ^ {step.end for step in steps if step.hit}))
    return tuple((start, end) for start, end, _ in best)


def reading_of_result(position: Position, roll: Roll, after: Position) -> Moves | None:
    """The legal play that leads to `after`, which is seen from the same side."""
    board = position.mover, position.opponent
    steps = (legal_plays(board, roll) or {board: ()}).get((after.mover, after.opponent))
    return None if steps is None else tuple((start, end) for start, end, _ in steps)


def as_written(position: Position, written: Sequence[Step]) -> tuple[Position, int]:
    """The position after the steps that checkers can make at all, and how many they cannot."""
    board: Board = position.mover, position.opponent
    left = sorted(written, reverse=True)
    while step := next((step for step in left if _can_make(board, step)), None):
        left.remove(step)
        board = traced(board, [step[:2]])[1]
    return Position(*board), len(left)


def _can_make(board: Board, step: Step) -> bool:
    start, end, _ = step
    return board[0][start] > 0 and (end in (OFF, BAR) or board[1][facing(end)] < 2)
