import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gammonry.rules import Money, Result, Roll, Terms, actions
from gammonry.store import Seat, SeatKind, Store, StoreError
from gammonry.store.database import FILE_NAME

SEATS = Seat(SeatKind.PERSON, "Zoë"), Seat(SeatKind.COMPUTER, "Computer")
ONE_OF_EACH = [
    actions.OpeningThrow(1, Roll(6, 1)),
    actions.Move(1, ((25, 19), (1, 0))),
    actions.Throw(0, Roll(4, 4)),
    actions.Move(0, ()),
    actions.Double(1),
    actions.Take(0),
    actions.Beaver(0),
    actions.Drop(0),
    actions.Resign(1, Result.GAMMON),
    actions.Decline(0),
    actions.Accept(0),
]


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        yield store


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        database.execute(statement)


def test_a_match_and_every_kind_of_action_read_back_in_another_store(store, tmp_path):
    match = store.create_match(Terms(0, True, Money(True, True, 8)), SEATS)
    assert store.append(match, 1, ONE_OF_EACH, finished=False)
    with closing(Store.open(tmp_path)) as other:
        assert other.match(match.id) == match
        assert other.actions(match) == ONE_OF_EACH
        assert other.actions(match, after=9) == ONE_OF_EACH[9:]
        assert other.match("unknown") is None


def test_a_taken_number_stores_nothing(store):
    match = store.create_match(Terms(5), SEATS)
    store.append(match, 1, ONE_OF_EACH[:1], finished=False)
    assert not store.append(match, 1, ONE_OF_EACH[2:5], finished=True)
    assert store.actions(match) == ONE_OF_EACH[:1]
    assert store.newest_unfinished() == match.id


def test_of_many_writers_one_gets_the_number(store):
    match = store.create_match(Terms(5), SEATS)
    with ThreadPoolExecutor(8) as pool:
        won = list(
            pool.map(lambda action: store.append(match, 1, [action], finished=False), ONE_OF_EACH)
        )
    assert won.count(True) == 1
    assert store.actions(match) == [ONE_OF_EACH[won.index(True)]]


def test_the_newest_unfinished_match(store):
    assert store.newest_unfinished() is None
    _, middle, newest = (store.create_match(Terms(length), SEATS) for length in (1, 3, 5))
    store.append(newest, 1, ONE_OF_EACH[:1], finished=True)
    assert store.newest_unfinished() == middle.id


def test_settings_are_merged_and_an_unreadable_one_is_left_out(store, tmp_path):
    store.save_settings({"home": "left", "pips": True, "theme": "dark"})
    store.save_settings({"pips": False})
    run_sql(tmp_path, "UPDATE settings SET value = '{' WHERE name = 'theme'")
    assert store.settings() == {"home": "left", "pips": False}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET detail = '99' WHERE seq = 1",
        "UPDATE actions SET kind = 'juggle' WHERE seq = 2",
        "DELETE FROM actions WHERE seq = 3",
    ],
)
def test_a_damaged_row_is_reported(store, tmp_path, damage):
    match = store.create_match(Terms(5), SEATS)
    store.append(match, 1, ONE_OF_EACH, finished=False)
    run_sql(tmp_path, damage)
    with pytest.raises(StoreError, match=f"match {match.id} is damaged"):
        store.actions(match)
