from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from gammonry import Cube, Engine, GammonryError, Position, Score
from gammonry.engine.boards import board_of, position_of
from gammonry.engine.layout import BOARD, FINISH, FIRST, MAX_ROLLS, WORK, allocate
from gammonry.engine.quantise import input_steps, quantise, race_record
from gammonry.engine.stakes import stakes_for
from gammonry.engine.tables import bearoff_table
from gammonry.engine.weights import fingerprint, read_notes, read_race_weights, read_weights
from gammonry.training import model as model_module
from gammonry.training import races
from gammonry.training.blind_spots import USUAL, BlindSpots, Finding
from gammonry.training.history import History
from gammonry.training.kernels.games import TURN, finish_targets, play_game
from gammonry.training.kernels.races import race_home
from gammonry.training.model import Model
from gammonry.training.run import CHECKPOINT, NETWORK, resume, save
from gammonry.training.selfplay import EQUITY, POSITION, _gathered, self_play
from gammonry.training.starts import KINDS, starting_board
from gammonry.training.trainer import Recipe, Trainer

MINIATURE = Recipe(seed=3, positions=600, steps=8, batch=256, rate=0.02, window=8000)


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(model_module, "HAS_BFLOAT16", False)
    model = Model()
    model.adopt(read_weights())
    return model


@pytest.fixture(scope="module")
def game():
    """Each turn of a game at 5-away 4-away, with no later turn counted in its target."""
    turns, stakes, work = np.zeros(60, TURN), stakes_for(Cube(), Score((5, 4))), allocate(WORK)
    turns["board"][0] = starting_board(USUAL, Random(0))
    turns["roll"] = np.random.default_rng(0).integers(21, size=len(turns))
    tables = quantise(read_weights()), bearoff_table(), stakes, work
    turns = turns[: play_game(*tables, turns, np.ones(2), True)]
    finish_targets(bearoff_table(), stakes, work, turns, 0.0)
    return turns


def test_the_integer_engine_agrees_with_the_float_model(model):
    examples = self_play(quantise(read_weights()).tobytes(), 1500, 0.0, BlindSpots(), [5])
    with torch.no_grad():
        logs, _ = model(examples.positions["board"], examples.positions["features"])
    floats = logs.exp().numpy() @ [1, 2, 3, -1, -2, -3]
    engine, positions = Engine(0), map(position_of, examples.positions["board"])
    whole = [engine.cube(position).chances.cubeless_equity for position in positions]
    assert np.abs(floats - whole).mean() < 0.004
    assert np.abs(floats - whole).max() < 0.1


def test_the_boards_that_fill_a_block_change_no_gradient(model, game, monkeypatch):
    def gradients(block):
        monkeypatch.setattr(model_module, "_BOARDS_A_BLOCK", block)
        model.zero_grad()
        logs, _ = model(game["board"], np.ascontiguousarray(game["features"]))
        (logs.exp()[:, 0] @ torch.arange(len(game)).float()).backward()
        return torch.cat([layer.weight.grad.flatten() for layer in model.copies["first"]])

    plain, filled = gradients(1), gradients(128)
    assert plain.norm() > 1
    assert (filled - plain).norm() < 0.02 * plain.norm()


def test_a_target_is_the_mean_over_all_rolls(game):
    engine = Engine(1)
    searched = [engine.cube(position_of(board), cube=None).chances for board in game["board"]]
    assert np.abs(game["target"][:, :5] - searched).mean() < 1e-4


def test_a_pair_is_two_close_plays_with_a_target_for_each():
    pairs = self_play(quantise(read_weights()).tobytes(), 600, 0.0, BlindSpots(), [5]).pairs
    assert len(pairs) > 50
    played, rivals = pairs["board"].transpose(1, 0, 2)
    assert (played != rivals).any(axis=1).all()
    engine = Engine(1)
    searched = np.array(
        [
            [engine.cube(position_of(board), cube=None).chances for board in pair]
            for pair in pairs["board"]
        ]
    )
    gaps, taught = (each[:, 0] - each[:, 1] for each in (searched, pairs["target"]))
    assert np.abs(taught - gaps).mean() < 1e-4 < np.abs(gaps).mean() / 20
    assert np.abs(gaps @ EQUITY).mean() < 0.08


def test_the_cube_network_makes_up_most_of_what_the_formula_misses(model, game):
    positions = _gathered(game, game["has_contact"], POSITION)
    with torch.no_grad():
        _, from_board = model(positions["board"], positions["features"])
        corrections = model.corrections(from_board, positions).numpy()
    missed = game["cube_target"]
    assert np.abs(missed - corrections).mean() < 0.6 * np.abs(missed).mean()


def test_the_positions_near_a_double_are_those_where_the_choice_is_close(game):
    engine, near = Engine(0), []
    for number, board in enumerate(game["board"]):
        score = Score((4, 5) if number % 2 else (5, 4))
        decision = engine.cube(position_of(board), score=score)
        near.append(abs(decision.doubled - decision.no_double) < 0.15)
    assert game["is_near_double"].tolist() == near
    assert 0 < sum(near) < len(near)


def test_a_neuron_that_could_overflow_is_shrunk_and_the_others_are_left(model):
    positions = self_play(quantise(read_weights()).tobytes(), 200, 0.0, BlindSpots(), [5]).positions
    model.keep_in_range()
    first = model.copies["first"][1].weight
    before = first.detach().clone()
    first.data[0] *= 100
    model.keep_in_range()
    assert torch.allclose(first[1:], before[1:])
    steps = input_steps(model.export(positions))["second"][:FIRST]
    assert steps == pytest.approx(steps.min(), rel=0.01)  # None needs a coarser step.


@pytest.mark.parametrize("kind", KINDS)
def test_games_start_from_varied_and_possible_positions(kind):
    random = Random(0)
    starts = {position_of(starting_board(kind, random)) for _ in range(500)}
    assert not any(start.is_over for start in starts)
    assert len(starts) == 1 if kind == USUAL else len(starts) > 450
    share = sum(start.is_race for start in starts) / len(starts)
    assert share == 1 if kind == "race" else share < 0.2


def test_primes_start_near_home_and_move_outward():
    def farthest_prime(reach):
        random = Random(0)
        starts = (position_of(starting_board("prime", random, reach)) for _ in range(300))
        sides = (side for start in starts for side in (start.mover, start.opponent))
        return max(p for side in sides for p in range(1, 20) if min(side[p : p + 6]) >= 2)

    assert farthest_prime(0.2) <= 4
    assert farthest_prime(1.0) >= 15


def test_games_go_where_the_error_is_and_move_outward_where_it_has_fallen():
    def found(kind, error):
        return [Finding(kind, 10, 10 * error, n * error, bytes([n])) for n in (1, 3, 2)]

    spots = BlindSpots()
    for _ in range(50):
        spots = spots.after(found("prime", 0.3) + found("back game", 0.01))
    assert spots.worst == [("prime", bytes([3])), ("back game", bytes([3]))]
    assert spots.reaches["prime"] < 0.3 < 0.6 < spots.reaches["back game"]
    random = Random(0)
    chosen = [spots.choose(random) for _ in range(2000)]
    assert chosen.count(("prime", None)) > 3 * chosen.count(("back game", None)) > 0
    assert set(spots.worst) < set(chosen)


def trained(trainer, rounds):
    for _ in range(rounds):
        trainer.run_round()
    return trainer


def test_a_miniature_run_learns_and_resumes_exactly_on_any_number_of_threads(tmp_path):
    save(trained(Trainer(MINIATURE, None, History(), threads=1), 3), tmp_path)
    resumed = Trainer(MINIATURE, None, History(), threads=1)
    resume(resumed, tmp_path)
    save(trained(resumed, 3), tmp_path)
    unbroken = trained(Trainer(MINIATURE, None, History(), threads=2), 6)
    assert fingerprint(resumed.weights) == fingerprint(unbroken.weights)

    engine = Engine(0, weights=tmp_path / NETWORK)
    far_ahead = Position.parse("7:1 3:2 2:2 1:2", "bar:2 13:3 10:5 8:5")
    assert engine.cube(far_ahead).chances.win > 0.7
    assert engine.cube(far_ahead.swapped()).chances.win < 0.3


def test_a_run_goes_on_from_a_weights_file_alone_and_keeps_its_counts(tmp_path):
    before = History.from_notes(read_notes())
    gentle = replace(MINIATURE, rate=1e-4)
    save(trained(Trainer(gentle, read_weights(), before, threads=1), 2), tmp_path)
    after = History.from_notes(read_notes(tmp_path / NETWORK))
    assert after.rounds == before.rounds + 2
    assert after.positions >= before.positions + 2 * MINIATURE.positions > 10_000_000
    assert before.core_hours < after.core_hours < before.core_hours + 0.1
    assert after.blind_spots.reaches == before.blind_spots.reaches != BlindSpots().reaches
    assert after.blind_spots.errors[USUAL] < 0.03


def test_a_damaged_checkpoint_is_refused(tmp_path):
    (tmp_path / CHECKPOINT).write_bytes(b"not a checkpoint")
    with pytest.raises(GammonryError, match="is damaged"):
        resume(Trainer(MINIATURE, None, History(), threads=1), tmp_path)


def test_a_miniature_race_network_learns_how_long_a_race_takes(tmp_path, monkeypatch):
    monkeypatch.setattr(races, "_POSITIONS", 200)
    assert list(races.train_races(tmp_path / "race.safetensors", 8, seed=0))[-1] == 8
    table = bearoff_table().copy()
    table["race"] = race_record(read_race_weights(tmp_path / "race.safetensors"))

    def mean_rolls(table):
        boards, targets = np.zeros((2, BOARD), np.int8), np.zeros((1, 2, MAX_ROLLS), np.float32)
        boards[0] = board_of(Position.parse("10:2 8:3 6:4 5:3 4:3", "1:1"))
        race_home(table, allocate(WORK), np.zeros(1, int), FINISH, boards, targets)
        return targets[0, FINISH] @ np.arange(MAX_ROLLS)

    assert mean_rolls(table) == pytest.approx(mean_rolls(bearoff_table()), abs=0.5)
