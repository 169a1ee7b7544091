"""The phase of the game that a position belongs to, by rules that a player can check by eye."""

from enum import Enum
from typing import NamedTuple

from gammonry.rules import BAR, OFF, Position
from gammonry.rules.steps import HOME, Side, facing, rearmost
from gammonry.text import Message, pgettext


class GamePhase(Enum):
    """In the order that a game passes through them. The values are stored, and appear in links."""

    OPENING = "opening"
    MIDDLE_GAME = "middle-game"
    BLITZ = "blitz"
    PRIME = "prime"
    PRIME_AGAINST_PRIME = "prime-against-prime"
    HOLDING_GAME = "holding-game"
    BACK_GAME = "back-game"
    CONTAINMENT = "containment"
    LATE_CONTACT = "late-contact"
    RACE = "race"
    BEAR_OFF = "bear-off"

    @property
    def label(self) -> str:
        return {
            GamePhase.OPENING: pgettext("phase", "Opening"),
            GamePhase.MIDDLE_GAME: pgettext("phase", "Middle game"),
            GamePhase.BLITZ: pgettext("phase", "Blitz"),
            GamePhase.PRIME: pgettext("phase", "Prime"),
            GamePhase.PRIME_AGAINST_PRIME: pgettext("phase", "Prime against prime"),
            GamePhase.HOLDING_GAME: pgettext("phase", "Holding game"),
            GamePhase.BACK_GAME: pgettext("phase", "Back game"),
            GamePhase.CONTAINMENT: pgettext("phase", "Containment"),
            GamePhase.LATE_CONTACT: pgettext("phase", "Late contact"),
            GamePhase.RACE: pgettext("phase", "Race"),
            GamePhase.BEAR_OFF: pgettext("phase", "Bear-off"),
        }[self]


RULES = {
    GamePhase.BEAR_OFF: Message(
        "Neither side can be hit any more, and both have every checker home."
    ),
    GamePhase.RACE: Message("The sides have passed each other."),
    GamePhase.CONTAINMENT: Message(
        "A side has begun to bear off, and has a checker on the bar or the far side of the board."
    ),
    GamePhase.BACK_GAME: Message(
        "A side holds two or more points in the opponent's home board, and trails by at least "
        "50 pips."
    ),
    GamePhase.LATE_CONTACT: Message(
        "A side has every checker on its 8-point or nearer home, with the opponent still behind it."
    ),
    GamePhase.PRIME_AGAINST_PRIME: Message(
        "Each side has four or more points in a row, with an opposing checker behind them."
    ),
    GamePhase.BLITZ: Message(
        "The defender is on the bar with no anchor, and the attacker has at least three home "
        "points and nine checkers on its 11-point or nearer home."
    ),
    GamePhase.PRIME: Message(
        "A side has five or more points in a row, with an opposing checker behind them."
    ),
    GamePhase.OPENING: Message(
        "Both sides have 140 pips or more, and neither has more than two home points."
    ),
    GamePhase.HOLDING_GAME: Message(
        "A side holds an anchor (a point from its 18 to its 24) and the opponent's back checkers "
        "have escaped, or both sides hold anchors and have nothing behind their 22-points."
    ),
    GamePhase.MIDDLE_GAME: Message("There is contact, and no other phase fits."),
}
"""A position is in the first phase here whose rule it meets, whoever is on roll."""

_OPPONENTS_HOME = facing(HOME)  # the opponent's 6-point
_OPPONENTS_BAR_POINT = _OPPONENTS_HOME - 1


class Structure(NamedTuple):
    """What the rules ask about one side."""

    side: Side
    pips: int
    back: int
    home_points: int
    anchors: tuple[int, ...]
    """Its points in the opponent's home board, or on the opponent's bar point."""
    prime: int
    """Its most points in a row, on its own side of the board, with a checker behind them."""

    @property
    def home_anchors(self) -> int:
        return sum(point >= _OPPONENTS_HOME for point in self.anchors)


def structures(position: Position) -> tuple[Structure, Structure]:
    """That of the side on roll, and the opponent's."""
    mover, opponent, pips = position.mover, position.opponent, position.pips
    backs = rearmost(mover), rearmost(opponent)
    return _structure(mover, pips[0], *backs), _structure(opponent, pips[1], *backs[::-1])


def phase_of(position: Position) -> GamePhase:
    backs = rearmost(position.mover), rearmost(position.opponent)
    if OFF in backs or backs[0] < facing(backs[1]):
        return GamePhase.BEAR_OFF if max(backs) <= HOME else GamePhase.RACE
    one, two = structures(position)
    if is_contained(one) or is_contained(two):
        return GamePhase.CONTAINMENT
    if is_back_game(one, two) or is_back_game(two, one):
        return GamePhase.BACK_GAME
    if min(backs) <= 8:
        return GamePhase.LATE_CONTACT
    if min(one.prime, two.prime) >= 4:
        return GamePhase.PRIME_AGAINST_PRIME
    if is_blitzing(one, two) or is_blitzing(two, one):
        return GamePhase.BLITZ
    if max(one.prime, two.prime) >= 5:
        return GamePhase.PRIME
    if min(one.pips, two.pips) >= 140 and max(one.home_points, two.home_points) <= 2:
        return GamePhase.OPENING
    if _is_holding(one, two) or _is_holding(two, one):
        return GamePhase.HOLDING_GAME
    return GamePhase.MIDDLE_GAME


def _structure(side: Side, pips: int, back: int, opposing_back: int) -> Structure:
    run = prime = 0
    for point in range(facing(opposing_back) + 1, 13):
        run = run + 1 if side[point] >= 2 else 0
        prime = max(prime, run)
    home_points = sum(count >= 2 for count in side[1 : HOME + 1])
    anchors = tuple(point for point in range(_OPPONENTS_BAR_POINT, BAR) if side[point] >= 2)
    return Structure(side, pips, back, home_points, anchors, prime)


def is_contained(structure: Structure) -> bool:
    return structure.side[OFF] > 0 and structure.back > 12


def is_back_game(trailer: Structure, leader: Structure) -> bool:
    return trailer.home_anchors >= 2 and trailer.pips - leader.pips >= 50


def is_blitzing(attacker: Structure, defender: Structure) -> bool:
    return (
        defender.side[BAR] > 0
        and not defender.home_anchors
        and attacker.home_points >= 3
        and sum(attacker.side[1:12]) >= 9
    )


def _is_holding(holder: Structure, other: Structure) -> bool:
    if not holder.anchors:
        return False
    if other.back < _OPPONENTS_BAR_POINT:
        return True
    return all(each.anchors and each.back <= 22 for each in (holder, other))
