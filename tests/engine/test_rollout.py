from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import pytest

from benchmarks.stopping import answer_of, close_endings
from gammonry import (
    Cancel,
    Cube,
    CubeOwner,
    Engine,
    GammonryError,
    Position,
    Score,
    SearchCancelled,
)
from gammonry.engine.layout import ROLL_OF_THROW
from gammonry.engine.rollout import Sums, dice_for, result_of
from gammonry.engine.weights import read_weights, write_weights
from gammonry.rules import Play
from tests.support.rollouts import OUTSIDE_PRIME

MIDDLE_GAME = Position.parse("24:1 21:1 13:4 9:1 8:2 6:4 5:2", "24:2 13:3 10:1 8:3 7:2 6:4")


def test_dice_are_stratified():
    dice = np.concatenate([dice_for(block, 5, seed=9) for block in range(36)])
    for block in dice.reshape(36, 36, 5):
        assert (np.sort(block, axis=0) == ROLL_OF_THROW[:, None]).all()
    pairs = [(first, second) for first in ROLL_OF_THROW for second in ROLL_OF_THROW]
    assert sorted(map(tuple, dice[:, :2])) == sorted(pairs)
    assert (dice_for(0, 5, seed=9) != dice_for(0, 5, seed=10)).any()


def test_one_seed_gives_one_result_on_any_number_of_threads():
    def roll_out(threads, seed):
        return Engine(0, threads).rollout(MIDDLE_GAME, "43", trials=180, truncate=4, seed=seed)

    assert roll_out(1, seed=5) == roll_out(3, seed=5) != roll_out(3, seed=6)


def test_cut_after_one_turn_it_is_a_one_ply_search(engine):
    terms = {"cube": Cube(2, CubeOwner.MOVER), "score": Score((7, 5))}
    stay, _ = engine.rollout(MIDDLE_GAME, trials=36, truncate=1, **terms).lines
    searched = engine.cube(MIDDLE_GAME, ply=1, **terms)
    assert stay.equity == pytest.approx(searched.no_double)
    assert stay.chances == pytest.approx(searched.chances)


def test_a_bear_off_rolls_out_to_the_exact_table(engine):
    # At a match score trials run to the last checker, and at this one the table's figure is exact.
    position, score = Position.parse("6:2 4:2 2:2", "5:3 3:3"), Score((1, 1))
    (line,) = engine.rollout(position, score=score, trials=72).lines
    assert line.equity == pytest.approx(engine.cube(position, score=score).no_double, abs=1e-6)
    assert line.standard_error < 1e-6


def test_a_network_that_is_wrong_leaves_no_bias(tmp_path):
    weights = read_weights()
    weights["output.bias"][..., [1, 3]] -= 20  # it now expects no gammons
    write_weights(weights, tmp_path / "wrong.safetensors")
    wrong = Engine(0, weights=tmp_path / "wrong.safetensors")
    # There is nothing to choose, and five plies see every ending.
    forced = Position.parse("1:6", "bar:1 1:14")
    exact = Engine(5).cube(forced, cube=None).no_double
    assert abs(wrong.cube(forced, cube=None).no_double - exact) > 0.3
    (line,) = wrong.rollout(forced, cube=None, trials=5184).lines
    assert 0 < line.standard_error < 0.01
    assert line.equity == pytest.approx(exact, abs=3 * line.standard_error)


def test_the_cube_is_played_during_the_trials(engine):
    race = Position.parse("6:2 5:2 4:3", "6:3 5:2 4:2")
    stay, take = engine.rollout(race, trials=1296, stop_early=False).lines
    searched = engine.cube(race, ply=4)
    assert (stay.equity, take.equity) == pytest.approx(
        (searched.no_double, searched.double_take), abs=0.01
    )
    assert stay.equity > stay.chances.cubeless_equity + 0.1


def test_it_stops_early_only_when_the_best_play_is_clear(engine):
    clear = engine.rollout(Position.opening(), "31", truncate=6)
    assert (str(clear.lines[0].play), clear.trials, clear.is_clear) == ("8/5 6/5", 144, True)
    assert (
        engine.rollout(Position.opening(), "31", truncate=2, trials=300, stop_early=False).trials
        == 324
    )


def test_a_cancelled_rollout_returns_what_it_has(engine):
    cancel, seen = Cancel(), []

    def note(result):
        seen.append(result.trials)
        if len(seen) == 2:
            cancel.set()

    result = engine.rollout(MIDDLE_GAME, truncate=2, stop_early=False, progress=note, cancel=cancel)
    assert seen == [144, 288] == [144, result.trials]


def test_cancelled_before_any_result_it_says_so(engine):
    cancel = Cancel()
    cancel.set()
    with pytest.raises(SearchCancelled):
        engine.rollout(MIDDLE_GAME, ply=3, cancel=cancel)


@pytest.mark.parametrize("ply", [1, 2])
def test_deeper_play_cut_after_one_turn_finds_each_rolls_deeper_best(engine, ply):
    (line,) = engine.rollout(MIDDLE_GAME, cube=None, trials=36, truncate=1, ply=ply).lines
    bests = [
        engine.plays(MIDDLE_GAME, (a, b), cube=None, ply=ply, breadth=4).best.equity
        for a in range(1, 7)
        for b in range(1, 7)
    ]
    assert line.equity == pytest.approx(np.mean(bests), abs=0.001)


def test_deeper_play_rolls_a_bear_off_out_to_the_exact_table(engine):
    position, score = Position.parse("6:2 4:2 2:2", "5:3 3:3"), Score((1, 1))
    (line,) = engine.rollout(position, score=score, trials=36, ply=2).lines
    assert line.equity == pytest.approx(engine.cube(position, score=score).no_double, abs=1e-6)


def test_a_chosen_play_is_searched_and_rolled_out_however_bad(engine):
    worst = engine.plays(Position.opening(), "31", ply=0)[-1]
    searched = engine.plays(Position.opening(), "31", ply=2, including=[worst.position])
    assert [each.ply for each in searched if each.position == worst.position] == [2]
    result = engine.rollout(
        Position.opening(), "31", trials=36, truncate=1, plays=1, including=[worst.position]
    )
    assert [str(line.play) for line in result.lines] == ["8/5 6/5", str(worst.play)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trials": 10**7}, "trials run from 1"),
        ({"truncate": 0}, "cut short"),
        ({"ply": 4}, "plies of a rollout's play run from 0 to 3"),
        ({"seed": -1}, "seeds"),
    ],
)
def test_limits_are_stated(engine, options, cause):
    with pytest.raises(GammonryError, match=cause):
        engine.rollout(MIDDLE_GAME, **options)


@pytest.mark.parametrize(
    ("trials", "error", "is_sound"),
    [(36, 0, False), (144, 0.004, True), (1152, 0.01, False), (1296, 0.02, True)],
)
def test_a_rollout_is_sound_when_it_is_long_or_precise(trials, error, is_sound):
    made = Engine(threads=1).rollout(Position.parse("6:2", "6:2"), trials=36)
    lines = tuple(replace(line, standard_error=error) for line in made.lines)
    assert replace(made, lines=lines, trials=trials).is_sound == is_sound


def test_a_rollout_of_named_plays_goes_on_as_if_it_had_never_stopped():
    plays = [Play("24/20"), Play("8/5 6/5")]
    roll_out = partial(Engine(threads=1).rollout, Position.opening(), "31", truncate=2)
    first, whole = (roll_out(plays=plays, trials=trials) for trials in (36, 108))
    assert [str(line.play) for line in whole.lines] == ["8/5 6/5", "24/20"]
    assert roll_out(plays=plays, trials=108, resume=first.sums) == whole != first
    assert roll_out(plays=plays, trials=36, resume=first.sums) == first
    with pytest.raises(GammonryError, match="the plays that it had"):
        roll_out(plays=3, resume=first.sums)


def test_a_clear_cube_action_is_the_exact_one(engine):
    """These are within 0.002 of going the other way, which is a few standard errors."""
    verdicts = [
        answer_of(result) == exact
        for position, exact in islice(close_endings(engine), 4)
        for seed in range(5)
        if (result := engine.rollout(position, seed=seed, trials=432)).is_clear
    ]
    assert len(verdicts) >= 5
    assert all(verdicts)


def cube_result(double_take, spread, trials, ply):
    """No double is worth 0.5 in every trial, so only the answer to the double is in doubt."""
    equities = np.array([[0.5] * trials, double_take + spread * np.resize([1, -1], trials)])
    figures = [[0.7 * trials, 0, 0, 0, 0, total] for total in equities.sum(axis=1)]
    return result_of([None, None], Sums(trials, figures, (equities @ equities.T).tolist(), ply))


@pytest.mark.parametrize(
    ("double_take", "spread", "trials", "ply", "is_clear", "needs_deeper_play"),
    [
        (1.2, 0.2, 144, 0, True, False),
        (1.07, 0.2, 72, 0, False, False),
        (1.07, 0.2, 144, 0, False, True),
        (1.07, 0.2, 46_656, 0, False, True),
        (1.07, 0.2, 1296, 1, True, False),
        (1.03, 0.2, 46_656, 1, False, True),
        (1.001, 0.2, 46_656, 3, False, False),
        (1.03, 0.2, 1296, 2, True, False),
        (1.001, 0, 144, 0, True, False),
    ],
)
def test_no_number_of_trials_makes_clear_what_their_misplays_could_explain(
    double_take, spread, trials, ply, is_clear, needs_deeper_play
):
    result = cube_result(double_take, spread, trials, ply)
    assert (result.is_clear, result.needs_deeper_play) == (is_clear, needs_deeper_play)


def test_the_outside_prime_is_played_again_more_deeply_and_is_not_called_clear(engine):
    seen = []
    roll_out = partial(engine.rollout, OUTSIDE_PRIME, trials=144)
    result = roll_out(progress=lambda each: seen.append((each.ply, each.trials)))
    assert seen == [(0, 144), (1, 36), (1, 72), (1, 108), (1, 144)]
    assert not result.is_clear
    shallow = roll_out(stop_early=False)
    assert (shallow.ply, shallow.needs_deeper_play) == (0, True)
    assert roll_out(resume=shallow.sums) == result == roll_out(resume=result.sums)
