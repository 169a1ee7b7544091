import numpy as np
import pytest
import torch

from gammonry import Engine, GammonryError, Position
from gammonry.engine.layout import BAR, WAITING
from gammonry.engine.weights import fingerprint, quantise, read_weights
from gammonry.training.model import Model
from gammonry.training.selfplay import self_play
from gammonry.training.starts import starting_board
from gammonry.training.trainer import CHECKPOINT, NETWORK, Recipe, Trainer

MINIATURE = Recipe(rounds=6, seed=3, positions=600, steps=10, batch=256, window=8000)


def position_of(board):
    return Position(board[: BAR + 1].tolist(), board[WAITING : WAITING + BAR + 1].tolist())


@pytest.fixture(scope="module")
def examples():
    return self_play(quantise(read_weights()).tobytes(), 1500, trace=0, seed=[5])


def test_the_integer_engine_agrees_with_the_float_model(examples):
    model, engine = Model(), Engine(0)
    model.adopt(read_weights())
    with torch.no_grad():
        floats = model(examples.positions).exp().numpy() @ [1, 2, 3, -1, -2, -3]
    whole = [
        engine.cube(position_of(b)).chances.cubeless_equity for b in examples.positions["board"]
    ]
    assert np.abs(floats - whole).mean() < 0.005
    assert np.abs(floats - whole).max() < 0.06


def test_a_target_is_the_mean_over_all_rolls(examples):
    engine, sample = Engine(1), examples.positions[::15]
    searched = [engine.cube(position_of(board)).chances for board in sample["board"]]
    assert np.abs(sample["target"] - searched).mean() < 0.001


def test_games_start_from_varied_and_possible_positions():
    random = np.random.default_rng(0)
    starts = [position_of(starting_board(random)) for _ in range(3000)]
    assert not any(start.is_over for start in starts)
    assert 0.6 < starts.count(Position.opening()) / len(starts) < 0.8
    assert any(start.is_race for start in starts)


def trained(trainer, rounds):
    for _ in range(rounds):
        trainer.run_round()
    return trainer


def test_a_miniature_run_learns_and_resumes_exactly(tmp_path):
    trained(Trainer(MINIATURE, None, threads=1), 3).save(tmp_path)
    resumed = Trainer(MINIATURE, None, threads=1)
    resumed.restore(tmp_path)
    trained(resumed, 3).save(tmp_path)
    unbroken = trained(Trainer(MINIATURE, None, threads=1), 6)
    assert fingerprint(resumed.weights()) == fingerprint(unbroken.weights())

    engine = Engine(0, weights=tmp_path / NETWORK)
    far_ahead = Position.parse("7:1 3:2 2:2 1:2", "13:5 10:5 8:5")
    assert engine.cube(far_ahead).chances.win > 0.7
    assert engine.cube(far_ahead.swapped()).chances.win < 0.3


def test_training_goes_on_from_the_bundled_weights():
    assert Trainer(MINIATURE, read_weights(), threads=1).run_round() < 0.05


def test_a_damaged_checkpoint_is_refused(tmp_path):
    (tmp_path / CHECKPOINT).write_bytes(b"not a checkpoint")
    with pytest.raises(GammonryError, match="is damaged"):
        Trainer(MINIATURE, None, threads=1).restore(tmp_path)
