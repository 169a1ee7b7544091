import shutil
import sys

import pytest

from gammonry.engine.cache import cache_folder
from tests.support.command import gammonry

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache the Linux way")


def test_a_cache_cut_short_in_the_data_folder_is_built_again(engine, tmp_path, monkeypatch):
    engine.warm_up()
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))  # so no folder can be made there
    fallback = tmp_path / "home" / "cache" / cache_folder().name
    shutil.copytree(cache_folder(), fallback)
    indexes = list(fallback.glob("*/tree.judge_plays*.nbi"))
    for index in indexes:
        index.write_bytes(b"")

    done = gammonry("hint", "--roll=31", "4HPwATDgc/ABMA")
    assert ("1. 8/5 6/5" in done.stdout, done.stderr) == (True, "")
    assert any(index.exists() and index.stat().st_size for index in indexes)
