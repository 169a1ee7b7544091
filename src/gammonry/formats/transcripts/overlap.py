"""Whether one record of a match lies within another, as a file saved during the match does."""

from dataclasses import dataclass
from typing import NamedTuple

from gammonry.rules import Event
from gammonry.rules.actions import Beaver, IllegalMove, Move, Player, Take

LONG = 6
"""With this many plays alike, two records are of one match. Fewer are often alike by chance."""


@dataclass(frozen=True, slots=True)
class Outline:
    """What every program agrees on in a game, seen by the player who began it."""

    starter: Player
    start: object
    plays: tuple[object, ...]
    """Each play that moved something, and each turn of the cube."""
    starter_won: bool | None

    def is_within(self, other: "Outline") -> bool:
        count = len(self.plays) if self.starter_won is None else None
        return (self.start, self.plays) == (other.start, other.plays[:count])


class Overlap(NamedTuple):
    seats_differ: bool
    winners_differ: bool


def outlines(stories: list[list[Event]]) -> list[Outline]:
    """Outline the games that have a play, if any do. Programs disagree about the others."""
    games = [outline(story) for story in stories]
    return [game for game in games if game.plays] or games


def is_long(games: list[Outline]) -> bool:
    return sum(len(game.plays) for game in games) >= LONG


def overlap(part: list[Outline], whole: list[Outline]) -> Overlap | None:
    """Say how the records differ, if `whole` has the games of `part` one after another."""
    for first in range(len(whole) - len(part) + 1 if part else 0):
        pairs = list(zip(part, whole[first:], strict=False))
        if all(game.is_within(other) for game, other in pairs):
            seats = {game.starter != other.starter for game, other in pairs}
            results = [{game.starter_won, other.starter_won} for game, other in pairs]
            if len(seats) == 1:
                return Overlap(seats.pop(), {True, False} in results)
    return None


def plays_in(story: list[Event], first: Player) -> tuple[object, ...]:
    """List a game's plays and takes, without the last play, which is often careless or missing."""
    plays: list[object] = []
    for _, action, before, after in story:
        if isinstance(action, Move | IllegalMove):
            if before.position.mover != after.position.opponent and not after.end:
                board = bytes(after.position.opponent + after.position.mover)
                plays.append((str(before.roll), board))
        elif isinstance(action, Take | Beaver):
            plays.append((action.by != first, after.cube.value))
    return tuple(plays)


def outline(story: list[Event]) -> Outline:
    state, end = story[0].after, story[-1].after.end
    by = state.turn
    points = state.points[:: -1 if by else 1] if state.terms.length else ()
    start = state.position.mover, state.position.opponent, state.cube.value, points
    return Outline(by, start, plays_in(story, by), end.winner == by if end else None)
