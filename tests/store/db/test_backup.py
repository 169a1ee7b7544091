import gzip
import io
import json
import time
from contextlib import closing
from datetime import UTC, date, datetime

import pytest
import sqlalchemy as sa

from gammonry.club import accounts as club
from gammonry.rules import GammonryError, MatchState, Terms, judged
from gammonry.store import Store, data_folder
from gammonry.store.accounts import accounts
from gammonry.store.db import schema
from gammonry.store.db.backup import restore_backup, write_backup
from gammonry.store.db.tables import all_tables
from gammonry.store.db.times import in_utc
from gammonry.store.matches.queries import (
    create_match,
    find_match,
    find_own_match,
    load_actions,
    played_match_ids,
)
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.settings.queries import load_settings, save_settings
from tests.support.club import Club
from tests.support.command import gammonry
from tests.support.matches import SEATS, game_won_by
from tests.support.released import BACKUP

SAMPLES = {
    bool: True,
    int: 7,
    float: 0.1 + 0.2,
    str: 'Zoë "\\N"\n\t🎲',
    bytes: b"\0\xff\n",
    date: date(2024, 2, 29),
    datetime: datetime(2024, 2, 29, 23, 59, 58, 123456, UTC),
}


def fill_every_table(store):
    """Every number is the same, and every text, so each reference finds its row."""
    with store.transaction() as connection:
        for table in all_tables().sorted_tables:
            row = {column.name: SAMPLES[column.type.python_type] for column in table.columns}
            connection.execute(table.insert().values(row))


def contents(store):
    with store.transaction() as connection:
        return {
            name: [
                [in_utc(cell) if isinstance(cell, datetime) else cell for cell in row]
                for row in connection.execute(table.select())
            ]
            for name, table in all_tables().tables.items()
        }


def backup_of(store):
    write_backup(store.database, file := io.BytesIO())
    return file.getvalue()


def played(store):
    match = store.run(create_match, Terms(3), SEATS)
    store.run(append_actions, MatchChange(match, judged(MatchState(match.terms), game_won_by(0))))
    return match


def edited(data, change):
    lines = [json.loads(line) for line in gzip.decompress(data).splitlines()]
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in change(lines)).encode())


def test_every_table_moves_to_postgresql_and_back(postgres, tmp_path, monkeypatch):
    with closing(Store.open(tmp_path / "first")) as store:
        fill_every_table(store)
        original, data = contents(store), backup_of(store)
    for url in postgres.new_database(migrated=False), "":
        monkeypatch.setenv("GAMMONRY_DATABASE", url)
        assert restore_backup(tmp_path / "second", io.BytesIO(data)) == len(all_tables().tables)
        with closing(Store.open(tmp_path / "second")) as store:
            assert contents(store) == original
            data = backup_of(store)
            assert store.run(accounts.add_guest, "Next")[0].number == played(store).number == 8
            with pytest.raises(sa.exc.IntegrityError), store.transaction() as connection:
                connection.execute(all_tables().tables["sign_ins"].update().values(account=99))


def test_a_backup_is_of_one_moment(store):
    played(store)

    class Busy(io.BytesIO):
        def write(self, data):
            if (
                self.tell() >= 10 and len(store.run(played_match_ids)) == 1
            ):  # past gzip's own heading
                played(store)
            return super().write(data)

    before = sum(map(len, contents(store).values()))
    assert write_backup(store.database, Busy()) == before
    assert len(store.run(played_match_ids)) == 2


def test_a_backup_of_the_first_schema_is_brought_up_to_date(database):
    now = "2024-05-01T10:00:00+00:00"
    match = {"number": 1, "id": "old", "created_at": now, "length": 5, "single_game": False}
    match |= {"jacoby": False, "beavers": False, "cube_limit": None, "cube": True}
    match |= {"dice_by_hand": False, "rules": "standard", "discarded": False}
    rows = {
        "matches": [match | {"played_at": now, "finished": False}],
        "seats": [
            {"match_number": 1, "player": player, "kind": "person", "name": name, "level": None}
            for player, name in enumerate(["Zoë", "a\0b"])
        ],
        "settings": [{"name": "theme", "value": '"dark"'}],
    }
    lines = [{"format": "gammonry backup", "schema": "0001"}]
    with sa.create_engine("sqlite://").begin() as connection:
        schema.upgrade(connection, "0001")
        (first := sa.MetaData()).reflect(connection)
    for name in set(first.tables) - {schema.VERSION_TABLE}:
        columns = first.tables[name].columns.keys()
        lines.append({"table": name, "columns": columns})
        lines += [[row[column] for column in columns] for row in rows.get(name, [])]
    data = edited(gzip.compress(b""), lambda _: [*lines, {"rows": 4}])
    restore_backup(data_folder(), io.BytesIO(data))
    with closing(Store.open(data_folder())) as store:
        assert [seat.name for seat in store.run(find_own_match, "old", 0).seats] == [
            "Zoë",
            "a\ufffdb",
        ]
        assert store.run(load_settings, 0) == {"theme": "dark"}


def test_a_damaged_backup_changes_nothing(database, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("GAMMONRY_DATABASE", "")
        with closing(Store.open(tmp_path / "source")) as source:
            match = played(source)
            data = backup_of(source)

    def without_the_match(lines):
        kept = [line for line in lines[:-1] if match.id not in line]
        return [*kept, {"rows": lines[-1]["rows"] - 1}]

    with closing(Store.open(data_folder())) as store:
        club.first_administrators_link(store)  # as a club that was only started has
        before = contents(store)
        for damaged, cause in [
            (b"", "not a gammonry backup"),
            (b"SQLite format 3\0" * 9, "not a gammonry backup"),
            (data[:-4], "cut short"),
            (data[:-8] + bytes(8), "cannot be read"),
            (edited(data, lambda lines: [lines[0] | {"schema": "9999"}, *lines[1:]]), "newer"),
            (edited(data, lambda lines: lines[:-1]), "does not hold what it says"),
            (edited(data, lambda lines: [*lines[:2], [1], *lines[2:]]), "does not fit"),
            (edited(data, without_the_match), "refers to one that is missing|foreign key"),
        ]:
            with pytest.raises(GammonryError, match=cause):
                restore_backup(data_folder(), io.BytesIO(damaged))
            assert contents(store) == before
        restore_backup(data_folder(), io.BytesIO(data))
        restored = contents(store)
        assert store.run(played_match_ids) == [match.id]
        with pytest.raises(GammonryError, match="not empty"):
            restore_backup(data_folder(), io.BytesIO(data))
        assert contents(store) == restored


def test_the_commands_move_a_store(postgres, tmp_path, monkeypatch):
    file, url = tmp_path / "out" / "club.backup", postgres.new_database(migrated=False)
    file.parent.mkdir()
    assert "the store is empty" in gammonry("backup", file).stderr
    with closing(Store.open(data_folder())) as store:
        match = played(store)
    assert gammonry("backup", file).stdout.startswith("Saved ")
    assert ([*file.parent.iterdir()], file.stat().st_mode & 0o777) == ([file], 0o600)
    assert "exists already" in gammonry("backup", file).stderr
    assert gammonry("restore", file, "--database", url).stdout.startswith("Restored ")
    monkeypatch.setenv("GAMMONRY_DATABASE", url)
    with closing(Store.open(tmp_path / "unused")) as store:
        assert store.run(load_actions, store.run(find_match, match.id)) == game_won_by(0)


def test_a_store_that_was_started_but_never_used_is_restored_to(database):
    with Club(data_folder(), founded=False), closing(Store.open(data_folder())) as store:
        while not contents(store)["servers"]:
            time.sleep(0.05)
    with closing(Store.open(data_folder())) as store:
        store.run(save_settings, {"guide_offered": True})
        with store.transaction() as connection:
            table = all_tables().tables["posts"]
            row = {column.name: SAMPLES[column.type.python_type] for column in table.columns}
            connection.execute(table.insert().values(row | {"author": None}))
    with BACKUP.open("rb") as file:
        assert restore_backup(data_folder(), file)
    with closing(Store.open(data_folder())) as store:
        assert store.run(load_settings) == {"theme": "dark"}
