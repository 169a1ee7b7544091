import gzip
import json
import os
import time
from contextlib import closing

import pytest

from gammonry.store import Store, StoreError, data_folder
from gammonry.store.db import automatic_backups, schema
from gammonry.store.db.automatic_backups import DAILY_KEPT, back_up_daily
from gammonry.store.db.sqlite import FILE_NAME
from gammonry.store.settings.queries import save_settings
from tests.support.command import gammonry
from tests.support.match_files import SHORT_MATCH
from tests.support.released import BACKUP, Released
from tests.support.server import Server

DAY = 24 * 3600


def backups(pattern="*"):
    return sorted((data_folder() / "backups").glob(pattern))


def rows_of(backup):
    """By the names of their columns, whose order does not matter."""
    rows = []
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(line, dict):
            heading = line
        else:
            rows.append((heading["table"], dict(zip(heading["columns"], line, strict=True))))
    return rows


def test_the_store_is_backed_up_as_it_was_before_a_migration(released):
    for _ in range(2):
        Store.open(released.home).close()
    (made,) = backups()
    assert "upgrade-0009-" in made.name
    assert rows_of(made) == rows_of(BACKUP)


def test_nothing_is_migrated_without_its_backup(released):
    released.home.mkdir(exist_ok=True)
    (released.home / "backups").touch()
    with pytest.raises(StoreError, match="must be backed up before it is upgraded"):
        released.open()
    assert released.run(schema.VERSION_QUERY) == [("0009",)]


def test_there_is_one_a_day_and_the_latest_few_are_kept(store, monkeypatch):
    back_up_daily(store.database, data_folder())
    assert backups() == []  # There is nothing to lose yet.
    store.run(save_settings, {"theme": "dark"})
    back_up_daily(store.database, data_folder())
    (first,) = backups()
    earlier = [first.with_stem(f"{first.stem}-{age}") for age in range(1, 8)]
    others = [first.with_name(name) for name in ("mine.backup", "upgrade-0001.backup")]
    for age, file in enumerate([*earlier, *others, first.with_name("gammonry-a.partial")], 2):
        file.touch()
        os.utime(file, (time.time() - age * DAY,) * 2)
    with monkeypatch.context() as patch:
        patch.setattr(automatic_backups, "write_rows", None)
        back_up_daily(store.database, data_folder())
    first.unlink()
    back_up_daily(store.database, data_folder())
    assert backups() == sorted([first, *earlier[: DAILY_KEPT - 1], *others])


def test_a_failure_of_the_daily_one_stops_nothing(store, caplog):
    store.run(save_settings, {"theme": "dark"})
    data_folder().mkdir(exist_ok=True)
    (data_folder() / "backups").touch()
    back_up_daily(store.database, data_folder())
    assert "Today's backup was not made: cannot write" in caplog.text


def test_the_server_and_an_import_make_the_daily_one(tmp_path):
    with Server(Released(data_folder()).home):
        while not backups("daily-*"):
            time.sleep(0.05)
    backups("daily-*")[0].unlink()
    (file := tmp_path / "match.mat").write_text(SHORT_MATCH)
    assert gammonry("import", file, "--ply=0").returncode == 0
    assert len(backups("daily-*")) == 1


def test_a_missing_database_is_noticed(caplog):
    with Released(home := data_folder()).open() as store:
        back_up_daily(store.database, home)
    (home / FILE_NAME).write_bytes(b"")
    with closing(Store.open(home)):
        assert f'run gammonry restore "{backups("daily-*")[0]}"' in caplog.text
