"""Which steps and plays are legal. The engine's compiled generator is tested against this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gammonry.rules.dice import Roll

OFF = 0
BAR = 25
HOME = 6  # the highest point of a home board
CHECKERS = 15

Side = tuple[int, ...]
"""26 counts in a side's own numbering: 0 is off, 1 to 24 are the points and 25 is the bar."""

Board = tuple[Side, Side]
"""The mover's checkers and the opponent's, before or during a play."""

NOBODY: Side = (CHECKERS,) + (0,) * BAR  # an opponent who is never in the way

_Stage = tuple[Board, tuple[int, ...]]  # a board, and the dice still to play


class Step(NamedTuple):
    """One checker moved by one die, in the mover's numbering: 25 is the bar and 0 is off."""

    start: int
    end: int
    hit: bool = False


# Making a step costs more than judging it, so there is one of each: by start, end and hit.
_STEPS = [
    [(Step(start, end), Step(start, end, True)) for end in range(BAR + 1)]
    for start in range(BAR + 1)
]


class Edge(NamedTuple):
    """A legal step, the die that it spends and the node of the graph that it leads to."""

    step: Step
    die: int
    node: int


@dataclass(slots=True, eq=False)
class _Explored:
    """The fewest pips that a stage can leave unplayed, and the steps that go on to do so."""

    pips_left: int
    ways: list[tuple[Step, int, "_Explored"]]


def facing(point: int) -> int:
    """The other side's number for the same point."""
    return BAR - point


def rearmost(side: Sequence[int]) -> int:
    """The highest point occupied, which is `OFF` once every checker is borne off."""
    point = BAR
    while point and not side[point]:
        point -= 1
    return point


def steps_with(board: Board, die: int, highest_start: int = BAR) -> Iterator[Step]:
    """What one die can do, without regard to the rest of the roll; rearmost checker first."""
    mover = board[0]
    for start in (BAR,) if mover[BAR] else range(highest_start, OFF, -1):
        if mover[start] and (step := step_from(board, start, die)):
            yield step


def step_from(board: tuple[Sequence[int], Sequence[int]], start: int, die: int) -> Step | None:
    """What one die can do with a checker on this point, if anything."""
    mover, opponent = board
    if not (OFF < start <= BAR and mover[start]) or (mover[BAR] and start != BAR):
        return None
    end = start - die
    if end > OFF:
        defenders = opponent[BAR - end]
        return _STEPS[start][end][defenders] if defenders < 2 else None
    back = rearmost(mover)
    return _STEPS[start][OFF][0] if back <= HOME and (end == OFF or start == back) else None


def stepped(board: Board, step: Step) -> Board:
    mover, opponent = board
    if step.hit:
        opponent = _moved(opponent, facing(step.end), BAR)
    return _moved(mover, step.start, step.end), opponent


def traced(board: Board, moves: Iterable[tuple[int, int]]) -> tuple[tuple[Step, ...], Board]:
    """Make (start, end) moves without judging them: the steps with their hits, and the result."""
    steps = []
    for start, end in moves:
        steps.append(Step(start, end, end != OFF and board[1][facing(end)] == 1))
        board = stepped(board, steps[-1])
    return tuple(steps), board


def legal_plays(board: Board, roll: Roll) -> dict[Board, tuple[Step, ...]]:
    """Every result that the roll allows, each with one way to get there."""
    if _is_over(board):
        return {}
    if board[0][BAR] and not (step_from(board, BAR, roll.high) or step_from(board, BAR, roll.low)):
        return {}
    best: dict[Board, tuple[Step, ...]] = {}
    most = (1, 0)  # the number of dice played, then their pips: only the greatest is legal

    def extend(board: Board, dice: tuple[int, ...], steps: tuple[Step, ...]) -> None:
        nonlocal most
        played = len(steps)
        if played < len(dice):
            # Doubles give the same results in any order, so one order is enough.
            highest_start = steps[-1].start if steps and roll.is_double else BAR
            for step in steps_with(board, dice[played], highest_start):
                extend(stepped(board, step), dice, (*steps, step))
        if _is_over(board):
            played = len(dice)
        used = (played, sum(dice[:played]))
        if used > most:
            most = used
            best.clear()
        if used == most:
            best.setdefault(board, steps)

    extend(board, roll.dice, ())
    if not roll.is_double:
        extend(board, roll.dice[::-1], ())
    return best


def step_graph(board: Board, roll: Roll) -> list[list[Edge]]:
    """For each stage of a play, the steps that some legal whole play goes on with.

    Node 0 is the untouched roll, and a node without edges is a complete play.
    """
    explored: dict[_Stage, _Explored] = {}

    def explore(board: Board, dice: tuple[int, ...]) -> _Explored:
        # Leaving the fewest pips unplayed means playing the most dice, and else the larger one.
        fresh = _Explored(0 if _is_over(board) else sum(dice), [])
        stage = explored.setdefault((board, dice), fresh)
        if stage is fresh and stage.pips_left:
            for die in dict.fromkeys(dice):
                rest = _without(dice, die)
                for step in steps_with(board, die):
                    following = explore(stepped(board, step), rest)
                    if following.pips_left < stage.pips_left:
                        stage.pips_left, stage.ways = following.pips_left, []
                    if following.pips_left == stage.pips_left:
                        stage.ways.append((step, die, following))
        return stage

    stages = [explore(board, roll.dice)]
    numbers = {stages[0]: 0}
    graph = []
    for stage in stages:  # the list grows as new stages are met
        edges = []
        for step, die, following in stage.ways:
            if following not in numbers:
                numbers[following] = len(stages)
                stages.append(following)
            edges.append(Edge(step, die, numbers[following]))
        graph.append(edges)
    return graph


def played_in_order(
    board: Board, dice: tuple[int, ...], moves: tuple[tuple[int, int], ...]
) -> tuple[tuple[Step, ...], Board] | None:
    """As `traced`, if the moves can be made in this order, one die each. Dice may be left over."""
    if len(moves) > len(dice):
        return None
    for order in dice, dice[::-1]:
        if moves and moves[0][1] != OFF and moves[0][0] - moves[0][1] != order[0]:
            continue
        steps = []
        mover, opponent = during = list(board[0]), list(board[1])
        for (start, end), die in zip(moves, order):  # noqa: B905 (a keyword makes zip slow)
            step = step_from(during, start, die)
            if step is None or step.end != end:
                break
            steps.append(step)
            mover[start] -= 1
            mover[end] += 1
            if step.hit:
                opponent[facing(end)] = 0
                opponent[BAR] += 1
        else:
            return tuple(steps), (tuple(mover), tuple(opponent))
    return None


def reachable(board: Board, dice: tuple[int, ...]) -> dict[Side, int]:
    """Where the mover's checkers can stand after some of the dice, and after how many."""
    found = {board[0]: 0}
    stages = {(board, dice)}
    for played in range(1, len(dice) + 1):
        stages = {
            (stepped(board, step), _without(left, die))
            for board, left in stages
            for die in set(left)
            for step in steps_with(board, die)
        }
        found.update((board[0], played) for board, _ in stages)
    return found


def _is_over(board: Board) -> bool:
    return CHECKERS in (board[0][OFF], board[1][OFF])


def _moved(side: Side, start: int, end: int) -> Side:
    counts = list(side)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def _without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]
