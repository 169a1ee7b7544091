import numpy as np

from gammonry.engine.weights import read_notes, read_weights, write_weights
from tests.support.command import gammonry

SHORT_ROUND = """
from functools import partial
from gammonry.training import trainer
trainer.Recipe = partial(trainer.Recipe, positions=600, steps=2)
"""
SHORT_DUEL = """
from functools import partial
from gammonry.training import gate
gate.duels = partial(gate.duels, looks=[200])
"""


def test_a_run_is_resumed_not_repeated_and_a_copy_of_it_is_cooled_for_hint_to_use(tmp_path):
    options = "--start=bundled", "--rate=0.0001", "--threads=1"
    for _ in range(2):
        done = gammonry("train", str(tmp_path), "--rounds=1", *options)
        assert "1 of 1 round is done" in done.stdout, done.stderr
    assert len((tmp_path / "errors.tsv").read_text().splitlines()) == 1

    checkpoint = (tmp_path / "checkpoint.pt").read_bytes()
    assert gammonry("train", tmp_path, "--cool-down=1", *options, after=SHORT_ROUND).returncode == 0
    assert (tmp_path / "checkpoint.pt").read_bytes() == checkpoint
    for name, rounds in (("network", 1), ("cooled", 2)):
        path = tmp_path / f"{name}.safetensors"
        assert int(read_notes(path)["rounds"]) == int(read_notes()["rounds"]) + rounds
    hint = gammonry("hint", f"--weights={path}", "--roll=31", "4HPwATDgc/ABMA")
    assert "1. 8/5 6/5" in hint.stdout


def test_weights_that_lose_at_the_gate_are_not_shipped(tmp_path):
    weights, worse, shipped = read_weights(), tmp_path / "worse", tmp_path / "shipped"
    write_weights(weights, shipped)
    # It is sure that the side on roll has won, so each game ends with a double.
    sure = np.full_like(weights["output.bias"], [20, -20, 0, 0, 0])
    write_weights(weights | {"output.bias": sure}, worse)
    before = shipped.read_bytes()
    done = gammonry("gate", str(worse), f"--against={shipped}", "--ship", after=SHORT_DUEL)
    assert done.returncode == 1
    assert "does not pass the gate, in games from: opening" in done.stderr
    assert shipped.read_bytes() == before
