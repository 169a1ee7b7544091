"""A store that the first schema filled opens at the present one, with nothing lost."""

from contextlib import closing
from datetime import UTC, datetime

import sqlalchemy as sa

from gammonry.rules import Terms, replay
from gammonry.store import Store, data_folder
from gammonry.store.db import schema
from gammonry.store.db.sqlite import FILE_NAME
from gammonry.store.library import listing
from gammonry.store.matches.queries import create_match, find_own_match, load_actions
from gammonry.store.settings.queries import load_settings
from gammonry.store.stats.summaries import load_tallies
from gammonry.study.repetition import today
from tests.support.matches import SEATS
from tests.support.reviews import do_first_passes, short_game

THEN = datetime(2024, 2, 29, tzinfo=UTC)
TERMS = dict.fromkeys(["single_game", "jacoby", "beavers", "dice_by_hand", "discarded"], False)
# Spelt out, since today's code must not be what writes yesterday's rows.
ACTIONS = [
    (0, "opening", "31", "random"),
    (0, "play", "6/3 6/5", None),
    (1, "roll", "61", "random"),
    (1, "play", "13/7 8/7", None),
    (0, "double", "", None),
    (1, "drop", "", None),
]
FIRST = {
    "matches": [
        {"id": "old", "length": 5, "cube": True, "rules": "standard", "finished": False}
        | {"created_at": THEN, "played_at": THEN, **TERMS}
    ],
    "seats": [
        {"player": 0, "kind": "person", "name": "Zoë", "level": None},
        {"player": 1, "kind": "computer", "name": "Computer", "level": "expert"},
    ],
    "actions": [
        dict(zip(["player", "kind", "detail", "origin"], row, strict=True))
        | {"seq": seq, "at": THEN, "period": 0}
        for seq, row in enumerate(ACTIONS, 1)
    ],
    "games": [{"game": 1, "period": 0, "practice": False, "winner": 0, "points": 1, "result": 1}],
    "settings": [{"name": "theme", "value": '"dark"'}],
}


def fill_first_schema(url):
    engine = sa.create_engine(url)
    with engine.begin() as connection:
        schema.upgrade(connection, "0001")
        (first := sa.MetaData()).reflect(connection)
        for name, rows in FIRST.items():
            shared = {"match_number": 1} if "match_number" in first.tables[name].c else {}
            connection.execute(first.tables[name].insert(), [row | shared for row in rows])
    engine.dispose()


def test_matches_of_the_first_schema_stay_whole_and_give_cards(database, request, monkeypatch):
    data_folder().mkdir(parents=True, exist_ok=True)
    if database == "sqlite":
        fill_first_schema(f"sqlite:///{data_folder() / FILE_NAME}")
    else:
        url = request.getfixturevalue("postgres").new_database(migrated=False)
        monkeypatch.setenv("GAMMONRY_DATABASE", url)
        fill_first_schema(url.replace("postgresql:", "postgresql+psycopg:"))

    with closing(Store.open(data_folder())) as store:
        match = store.run(find_own_match, "old", 0)
        assert (match.terms, match.seats[0].name) == (Terms(5), "Zoë")
        assert list(store.run(load_actions, match)) == short_game(Terms(5))
        assert replay(match.terms, store.run(load_actions, match)).points == (1, 0)
        assert [games.count for games in store.run(load_tallies).games] == [1]
        assert store.run(load_settings, 0) == {"theme": "dark"}
        assert store.run(create_match, Terms(3), SEATS).number == 2

        do_first_passes(store)
        assert "old" in [entry.id for entry in store.run(listing.list_matches, 0).entries]
        assert today(store, 0).due == 2
