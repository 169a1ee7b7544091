"""The board line of FIBS, in which GNU Backgammon talks to an external player."""

from gammonry.rules import (
    BAR,
    CHECKERS,
    Cube,
    CubeOwner,
    GammonryError,
    Money,
    Position,
    Roll,
    Score,
    Situation,
)
from gammonry.rules.errors import quoted
from gammonry.text import Message

_NUMBERS = 50  # that end the line; the two names before them may hold colons themselves
_OWNERS = {(1, 0): CubeOwner.MOVER, (0, 1): CubeOwner.OPPONENT}


def is_beaver(line: str) -> bool:
    """Whether a beaver or a raccoon waits for an answer: the side not on roll has the cube."""
    length, *numbers = _numbers(line)
    turn, *_, plus_may, minus_may, doubled = numbers[28:37]
    return not length and bool(doubled) and not (plus_may if turn > 0 else minus_may)


def read_board_line(line: str, money: Money) -> Situation:
    """The line says nothing of Jacoby and beavers, so `money` does."""
    length, *numbers = _numbers(line)
    scores, board = numbers[:2], numbers[2:28]
    turn, first, second, _, _, value, plus_may, minus_may, doubled = numbers[28:37]
    plus = [max(count, 0) for count in board[1:]]
    minus = [max(-count, 0) for count in reversed(board[:BAR])]
    # Everything is put in the order plus, minus; and then turned if it is minus who is on roll.
    scores = scores if doubled else scores[::-1]
    order = 1 if turn > 0 else -1
    mover, opponent = ((CHECKERS - sum(side), *side) for side in (plus, minus)[::order])
    mine, theirs = scores[::order]
    is_crawford = numbers[-1] == 0 and length - 1 in scores
    access = (plus_may, minus_may) if turn > 0 else (minus_may, plus_may)
    return Situation(
        Position(mover, opponent),
        Roll(first, second) if first and not doubled else None,
        cube=Cube(value, _OWNERS.get(access, CubeOwner.CENTRED)),
        score=Score((length - mine, length - theirs), is_crawford) if length else money,
        doubled=bool(doubled),
        points=(mine, theirs),
    )


def _numbers(line: str) -> list[int]:
    fields = line.strip().split(":")
    try:
        if fields[0] != "board" or len(fields) < _NUMBERS + 3:
            raise ValueError
        return [int(field) for field in fields[-_NUMBERS:]]
    except ValueError:
        raise GammonryError(
            Message("this is not a board line: %(text)s", text=quoted(line))
        ) from None
