import numpy as np
import pytest

from gammonry import Engine, GammonryError, Position
from gammonry.engine.weights import BUNDLED, read_weights, write_weights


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
