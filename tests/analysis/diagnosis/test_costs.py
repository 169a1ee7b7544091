"""A few simulated players, and samples made by hand. The rates are in the benchmark."""

from math import ceil

import numpy as np
import pytest

from benchmarks.faults import FAULTS, Player, matches_of
from gammonry.analysis.bulk import engine_for
from gammonry.analysis.diagnosis.costs import costliest_phase, habit_costs, named_habits, trend
from gammonry.analysis.diagnosis.opposites import shown_habits
from gammonry.analysis.diagnosis.sample import Sample
from gammonry.analysis.habits import Habit
from gammonry.analysis.judge import Kind
from gammonry.analysis.phases import GamePhase
from gammonry.analysis.sparring.style import Style

COUNT = 2000


def named(sample, others=None):
    return named_habits(sample, habit_costs(sample, others))


def confirmed(sample, others=None):
    return [each.habit for each in named(sample, others) if each.is_confirmed]


@pytest.mark.parametrize(
    ("player", "habits"),
    [
        (Player(Style(8)), []),
        (Player(Style(5, doubling=-0.45)), [Habit.DOUBLES_LATE]),
        (FAULTS["overvalues a hit by 0.1"], [Habit.HITS_TOO_MUCH]),
    ],
    ids=["none", "cube", "checkers"],
)
def test_twenty_matches_show_a_planted_fault_and_invent_none(player, habits):
    sample = Sample.joined(matches_of(engine_for(0, 1), player, 20, seed=0))
    assert confirmed(sample)[:1] == habits


def sample_with(*errors):
    """A player of PR 4 with no habit, and these errors: their places, loss and habits."""
    kinds, losses = np.zeros(COUNT, np.uint8), np.full(COUNT, 0.008)
    phases = np.full(COUNT, list(GamePhase).index(GamePhase.OPENING), np.uint8)
    kinds[::8] = list(Kind).index(Kind.DOUBLE)
    phases[1::10] = list(GamePhase).index(GamePhase.BLITZ)
    habits = np.zeros(COUNT, np.uint32)
    for places, loss, *shown in errors:
        losses[places], habits[places] = loss, sum(each.bit for each in shown)
    return Sample(kinds, phases, habits, losses, np.zeros(COUNT))


def test_a_disaster_neither_makes_a_habit_nor_hides_one():
    disaster = [8], 3.0, Habit.DOUBLES_EARLY
    assert confirmed(sample_with(disaster)) == []
    habit = slice(0, None, 40), 0.12, Habit.DOUBLES_EARLY
    assert confirmed(sample_with(habit, disaster)) == [Habit.DOUBLES_EARLY]


def test_one_run_of_errors_is_no_habit():
    in_one_game = slice(0, 40), 0.15, Habit.DOUBLES_EARLY
    spread = slice(0, None, 50), 0.15, Habit.DOUBLES_EARLY
    assert [confirmed(sample_with(e)) for e in (in_one_game, spread)] == [[], [Habit.DOUBLES_EARLY]]


def test_what_the_opponents_do_as_much_is_not_the_players_own():
    early = sample_with((slice(0, None, 48), 0.15, Habit.DOUBLES_EARLY))
    assert (confirmed(early, sample_with()), confirmed(early, early)) == ([Habit.DOUBLES_EARLY], [])


def test_habits_go_by_cost_and_the_same_errors_are_named_once():
    often = slice(1, None, 20), 0.04, Habit.HITS_TOO_MUCH, Habit.MISPLAYS_BLITZES
    dear = slice(0, None, 48), 0.25, Habit.DOUBLES_EARLY, Habit.MISJUDGES_CUBE
    assert confirmed(sample_with(often, dear)) == [Habit.DOUBLES_EARLY, Habit.HITS_TOO_MUCH]


def shown(sample):
    return [(each.habits, each.label) for each in shown_habits(named(sample))]


@pytest.mark.parametrize(
    ("first", "second", "start", "words"),
    [
        (Habit.DOUBLES_LATE, Habit.DOUBLES_EARLY, 0, "when to double"),
        (Habit.PLAYS_TOO_BOLD, Habit.PLAYS_TOO_SAFE, 2, "when to play safe"),
        (Habit.BREAKS_ANCHOR, Habit.RUNS_LATE, 2, "when to run"),
    ],
)
def test_two_confirmed_opposites_are_shown_as_one(first, second, start, words):
    one, other = slice(start, None, 16), slice(start + 8, None, 16)
    sample = sample_with((one, 0.12, first), (other, 0.05, second))
    assert confirmed(sample) == [first, second]
    assert shown(sample) == [((first, second), f"You misjudge {words}, both ways")]


def test_an_opposite_that_could_be_chance_is_not_shown_and_other_habits_are():
    eager = slice(1, None, 20), 0.05, Habit.HITS_TOO_MUCH
    early = slice(0, None, 40), 0.1, Habit.DOUBLES_EARLY
    missing = ((slice(2, None, n), 0.1, Habit.MISSES_HITS) for n in range(200, 0, -4))
    samples = (sample_with(eager, early, each) for each in missing)
    sample = next(each for each in samples if len(named(each)) == 3)
    assert (named(sample)[2].habit, named(sample)[2].is_confirmed) == (Habit.MISSES_HITS, False)
    assert {habits for habits, _ in shown(sample)} == {(eager[2],), (early[2],)}


def test_a_suspect_is_confirmed_by_the_play_that_it_asks_for():
    samples = (
        sample_with((slice(0, None, n), 0.1, Habit.DOUBLES_EARLY)) for n in range(200, 0, -8)
    )
    sample = next(each for each in samples if habit_costs(each)[0].is_suspected)
    (suspect,) = named_habits(sample, habit_costs(sample))
    assert suspect.interval[0] < 1 < suspect.times_as_often < suspect.interval[1]
    longer = Sample.joined([sample] * (1 + ceil(suspect.growth_to_confirm)))
    assert (confirmed(sample), confirmed(longer)) == ([], [Habit.DOUBLES_EARLY])


def test_wrong_passes_are_counted_out_of_the_takes_that_came_up():
    def passer(takes):
        sample = sample_with((slice(0, 500, 100), 0.15, Habit.PASSES_RACES))
        sample.kinds[::100] = list(Kind).index(Kind.TAKE)
        sample.phases[::100] = list(GamePhase).index(GamePhase.RACE)
        sample.equities[100 * takes :: 100] = -1
        return sample

    assert [confirmed(passer(takes)) for takes in (5, 20)] == [[Habit.PASSES_RACES], []]


def test_the_trend_and_the_costliest_phase():
    sample = sample_with((slice(1, COUNT // 2, 10), 0.1, Habit.MISPLAYS_BLITZES))
    assert trend(sample, Habit.MISPLAYS_BLITZES) == pytest.approx([5] * 4 + [0] * 4)
    assert costliest_phase(sample) is GamePhase.BLITZ
