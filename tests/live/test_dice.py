from collections import Counter
from itertools import islice

import pytest

from gammonry.live import secure_dice, seeded_dice
from gammonry.live.dice import next_throw
from gammonry.rules import BLACK, CLASSIC, MatchState, Roll, Terms
from gammonry.rules.actions import OpeningThrow


def throws(source, count):
    return [tuple(islice(source(number), 2)) for number in range(count)]


@pytest.mark.parametrize("source", [secure_dice, seeded_dice(1)], ids=["secure", "seeded"])
def test_the_36_throws_are_equally_likely(source):
    seen = Counter(throws(source, 36 * 300))
    assert set(seen) == {(first, second) for first in range(1, 7) for second in range(1, 7)}
    # Fair dice pass this bound on chi-squared in all but one run in a billion.
    assert sum((count - 300) ** 2 / 300 for count in seen.values()) < 112


def test_a_seed_fixes_each_throw_whatever_was_asked_before():
    assert throws(seeded_dice(1), 20) == throws(seeded_dice(1), 20) != throws(seeded_dice(2), 20)
    assert tuple(islice(seeded_dice(1)(19), 2)) == throws(seeded_dice(1), 20)[19]


def test_a_tied_opening_throw_is_thrown_again():
    assert next_throw(MatchState(Terms()), iter([4, 4, 1, 1, 2, 5])) == OpeningThrow(1, Roll(5, 2))
    assert next_throw(MatchState(Terms()), iter([6, 1])) == OpeningThrow(0, Roll(6, 1))


def test_black_starts_the_classic_game_with_whatever_comes():
    assert next_throw(MatchState(CLASSIC), iter([4, 4])) == OpeningThrow(BLACK, Roll(4, 4))
    assert next_throw(MatchState(CLASSIC), iter([6, 1])) == OpeningThrow(BLACK, Roll(6, 1))
