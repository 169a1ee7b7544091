from itertools import product

import numpy as np
import pytest

from gammonry import Engine, GammonryError, Money, Position
from gammonry.engine.boards import board_of
from gammonry.engine.kernels.features import describe_boards
from gammonry.engine.layout import BAR, FEATURES, PRUNER, WORK, allocate
from gammonry.engine.stand_in import StandIn
from gammonry.engine.weights import (
    BUNDLED,
    COPIES,
    FEATURE_UNIT,
    INPUTS,
    grown,
    read_weights,
    write_weights,
)
from gammonry.training.model import board_inputs


def ask(path):
    return Engine(0, weights=path).cube(Position.opening())


def test_weights_written_again_give_the_same_answers(tmp_path):
    write_weights(read_weights(), tmp_path / "copy.safetensors")
    assert ask(tmp_path / "copy.safetensors") == ask(None)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1000], "cannot read"),
        (lambda data: b"", "cannot read the weights"),
        (lambda data: data[:-8] + b"damaged!", "damaged"),
    ],
)
def test_damaged_weights_are_refused_by_name(tmp_path, spoil, cause):
    path = tmp_path / "spoiled.safetensors"
    path.write_bytes(spoil(BUNDLED.read_bytes()))
    with pytest.raises(GammonryError, match=cause) as refusal:
        ask(path)
    assert str(path) in str(refusal.value)


def test_another_networks_weights_are_refused(tmp_path):
    path = tmp_path / "other.safetensors"
    write_weights(read_weights() | {"first.bias": np.zeros(8, np.float32)}, path)
    with pytest.raises(GammonryError, match="a different network"):
        ask(path)


def test_a_smaller_network_runs_as_it_is(tmp_path):
    """One of three narrow layers and no cube network, as the first release trained them."""
    random, small = np.random.default_rng(0), {}
    for name, shape in (
        ("first", (40, INPUTS)),
        ("second", (24, 40 + FEATURES)),
        ("third", (8, 24)),
        ("output", (5, 8)),
        ("pruner", (PRUNER, INPUTS)),
        ("pruner_output", (1, PRUNER)),
    ):
        small[f"{name}.weight"] = random.normal(0, 0.2, shape).astype(np.float32)
        small[f"{name}.bias"] = random.normal(0, 0.2, shape[0]).astype(np.float32)
    board, features = board_of(Position.opening())[None], np.empty((1, FEATURES), np.uint8)
    describe_boards(allocate(WORK), board, features, np.empty(1, np.uint8))
    active = board_inputs(board).numpy()[0]
    for name in ("first", "second", "third", "output"):
        if name == "second":
            active = np.float32([*active, *features[0] * FEATURE_UNIT])
        if name in ("second", "third"):
            small[f"{name}.peak"], small[f"{name}.mean"] = active + 1, active
        sums = small[f"{name}.weight"] @ active + small[f"{name}.bias"]
        active = sums.clip(0)
    write_weights(small, tmp_path / "small.safetensors")
    win = ask(tmp_path / "small.safetensors").chances.win
    assert win == pytest.approx(1 / (1 + np.exp(-sums[0])), abs=0.003)


BY_BUCKET = [
    ("bar:1 13:5 8:4 6:5", "8:3 6:4 5:4 4:4"),  # on the bar, late in the game
    ("bar:1 13:5 8:4 6:5", "24:2 13:5 8:3 6:5"),  # and early
    ("13:5 8:5 6:5", "24:2 13:5 8:3 6:5"),  # no back checkers
    ("24:2 22:2 13:3 8:3 6:5", "24:2 13:5 8:3 6:5"),  # a back game
    ("24:2 13:5 8:3 6:5", "24:2 13:5 8:3 6:5"),  # an anchor
    ("24:1 23:1 13:5 8:3 6:5", "24:2 13:5 8:3 6:5"),  # and none
    # The same six, with most checkers safely home.
    ("bar:1 13:5 6:5 5:4", "8:3 6:4 5:4 4:4"),
    ("bar:1 13:5 6:5 5:4", "24:2 13:5 8:3 6:5"),
    ("13:5 6:5 5:5", "24:2 13:5 8:3 6:5"),
    ("24:2 22:2 13:3 6:5 5:3", "24:2 13:5 8:3 6:5"),
    ("24:2 13:5 6:5 5:3", "24:2 13:5 8:3 6:5"),
    ("24:1 23:1 13:5 6:5 5:3", "24:2 13:5 8:3 6:5"),
]


def test_each_kind_of_position_is_judged_by_its_own_bucket(tmp_path):
    weights, wins = grown(read_weights()), np.linspace(0.2, 0.7, len(BY_BUCKET))
    weights["output.weight"][:] = 0
    weights["output.bias"][..., 0].flat = np.log(wins / (1 - wins))
    write_weights(weights, tmp_path / "marked.safetensors")
    engine = Engine(0, weights=tmp_path / "marked.safetensors")
    positions = [Position.parse(*sides) for sides in BY_BUCKET]
    assert [engine.cube(each).chances.win for each in positions] == pytest.approx(wins, abs=1e-6)
    # Mixed, each bucket's queue fills at its own time, and some are left part full.
    mixed = np.random.default_rng(0).integers(len(positions), size=99)
    boards = np.array([(each.mover[1:], each.opponent[1:]) for each in positions])
    assert engine.evaluate_many(boards[mixed])[:, 0] == pytest.approx(wins[mixed], abs=1e-6)


@pytest.mark.parametrize(
    ("theirs", "phase"), [("13:4 8:3 6:5 5:2 4:1", 0), ("13:3 8:3 6:5 5:3 4:1", 1)]
)
def test_every_play_of_a_roll_meets_its_own_phases_layers_though_it_hits(tmp_path, theirs, phase):
    """Only this phase is left sound, so any use of the other would show."""
    weights = grown(read_weights())
    for name, part in product(COPIES, ("weight", "bias")):
        weights[f"{name}.{part}"][1 - phase] *= -1  # A change of size would change the rounding.
    write_weights(weights, tmp_path / "half.safetensors")
    half = Engine(0, weights=tmp_path / "half.safetensors")
    position = Position.parse("24:2 13:5 8:3 6:5", theirs)
    plays, sound = (each.plays(position, (3, 1), cube=None) for each in (half, Engine(0)))
    assert {each.position.mover[BAR] for each in plays} == {0, 1}
    assert list(plays) == list(sound)
    boards = [(each.position.mover[1:], each.position.opponent[1:]) for each in plays]
    assert half.evaluate_many(boards) == pytest.approx(Engine(0).evaluate_many(boards))
    stand_ins = (StandIn(each) for each in (weights, read_weights()))
    first, second = (each.plays(position, (3, 1), Money()) for each in stand_ins)
    assert list(first) == list(second)
