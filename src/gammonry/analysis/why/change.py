"""The smallest change that makes a choice right.

The bare network screens hundreds of neighbours, and the engine confirms the likeliest in order
of size. The work is bounded by counts and not by a clock, so the answer is always the same.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gammonry.analysis.why.comparison import Contest
from gammonry.analysis.why.judge import PLY
from gammonry.analysis.why.neighbours import Shift, recubed, rescored, shifted, shifts
from gammonry.analysis.why.words import listed
from gammonry.rules import OFF, CubeOwner, Position, Score, Situation
from gammonry.rules.steps import facing

_CLEAR = 0.01  # the least lead that counts as being right
_HOPE = 0.015  # how far short of the lead a screened neighbour may be, and still be searched
_SEARCHED = 4  # in full, for each number of checkers
_SIFTED = 4  # at 0-ply with every play, for each that is searched
_COMBINED = 12
_MOST_CHECKERS = 3
_PIPS_A_POINT = 3  # a point of the score is as large a change as this many pips
_PIPS_A_CUBE = 8
_PIPS_A_BREAK = 4  # breaking up a point changes a position far more than its pips say
_LARGEST = 18


@dataclass(frozen=True, slots=True)
class Change:
    situation: Situation
    shifts: tuple[Shift, ...]
    """Empty for a change of the score or the cube."""
    margin: float
    """By which the choice then beats the other."""


@dataclass(frozen=True, slots=True)
class _Guess:
    size: int
    lead: float
    situation: Situation
    shifts: tuple[Shift, ...]


def smallest_change(contest: Contest, situation: Situation) -> Change | None:
    """Where the first choice is best of all, and the second is still legal."""
    return next(changes(contest, situation, _CLEAR), None)


def changes(contest: Contest, situation: Situation, margin: float) -> Iterator[Change]:
    """Confirmed changes, fewest checkers first and then fewest pips."""
    searched, glanced = contest.standing(situation, PLY), contest.glance(situation)
    if searched is None or glanced is None:
        return
    # What the network gets wrong here, it mostly gets wrong nearby too.
    bias = searched.over_second - glanced

    def guesses(found: Iterable[tuple[int, Situation | None, tuple[Shift, ...]]]) -> list[_Guess]:
        return [
            _Guess(size, lead + bias, near, moved)
            for size, near, moved in found
            if near and (lead := contest.glance(near)) is not None
        ]

    def placed(groups: Iterable[tuple[Shift, ...]]) -> list[_Guess]:
        sized = ((_size(situation.position, group), group) for group in groups)
        return guesses((n, shifted(situation, group), group) for n, group in sized if n <= _LARGEST)

    level = placed((each,) for each in shifts(situation.position))
    singles = [each.shifts[0] for each in _likeliest(level)]
    tables = guesses((_PIPS_A_POINT * n, near, ()) for n, near in rescored(situation))
    if not situation.cubeless:
        tables += guesses((_PIPS_A_CUBE, near, ()) for near in recubed(situation))
    yield from _confirmed(contest, level + tables, margin)
    for _ in range(1, _MOST_CHECKERS):
        grown = (
            tuple(sorted((*guess.shifts, more), key=lambda s: (s.is_movers, s.start, s.end)))
            for guess, more in itertools.product(_likeliest(level), singles)
        )
        level = placed(dict.fromkeys(grown))
        yield from _confirmed(contest, level, margin)


def _size(position: Position, group: tuple[Shift, ...]) -> int:
    lifted = Counter((each.is_movers, each.start) for each in group if each.start != OFF)
    broken = sum(
        2 <= (position.mover if is_movers else position.opponent)[point] < 2 + count
        for (is_movers, point), count in lifted.items()
    )
    return sum(each.pips for each in group) + (0 if position.is_race else _PIPS_A_BREAK * broken)


def _likeliest(guesses: list[_Guess]) -> list[_Guess]:
    """The most promising, but no more than two that lift the same checkers."""
    seen: Counter[tuple[tuple[bool, int], ...]] = Counter()
    kept = []
    for guess in sorted(guesses, key=lambda guess: -guess.lead):
        lifted = tuple((each.is_movers, each.start) for each in guess.shifts)
        seen[lifted] += 1
        if seen[lifted] <= 2:
            kept.append(guess)
    return kept[:_COMBINED]


def _confirmed(contest: Contest, guesses: list[_Guess], margin: float) -> Iterator[Change]:
    hopeful = [guess for guess in guesses if guess.lead > margin - _HOPE]
    hopeful.sort(key=lambda guess: (guess.size, -guess.lead))

    def sifted(found: list[_Guess], most: int) -> Iterator[_Guess]:
        legal = (each for each in found[: _SIFTED * most] if contest.has_no_third(each.situation))
        return itertools.islice(legal, most)

    # The last search goes to the surest guess, lest all be spent on small ones that just fail.
    surest = sorted(hopeful[_SEARCHED:], key=lambda guess: -guess.lead)
    for guess in itertools.chain(sifted(hopeful, _SEARCHED), sifted(surest, 1)):
        standing = contest.standing(guess.situation, PLY)
        if standing and standing.over_second >= margin and standing.over_all > 0:
            yield Change(guess.situation, guess.shifts, standing.over_second)


def described(before: Situation, change: Change, *, for_mover: bool) -> tuple[str, ...]:
    """Each difference in words. Points are numbered for the side that decides, as in a picture."""
    if not change.shifts:
        return (_table_words(before, change.situation, for_mover),)
    groups = itertools.groupby(
        sorted(change.shifts, key=lambda s: (s.is_movers != for_mover, _kind(s))),
        lambda s: (s.is_movers == for_mover, _kind(s)),
    )
    return tuple(_shift_words(list(group), is_own=is_own) for (is_own, _), group in groups)


def _kind(shift: Shift) -> tuple[bool, bool]:
    return shift.start == OFF, shift.end == OFF


def _shift_words(alike: list[Shift], *, is_own: bool) -> str:
    def points(found: Iterable[int]) -> str:
        return listed(sorted({p if is_own else facing(p) for p in found}, reverse=True))

    starts, ends = points(s.start for s in alike), points(s.end for s in alike)
    whose = "your" if is_own else "the opponent's"
    checkers = f"{('one', 'two', 'three', 'four')[len(alike) - 1]} of {whose} checkers"
    if alike[0].end == OFF:
        return f"{checkers} borne off from {starts}"
    if alike[0].start == OFF:
        return f"{checkers} still on {ends}, not borne off"
    return f"{checkers} on {ends} instead of {starts}"


def _table_words(before: Situation, after: Situation, for_mover: bool) -> str:
    score = after.score if for_mover else after.score.swapped()
    if isinstance(score, Score) and after.score != before.score:
        game = " (Crawford)" if score.crawford else ""
        return f"you {score.away[0]}-away and the opponent {score.away[1]}-away{game}"
    cube = after.cube if for_mover else after.cube.swapped()
    if cube.owner is CubeOwner.CENTRED:
        return "the cube in the middle"
    whose = "your" if cube.owner is CubeOwner.MOVER else "the opponent's"
    return f"the cube at {cube.value} on {whose} side"
