from tests.support.command import gammonry


def test_a_run_leaves_weights_that_hint_can_use_and_is_resumed_not_repeated(tmp_path):
    options = "--rounds=1", "--start=bundled", "--rate=0.0001", "--threads=1"
    for _ in range(2):
        done = gammonry("train", str(tmp_path), *options)
        assert "1 of 1 rounds are done" in done.stdout, done.stderr
    assert len((tmp_path / "errors.tsv").read_text().splitlines()) == 1
    weights = f"--weights={tmp_path / 'network.safetensors'}"
    assert "1. 8/5 6/5" in gammonry("hint", weights, "--roll=31", "4HPwATDgc/ABMA").stdout
