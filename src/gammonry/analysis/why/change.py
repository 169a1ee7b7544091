"""The smallest change that makes a choice right.

The bare network screens hundreds of neighbours, and the engine confirms the likeliest in order
of size. The work is bounded by counts and not by a clock, so the answer is always the same.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gammonry.analysis.why.comparison import Comparison
from gammonry.analysis.why.neighbours import Shift, recubed, rescored, shifted, shifts
from gammonry.analysis.why.searcher import PLY
from gammonry.rules import OFF, Position, Situation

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
    margin: float
    """The equity by which the choice then beats the other."""


@dataclass(frozen=True, slots=True)
class _Guess:
    size: int
    lead: float
    situation: Situation
    shifts: tuple[Shift, ...]


def smallest_change(comparison: Comparison, situation: Situation) -> Change | None:
    """Find the nearest situation where the first choice is best, and the second still legal."""
    return next(changes(comparison, situation, _CLEAR), None)


def changes(comparison: Comparison, situation: Situation, margin: float) -> Iterator[Change]:
    """Yield the changes that the engine confirms, fewest checkers first and then fewest pips."""
    searched, quick = comparison.lead(situation, PLY), comparison.quick_lead(situation)
    if searched is None or quick is None:
        return
    # What the network gets wrong here, it mostly gets wrong nearby too.
    bias = searched.over_second - quick

    def guesses(found: Iterable[tuple[int, Situation | None, tuple[Shift, ...]]]) -> list[_Guess]:
        return [
            _Guess(size, lead + bias, near, moved)
            for size, near, moved in found
            if near and (lead := comparison.quick_lead(near)) is not None
        ]

    def placed(groups: Iterable[tuple[Shift, ...]]) -> list[_Guess]:
        sized = ((_size(situation.position, group), group) for group in groups)
        return guesses((n, shifted(situation, group), group) for n, group in sized if n <= _LARGEST)

    level = placed((each,) for each in shifts(situation.position))
    singles = [each.shifts[0] for each in _likeliest(level)]
    tables = guesses((_PIPS_A_POINT * n, near, ()) for n, near in rescored(situation))
    if not situation.cubeless:
        tables += guesses((_PIPS_A_CUBE, near, ()) for near in recubed(situation))
    yield from _confirmed(comparison, level + tables, margin)
    for _ in range(1, _MOST_CHECKERS):
        grown = (
            tuple(sorted((*guess.shifts, more), key=lambda s: (s.is_movers, s.start, s.end)))
            for guess, more in itertools.product(_likeliest(level), singles)
        )
        level = placed(dict.fromkeys(grown))
        yield from _confirmed(comparison, level, margin)


def _size(position: Position, group: tuple[Shift, ...]) -> int:
    lifted = Counter((each.is_movers, each.start) for each in group if each.start != OFF)
    broken = sum(
        2 <= (position.mover if is_movers else position.opponent)[point] < 2 + count
        for (is_movers, point), count in lifted.items()
    )
    return sum(each.pips for each in group) + (0 if position.is_race else _PIPS_A_BREAK * broken)


def _likeliest(guesses: list[_Guess]) -> list[_Guess]:
    """Keep the most promising, but no more than two that lift the same checkers."""
    seen: Counter[tuple[tuple[bool, int], ...]] = Counter()
    kept = []
    for guess in sorted(guesses, key=lambda guess: -guess.lead):
        lifted = tuple((each.is_movers, each.start) for each in guess.shifts)
        seen[lifted] += 1
        if seen[lifted] <= 2:
            kept.append(guess)
    return kept[:_COMBINED]


def _confirmed(comparison: Comparison, guesses: list[_Guess], margin: float) -> Iterator[Change]:
    hopeful = [guess for guess in guesses if guess.lead > margin - _HOPE]
    hopeful.sort(key=lambda guess: (guess.size, -guess.lead))

    def sifted(found: list[_Guess], most: int) -> Iterator[_Guess]:
        legal = (
            each for each in found[: _SIFTED * most] if comparison.are_both_on_top(each.situation)
        )
        return itertools.islice(legal, most)

    # The last search goes to the surest guess, lest all be spent on small ones that just fail.
    surest = sorted(hopeful[_SEARCHED:], key=lambda guess: -guess.lead)
    for guess in itertools.chain(sifted(hopeful, _SEARCHED), sifted(surest, 1)):
        lead = comparison.lead(guess.situation, PLY)
        if lead and lead.over_second >= margin and lead.over_all > 0:
            yield Change(guess.situation, lead.over_second)
