import random
from collections import Counter

import pytest

from gammonry.rules import ROLLS, Roll
from gammonry.rules.fairness import chi_squared_tail, fairness


def hand(doubles, others):
    return Counter({roll: doubles if roll.is_double else others for roll in ROLLS})


# Critical values, as any table of the distribution gives them.
@pytest.mark.parametrize(
    ("value", "degrees", "chance"),
    [(31.410, 20, 0.05), (37.566, 20, 0.01), (63.691, 40, 0.01), (0, 20, 1), (1e7, 40, 0)],
)
def test_the_tail_of_chi_squared(value, degrees, chance):
    assert chi_squared_tail(value, degrees) == pytest.approx(chance, abs=1e-5)


def test_there_is_no_verdict_on_too_few_throws_however_odd():
    sixes = Roll(6, 6)
    assert fairness([Counter({sixes: 179})]).chance is None
    assert fairness([Counter({sixes: 90}), Counter({sixes: 90})]).is_suspicious


def test_one_hands_luck_is_not_hidden_by_the_others():
    lucky, unlucky = hand(70, 92), hand(30, 108)
    assert fairness([lucky + unlucky]).chance == pytest.approx(1)
    assert fairness([lucky, unlucky]).is_suspicious


def test_fair_dice_are_suspected_about_once_in_a_hundred():
    chance = random.Random(1)
    throws = [Roll(first, second) for first in range(1, 7) for second in range(1, 7)]
    suspected = sum(
        fairness([Counter(chance.choices(throws, k=180))]).is_suspicious for _ in range(1500)
    )
    assert 6 <= suspected <= 27
