import numpy as np
import pytest

from gammonry.engine.cluster import Workers
from gammonry.engine.layout import BAR
from gammonry.engine.weights import read_weights
from gammonry.training.blind_spots import USUAL
from gammonry.training.gate import duels


def verdicts(new, shipped, pairs=50):
    found = duels(new, shipped, Workers(2), looks=(50, 100), pairs_of_a_kind=pairs)
    return {duel.kind: duel for duel in found}


def blurred():
    weights = read_weights()
    noise = np.random.default_rng(0).normal(1, 0.3, weights["second.weight"].shape)
    return weights | {"second.weight": (weights["second.weight"] * noise).astype(np.float32)}


def test_a_better_network_passes_at_the_first_look():
    found = verdicts(read_weights(), blurred())
    assert all(duel.passes for duel in found.values())
    assert found[USUAL].pairs == 50


def test_a_worse_network_fails():
    duel = next(duels(blurred(), read_weights(), Workers(2), looks=(50,)))
    assert duel.play.value < 0
    assert not duel.passes


def test_the_same_network_draws_exactly_and_does_not_pass():
    duel = next(duels(read_weights(), read_weights(), Workers(2), looks=(50, 100)))
    assert (duel.pairs, duel.play.value, duel.passes) == (100, pytest.approx(0), False)


def test_a_blind_spot_fails_its_own_kind(monkeypatch):
    # It takes hundreds of pairs to show beyond the noise, so only two kinds are played.
    monkeypatch.setattr("gammonry.training.gate.KINDS", ["many on the bar", "race"])
    weights = read_weights()
    first = weights["first.weight"].copy()
    first.reshape(-1, 5, 2, BAR + 1)[:, 3:, :, BAR] = 3  # it is lost with four or more on the bar
    found = verdicts(weights | {"first.weight": first}, weights, 600)
    assert not found["many on the bar"].passes
    assert found["race"].passes
