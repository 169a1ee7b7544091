import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.schema import CreateIndex, CreateTable

from gammonry.store import Store, StoreError, data_folder
from gammonry.store.accounts import accounts
from gammonry.store.accounts.tables import club_settings
from gammonry.store.db import schema
from gammonry.store.db.database import migrating
from gammonry.store.db.errors import UnstorableError
from gammonry.store.db.sqlite import FILE_NAME
from gammonry.store.db.tables import all_tables

FROM_THE_FUTURE = "UPDATE alembic_version SET version_num = '9999'"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my données #1 100%"
    Store.open(folder).close()
    return folder


def contents(folder):
    """SQLite's shared-memory file is an index that any reader may rebuild, not data."""
    return {file.name: file.read_bytes() for file in folder.iterdir() if "-shm" not in file.name}


def assert_refused_untouched(folder, cause):
    before = contents(folder)
    with pytest.raises(StoreError, match=cause) as refusal:
        Store.open(folder)
    assert "\n" not in str(refusal.value)
    assert contents(folder) == before


def described(connection):
    """The schema, with the names and defaults that Alembic's comparison passes over."""
    (found := sa.MetaData()).reflect(connection)
    statements = [CreateTable(table) for table in found.tables.values()]
    statements += [CreateIndex(index) for table in found.tables.values() for index in table.indexes]
    texts = [str(statement.compile(connection)).strip() for statement in statements]
    if connection.dialect.name == "sqlite":
        counting = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        texts += connection.exec_driver_sql(counting).scalars()
    return {(text.split("(")[0], line.strip(" \t,")) for text in texts for line in text.split("\n")}


def test_the_migrations_build_what_a_new_store_has(store):
    with store.transaction() as connection:
        new, version = described(connection), schema.version_of(connection)
    with migrating(data_folder()) as connection:
        (existing := sa.MetaData()).reflect(connection)
        existing.drop_all(connection)
        schema.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
        assert described(connection) == new
        assert schema.version_of(connection) == version


def test_a_store_that_is_new_or_up_to_date_opens_without_alembic():
    program = (
        "import sys; from gammonry.store import Store, data_folder\n"
        "for _ in range(2): Store.open(data_folder()).close()\n"
        "sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_sqlite_commits_to_the_disk_and_checks_foreign_keys(folder):
    with closing(Store.open(folder)) as store, store.transaction() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_an_sqlite_that_is_too_old(folder, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert_refused_untouched(folder, "3.35 or later is needed")


def test_the_data_folder_can_be_moved(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMMONRY_HOME", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.setenv("GAMMONRY_HOME", "")
    assert data_folder().name == "gammonry"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (FROM_THE_FUTURE, "newer version"),
        ("DROP TABLE alembic_version", "not gammonry's"),
        ("DELETE FROM alembic_version", "no version"),
        ("DROP TABLE actions", "tables are missing"),
    ],
)
def test_a_database_that_is_not_ours_to_change(folder, statement, cause):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        database.execute(statement)
    assert_refused_untouched(folder, cause)


def test_the_log_left_by_a_killed_newer_version_is_not_folded_in(folder, tmp_path):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.execute(FROM_THE_FUTURE)
        database.commit()
        killed = shutil.copytree(
            folder, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm")
        )
    assert contents(killed)[f"{FILE_NAME}-wal"]
    assert_refused_untouched(killed, "newer version")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Dear diary, " * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["not a database", "cut short", "overwritten"],
)
def test_a_damaged_file(folder, damage):
    file = folder / FILE_NAME
    file.write_bytes(damage(file.read_bytes()))
    assert_refused_untouched(folder, "is damaged")


@pytest.mark.parametrize("below", ["", "deeper"])
def test_a_file_where_the_folder_should_be(tmp_path, below):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(StoreError, match=r"cannot use the data folder .* GAMMONRY_HOME"):
        Store.open(tmp_path / "file" / below)


@pytest.mark.parametrize("name", ["", FILE_NAME], ids=["folder", "file"])
def test_no_permission_to_write(folder, name):
    (folder / name).chmod(0o555)
    try:
        if os.access(folder / name, os.W_OK):
            pytest.skip("this user can write whatever the permissions say")
        assert_refused_untouched(folder, "cannot write to")
    finally:
        (folder / name).chmod(0o755)


def test_text_and_numbers_that_a_database_cannot_hold(store):
    with store.transaction() as connection:
        rows = [{"name": "a\0b", "value": "\ud800🎲"}, {"name": "plain", "value": "two\nlines"}]
        connection.execute(club_settings.insert(), rows)
        found = connection.execute(club_settings.select().filter_by(name="a\0b")).one()
    assert tuple(found) == ("a\ufffdb", "\ufffd🎲")
    with pytest.raises(UnstorableError, match="does not fit"):
        store.run(accounts.find, [2**70])
