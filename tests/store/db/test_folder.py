"""No other account on the computer can read what is stored."""

import os
import sqlite3
from contextlib import closing

import pytest

from gammonry.store import Store, data_folder
from gammonry.store.db.automatic_backups import back_up_daily
from gammonry.store.db.sqlite import FILE_NAME
from gammonry.store.settings.queries import save_settings
from tests.support.released import Released

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


def test_a_new_store():
    with closing(Store.open(home := data_folder())) as store:
        store.run(save_settings, {"theme": "dark"})
        back_up_daily(store.database, home)
        assert len([*home.rglob("*")]) == 5  # The database is three files while it is open.
        assert open_to_others(home) == []


def test_a_store_of_the_first_release_with_its_log():
    released = Released(home := data_folder())
    with closing(sqlite3.connect(home / FILE_NAME)) as running:
        running.execute("SELECT * FROM seats").fetchall()
        assert len(open_to_others(home)) == 4
        with released.open():
            assert open_to_others(home) == []


@pytest.mark.parametrize("mode", [0o1777, 0o755])
def test_a_folder_that_others_use_too_is_left_open_to_them(mode):
    (home := data_folder()).mkdir(mode)
    if mode == 0o755:
        (home / "theirs").mkdir(0o700)
    with closing(Store.open(home)):
        assert open_to_others(home) == [home]
