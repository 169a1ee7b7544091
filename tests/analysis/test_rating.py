"""The interval's coverage, over simulated players whose true PR is known."""

import numpy as np
import pytest

from gammonry.analysis.rating import Rating

TRUE_PR = 7.5
PLAYERS = 1000


def history(chance, matches, games, *, form, runs):
    """`form` is how much a match's level varies. With `runs`, an error may be repeated."""
    count = matches * games
    decisions = chance.integers(5, 40, count)
    level = np.repeat(chance.gamma(1 / form**2, form**2, matches), games) if form else 1.0
    game = np.repeat(np.arange(count), chance.poisson(decisions * level / (8 if runs else 4)))
    repeats = chance.geometric(0.5, len(game)) if runs else 1
    losses = chance.exponential(0.06, len(game))
    sums = (np.bincount(game, repeats * each, count) for each in (losses, losses**2))
    return np.column_stack([decisions, *sums]), np.repeat(np.arange(matches), games)


def coverage(matches, games, **errors):
    chance = np.random.default_rng([matches, games])
    ratings = (Rating.of(*history(chance, matches, games, **errors)) for _ in range(PLAYERS))
    return np.mean([low <= TRUE_PR <= high for low, high in (each.interval for each in ratings)])


@pytest.mark.parametrize(("matches", "games"), [(3, 5), (10, 5), (100, 5), (30, 1)])
def test_it_holds_where_errors_come_in_runs_and_form_varies(matches, games):
    assert 0.92 <= coverage(matches, games, form=0.3, runs=True) <= 0.99


@pytest.mark.parametrize("games", [1, 3, 10, 100])
def test_it_holds_within_one_match_or_session(games):
    assert 0.92 <= coverage(1, games, form=0, runs=True) <= 0.99


def test_it_is_no_wider_than_need_be_where_decisions_are_independent():
    assert 0.92 <= coverage(100, 5, form=0, runs=False) <= 0.975


def test_a_clean_game_claims_no_certainty():
    low, high = Rating.of(np.array([[20.0, 0, 0]]), np.array([1])).interval
    assert (low, high > 10) == (0, True)


def test_games_without_a_decision_do_not_narrow_it():
    games = np.array([[20, 0.4, 0.05], [25, 0.1, 0.004]])
    padded = np.vstack([games, np.zeros((9, 3))])
    assert Rating.of(padded, np.arange(11)) == Rating.of(games, np.arange(2))
