"""Situations a small step from a given one: a checker placed elsewhere, or another score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gammonry.rules import BAR, MAX_MATCH_LENGTH, OFF, Cube, CubeOwner, Position, Score, Situation
from gammonry.rules.steps import HOME, facing, rearmost

_FARTHEST = 12  # pips; any more and it is another position, not a change to this one
_SCORE_REACH = 3


@dataclass(frozen=True, slots=True)
class Shift:
    """One checker placed elsewhere. Points are in its own side's numbering."""

    is_movers: bool
    start: int
    end: int

    @property
    def pips(self) -> int:
        return abs(self.start - self.end)


def shifts(position: Position) -> Iterator[Shift]:
    """Every way to place one checker on another open point, forwards or back."""
    for is_movers, own, other in (
        (True, position.mover, position.opponent),
        (False, position.opponent, position.mover),
    ):
        is_home = rearmost(own) <= HOME
        # Only a side that is bearing off gains or loses a checker, and it stays at home.
        places = range(OFF, HOME + 1) if is_home else range(1, BAR)
        for start in places:
            for end in places if own[start] else ():
                if 0 < abs(start - end) <= _FARTHEST and (end == OFF or not other[facing(end)]):
                    yield Shift(is_movers, start, end)


def shifted(situation: Situation, changes: Sequence[Shift]) -> Situation | None:
    """Apply the shifts. Return None if they clash, chain, or make or end the contact."""
    before = situation.position
    sides = {True: list(before.mover), False: list(before.opponent)}
    left = {(each.is_movers, each.start) for each in changes}
    for each in changes:
        own, other = sides[each.is_movers], sides[not each.is_movers]
        if not own[each.start] or (each.is_movers, each.end) in left:
            return None
        if each.end != OFF and other[facing(each.end)]:
            return None
        own[each.start] -= 1
        own[each.end] += 1
    if not all(map(rearmost, (tuple(side) for side in sides.values()))):
        return None
    after = Position(tuple(sides[True]), tuple(sides[False]))
    return replace(situation, position=after) if after.is_race == before.is_race else None


def rescored(situation: Situation) -> Iterator[tuple[int, Situation]]:
    """Nearby match scores, each with the points by which it differs."""
    score, cube = situation.score, situation.cube
    if not isinstance(score, Score):
        return
    mine, theirs = (
        range(max(away - _SCORE_REACH, 1), min(away + _SCORE_REACH, MAX_MATCH_LENGTH) + 1)
        for away in score.away
    )
    for away in ((a, b) for a in mine for b in theirs):
        distance = abs(away[0] - score.away[0]) + abs(away[1] - score.away[1])
        if not 0 < distance <= _SCORE_REACH:
            continue
        # A side comes to 1-away by the Crawford game, where the cube cannot have been turned.
        crawford = min(away) == 1 < max(away) and not score.post_crawford and cube == Cube()
        length = max(situation.length, *away)
        points = (length - away[0], length - away[1])
        yield distance, replace(situation, score=Score(away, crawford), points=points)


def recubed(situation: Situation) -> Iterator[Situation]:
    """The same cube in other hands, or turned once if it is still in the middle."""
    score, cube = situation.score, situation.cube
    if situation.doubled or (isinstance(score, Score) and 1 in score.away):
        return
    for owner in (CubeOwner.MOVER, CubeOwner.OPPONENT):
        if owner is not cube.owner:
            yield replace(situation, cube=Cube(max(cube.value, 2), owner))
    if cube.owner is not CubeOwner.CENTRED and cube.value == 2:
        yield replace(situation, cube=Cube())
