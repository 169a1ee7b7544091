import threading

import numpy as np
import pytest

from gammonry import DEEP, Cancel, Engine, GammonryError, Position, SearchCancelled
from gammonry.engine.deep import ShortRollouts
from gammonry.engine.layout import CHANCES

FEWEST = 216  # trials
MIDDLE_GAME = Position.parse("24:1 21:1 13:4 9:1 8:2 6:4 5:2", "24:2 13:3 10:1 8:3 7:2 6:4")
# Nothing can be hit, and it is over within five turns, so a search of that depth is exact.
GAMMON_RACE = Position.parse("1:6", "bar:1 1:14")


def noisy(equities, seed=1):
    """Short rollouts of alternatives whose worth is known, and the trials that each has had."""
    chance, trials = np.random.default_rng(seed), [0] * len(equities)

    def play_blocks(blocks):
        for start, dice in blocks:
            trials[start] += len(dice)
            yield chance.normal(equities[start], 0.1, (len(dice), CHANCES + 1))

    return ShortRollouts(range(len(equities)), play_blocks), trials


def mean_trials(equities, compare):
    """Over many sets of dice, as any one of them may make a close choice look plain."""
    runs = [noisy(equities, seed) for seed in range(20)]
    for rollouts, _ in runs:
        compare(rollouts)
    return np.mean([trials for _, trials in runs], axis=0)


def test_trials_go_only_to_the_plays_that_could_be_best():
    trials = mean_trials([0.2, 0.1, 0.202], lambda rollouts: rollouts.compare_plays([0, 1, 2]))
    assert trials[1] == FEWEST
    assert min(trials[0], trials[2]) > 2 * FEWEST


def test_many_equal_plays_share_a_bounded_number_of_trials():
    rollouts, trials = noisy([0.2] * 25)
    rollouts.compare_plays(range(4))
    for play in range(4, 25):
        rollouts.compare_plays([play])
    assert sum(trials) < 25 * 2 * FEWEST


def test_plays_with_unequal_trials_keep_the_gap_that_they_have_on_the_same_dice():
    def play_blocks(blocks):
        for start, dice in blocks:
            luck = np.random.default_rng(dice.ravel()).normal(0, 0.1, (len(dice), CHANCES + 1))
            yield (-luck if start == 1 else luck) - 0.001 * start

    rollouts = ShortRollouts(range(3), play_blocks)
    rollouts.compare_plays([0, 1])
    rollouts.compare_plays([2])
    assert rollouts.means[0] - rollouts.means[2] == pytest.approx(0.002)


def test_a_play_that_joins_late_catches_up_and_can_win():
    rollouts, _ = noisy([0.2, 0.2, 0.22])
    rollouts.compare_plays([0, 1])
    rollouts.compare_plays([2])
    assert max(rollouts.means, key=lambda play: rollouts.means[play][CHANCES]) == 2


@pytest.mark.parametrize(
    ("stay", "take", "is_close"),
    [(0.3, 0.1, False), (0.6, 0.6, True), (0.8, 1.0, True), (1.0, 1.6, True), (0.8, 1.6, False)],
)
def test_the_cube_gets_more_trials_where_either_side_has_a_close_choice(stay, take, is_close):
    trials, _ = mean_trials([stay, take], ShortRollouts.compare_cube)
    assert trials > 2 * FEWEST if is_close else trials == FEWEST


def test_it_finds_the_true_value_of_a_game_that_soon_ends(engine):
    exact = engine.cube(GAMMON_RACE, cube=None, ply=5)
    deep = engine.cube(GAMMON_RACE, cube=None, ply=DEEP)
    assert deep.ply is DEEP
    assert deep.no_double == pytest.approx(exact.no_double, abs=0.01)


def test_its_cube_is_that_of_a_rollout_of_the_same_kind(engine, monkeypatch):
    monkeypatch.setattr("gammonry.engine.search.PLAYED_PLIES", np.array([1]))
    deep = engine.cube(MIDDLE_GAME, ply=DEEP)
    stay, take = engine.rollout(
        MIDDLE_GAME, trials=FEWEST, truncate=8, ply=1, stop_early=False
    ).lines
    assert (deep.no_double, deep.double_take) == pytest.approx((stay.equity, take.equity))
    assert deep.chances == pytest.approx(stay.chances)


def test_its_first_two_turns_are_searched_and_no_more(engine, monkeypatch):
    def equity(*plies):
        monkeypatch.setattr("gammonry.engine.search.PLAYED_PLIES", np.array(plies))
        return engine.cube(MIDDLE_GAME, ply=DEEP).no_double

    deep = engine.cube(MIDDLE_GAME, ply=DEEP).no_double
    assert deep == equity(1, 1, 0, 0, 0, 0, 0, 0)
    assert deep not in (equity(1, 0), equity(1, 1, 1, 0))


def test_plays_are_ranked_alike_on_any_number_of_threads_and_a_named_one_is_rolled_out():
    poor = MIDDLE_GAME.after("24/20 6/3", "43")
    one, two = (Engine(DEEP, n).plays(MIDDLE_GAME, "43", including=[poor]) for n in (1, 2))
    assert list(one) == list(two)
    assert {each.ply for each in one if each.position in (poor, one.best.position)} == {DEEP}
    assert one[-1].ply == 0
    equities = [each.equity for each in one]
    assert equities == sorted(equities, reverse=True)


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "best"),
    [
        ("24:1 20:2 10:1 7:1 6:2 5:3 4:2 3:2 2:1", "9:2 8:3 6:5 4:3 2:2", "66", "20/2 10/4"),
        ("14:1 13:1 12:1 11:2 9:2 8:2 6:2 2:2 1:2", "20:1 9:2 6:4 5:2 4:2 2:2 1:2", "51", "12/6"),
    ],
)
def test_it_finds_a_play_that_the_bare_network_puts_far_behind(engine, mover, opponent, roll, best):
    position = Position.parse(mover, opponent)
    assert engine.plays(position, roll, ply=DEEP).best.position == position.after(best, roll)


def test_a_play_that_ends_the_game_needs_no_trials(engine):
    best = engine.plays(Position.parse("3:1 2:1", "24:1 1:1"), "32", ply=DEEP).best
    assert (best.equity, best.ply) == (1, DEEP)


def test_it_can_be_cancelled(engine):
    threading.Timer(0.3, (cancel := Cancel()).set).start()
    with pytest.raises(SearchCancelled):
        engine.plays(MIDDLE_GAME, "11", ply=DEEP, breadth=200, cancel=cancel)


def test_no_number_of_plies_is_taken_for_it():
    with pytest.raises(GammonryError, match="0 to 7 plies"):
        Engine(int(DEEP))
