import os
import shutil
import sys
import time

import pytest

from gammonry import DEEP, Position
from gammonry.engine.cache import (
    cache_folder,
    is_compiled,
    read_cached,
    remove_old_folders,
    write_cached,
)
from gammonry.engine.kernels.trials import run_trials
from tests.support.command import gammonry


def test_a_warm_up_leaves_rollouts_nothing_to_compile(engine):
    engine.warm_up()
    assert is_compiled()
    engine.rollout(Position.opening(), trials=36, truncate=1)
    engine.plays(Position.opening(), "31", ply=DEEP)
    assert len(run_trials.signatures) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache the Linux way")
def test_damaged_code_in_the_data_folders_cache_is_built_again(engine, tmp_path, monkeypatch):
    engine.warm_up()
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))  # so no folder can be made there
    fallback = tmp_path / "home" / "cache" / cache_folder().name
    shutil.copytree(cache_folder(), fallback)
    files = list(fallback.glob("value_of_play-*.code"))
    for file in files:
        code = file.read_bytes()
        file.write_bytes(code[:1000] + bytes(1000) + code[2000:])
    assert not any(map(read_cached, files))

    done = gammonry("hint", "--roll=31", "4HPwATDgc/ABMA")
    assert ("1. 8/5 6/5" in done.stdout, done.stderr) == (True, "")
    assert any(map(read_cached, files))


@pytest.mark.parametrize(
    "spoil",
    [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?", lambda b: bytes(4)],
    ids=["empty", "cut short", "changed", "zeros"],
)
def test_a_damaged_file_counts_as_missing(tmp_path, spoil):
    path = tmp_path / "file"
    write_cached(path, b"machine code")
    assert read_cached(path) == b"machine code"
    path.write_bytes(spoil(path.read_bytes()))
    assert read_cached(path) is None


@pytest.mark.parametrize(("days", "kept"), [((1, 2, 3), 2), ((1, 20, 30), 1)])
def test_other_versions_folders_go_unless_they_are_in_use(tmp_path, days, kept):
    current, notes, *others = (
        tmp_path / name for name in ("f" * 16, "notes", "a" * 16, "b" * 16, "c" * 16)
    )
    for folder, age in zip((current, notes, *others), (99, 99, *days), strict=True):
        folder.mkdir()
        (folder / "file").touch()
        os.utime(folder, (time.time() - age * 86400,) * 2)
    remove_old_folders(current)
    assert set(tmp_path.iterdir()) == {current, notes, *others[:kept]}
