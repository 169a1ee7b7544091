"""Where self-play games begin. Left to itself a network sees only its own favourite lines.

Each kind of start takes a `distance` from 0 to 1. A network that cannot roll a prime home never
learns what one is worth, so a kind's games begin near their end, at 0, and move outward.
"""

from collections.abc import Callable
from random import Random

import numpy as np

from gammonry.engine.layout import BAR, BOARD, CHECKERS, OFF, WAITING, Array
from gammonry.rules import Position

_OPENING = Position.opening().mover


class _Side:
    """One side's checkers, in its own numbering, as they are being placed."""

    def __init__(self, random: Random) -> None:
        self.counts, self.left, self._random = [0] * (BAR + 1), CHECKERS, random
        self.facing = [0] * (BAR + 1)  # the other side's counts

    def place(self, point: int, checkers: int = 1) -> None:
        """On the first point, from this one backwards, that the opponent is not on."""
        while OFF < point < BAR and self.facing[BAR - point]:
            point += 1
        checkers = min(checkers, self.left)
        self.counts[point] += checkers
        self.left -= checkers

    def scatter(self, checkers: int, front: int, back: int) -> None:
        for _ in range(checkers):
            self.place(self._random.randint(front, back))

    def make_points(self, front: int, back: int, gaps: float = 0.0) -> None:
        for point in range(back, front - 1, -1):
            if self._random.random() >= gaps and not self.facing[BAR - point]:
                self.place(point, 2)

    def fill(self, front: int, back: int, together: float = 0.4) -> None:
        """Place all the rest, each beside the last with the chance `together`."""
        free = [p for p in range(front, back + 1) if p == BAR or not self.facing[BAR - p]] or [back]
        point = self._random.choice(free)
        while self.left:
            self.place(point)
            if self._random.random() >= together:
                point = self._random.choice(free)

    def build_board(self, back: int) -> None:
        """Place all the rest as a side that is waiting does: a home board, good or crunched."""
        random = self._random
        top = random.choice((6, 6, 6, 6, 7, 8, 5, 4, 3))
        self.make_points(max(top - random.randint(1, 5), 1), top, gaps=0.12)
        self.fill(random.randint(1, min(top, 4)), back if top >= 6 else top)


def _between(near: int, far: int, distance: float) -> int:
    return near + min(int((far - near + 1) * distance), far - near)


def _opening(random: Random, one: _Side, other: _Side, _: float) -> None:
    one.counts[:] = other.counts[:] = _OPENING


def _sent_back(random: Random, one: _Side, other: _Side, distance: float) -> None:
    """The opening, with one side or both having had checkers sent back, as in Nackgammon."""
    _opening(random, one, other, distance)
    for side, sent in ((one, _between(2, 8, distance)), (other, random.randint(0, 3))):
        for _ in range(sent):
            side.counts[random.choice([p for p in (6, 8, 13) if side.counts[p]])] -= 1
        side.left = sent
        side.fill(20, 24)


def _prime(random: Random, one: _Side, other: _Side, distance: float) -> None:
    """A prime of any length, anywhere, with checkers behind it."""
    length = random.choice((3, 4, 5, 5, 6, 6, 6, 6, 7))
    front = _between(1, 23 - length, distance**1.5)
    one.make_points(front, front + length - 1, gaps=0.03)
    other.scatter(random.choice((1, 1, 1, 2, 2, 3, 4)), BAR - front + 1, BAR)
    if random.random() < 0.3:
        other.place(OFF, random.randint(1, 14))
        other.fill(1, random.randint(1, 6))
    elif random.random() < 0.5:
        other.fill(1, random.randint(2, 6))
    else:
        other.build_board(max(BAR - front - length, 6))
    one.fill(max(front - 2, 1), random.randint(min(front + length + 3, BAR), BAR), together=0.2)


def _prime_against_prime(random: Random, one: _Side, other: _Side, _: float) -> None:
    for side in (one, other):
        front = random.randint(2, 6)
        side.make_points(front, front + random.randint(2, 5), gaps=0.05)
    for side in (one, other):
        side.scatter(random.randint(1, 3), 21, BAR)
    for side in (one, other):
        side.fill(4, 14)


def _containment(random: Random, one: _Side, other: _Side, distance: float) -> None:
    """After a late hit. The farther from the end, the more of the hitter's checkers are back."""
    other.place(OFF, random.choice((0, random.randint(0, 5), random.randint(0, 14))))
    other.scatter(random.choice((1, 1, 1, 2)), random.choice((17, 22, BAR)), BAR)
    other.fill(1, random.randint(1, 6), together=0.5)
    one.scatter(_between(0, 13, distance**1.5), 9, 24)
    top = random.randint(6, 9)
    one.make_points(top - random.randint(2, 5), top, gaps=0.1)
    one.fill(random.randint(1, 5), 13)


def _back_game(random: Random, one: _Side, other: _Side, distance: float) -> None:
    """Two or three deep anchors. Near the end, the opponent is bearing off against them."""
    for point in random.sample((24, 24, 23, 23, 22, 22, 21, 20), random.choice((2, 2, 3))):
        one.place(point, 1 if one.counts[point] else 2)
    one.scatter(random.randint(0, _between(1, 7, distance)), 15, BAR)
    back = _between(5, 16, distance)
    if back <= 6:
        other.place(OFF, random.randint(0, 7))
    other.make_points(4, min(back, 8), gaps=0.15)
    other.scatter(random.randint(0, 2) if back > 12 else 0, 18, 24)
    other.fill(random.randint(1, max(min(back - 3, 6), 1)), back, together=0.5)
    one.build_board(13)


def _late_contact(random: Random, one: _Side, other: _Side, distance: float) -> None:
    """One side bears in or off, while the other waits for a shot or runs from a gammon."""
    for point in random.sample(range(20, BAR + 1), random.choice((1, 1, 2))):
        other.place(point, random.randint(1, 3))
    back = _between(3, 9, distance)
    if back <= 6:
        one.place(OFF, random.randint(0, 13))
    one.make_points(1, back, gaps=random.choice((0.1, 0.5)))
    one.fill(1, back)
    other.build_board(random.randint(6, 18))


def _on_the_bar(random: Random, one: _Side, other: _Side, distance: float) -> None:
    one.place(BAR, _between(2, CHECKERS, distance**2))
    other.place(BAR, random.choice((0, 0, 0, 1, random.randint(1, CHECKERS))))
    if random.random() < 0.2:
        other.place(OFF, random.randint(0, max(other.left - 1, 0)))
    other.make_points(1, 6, gaps=random.random() * 0.7)
    one.make_points(1, 6, gaps=random.random())
    for side in (other, one):
        side.fill(1, random.choice((6, 8, 13, 24)))


def _stacks(random: Random, one: _Side, other: _Side, distance: float) -> None:
    _anything(random, one, other, distance, together=0.85)


def _anything(
    random: Random, one: _Side, other: _Side, distance: float, together: float | None = None
) -> None:
    """Whatever the position editor can make."""
    for side in (one, other):
        if random.random() < 0.25:
            side.place(OFF, random.randint(1, CHECKERS - 1))
    one.scatter(1, 18, BAR)
    other.scatter(1, 8, BAR)
    for side in (one, other):
        back = random.randint(6, _between(13, BAR, distance))
        front = random.choice((1, 1, random.randint(1, back)))
        side.fill(front, back, together or random.random() * 0.7)


def _race(random: Random, one: _Side, other: _Side, distance: float) -> None:
    """A race of any shape. Of several opponents, the nearest in pips is taken."""
    back = random.randint(3, _between(8, 20, distance))
    one.counts[:] = race_side(random, back)
    rivals = (race_side(random, min(24 - back, back + 6)) for _ in range(random.randint(1, 12)))
    other.counts[:] = min(rivals, key=lambda rival: abs(_pips(rival) - _pips(one.counts)))


def _pips(counts: list[int]) -> int:
    return sum(point * checkers for point, checkers in enumerate(counts))


def race_side(random: Random, back: int) -> list[int]:
    """One side's checkers, in any shape, with none behind the point `back`."""
    side = _Side(random)
    if random.random() < 0.3:
        side.place(OFF, random.randint(1, CHECKERS - 1))
    side.scatter(random.choice((1, 1, 2, 4)), min(7, back), back)
    # Most often the rest are home or nearly, where one pip counts for the most.
    back = (
        random.randint(1, random.choice((back, min(back, 9), min(back, 6))))
        if random.random() < 0.75
        else back
    )
    front = random.choice((1, 1, random.randint(1, back)))
    side.fill(front, back, together=random.choice((0, 0.3, 0.6, 0.85, 1)))
    return side.counts


KINDS: dict[str, Callable[[Random, _Side, _Side, float], None]] = {
    "opening": _opening,
    "checkers sent back": _sent_back,
    "prime": _prime,
    "prime against prime": _prime_against_prime,
    "containment": _containment,
    "back game": _back_game,
    "late contact": _late_contact,
    "many on the bar": _on_the_bar,
    "stacks": _stacks,
    "anything": _anything,
    "race": _race,
}


def starting_board(kind: str, random: Random, reach: float = 1.0) -> Array:
    """A position of this kind, with either side on roll, at a distance of up to `reach`."""
    one, other = _Side(random), _Side(random)
    one.facing, other.facing = other.counts, one.counts
    KINDS[kind](random, one, other, reach * random.random())
    board = np.zeros(BOARD, np.int8)
    for side, start in zip((one, other), random.sample((0, WAITING), 2), strict=True):
        board[start : start + BAR + 1] = side.counts
    return board
