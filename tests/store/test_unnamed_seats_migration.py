"""What the migration for unnamed players makes of a store that the first release filled."""

import sqlalchemy as sa

from gammonry.store.db import schema
from gammonry.store.db.backup import restore_backup
from gammonry.store.matches.queries import player_names
from tests.support.released import BACKUP, GUEST

WORDS = {"You", "Computer", "White", "Black"}


def names_in(released, table="seats"):
    return {(row["match_number"], row["player"]): row["name"] for row in released.rows(table)}


def imports_in(released):
    return [row["number"] for row in released.rows("matches", imported=True)]


def shown(store, seats):
    names = store.run(player_names, {number for number, _ in seats})
    return {(number, player): names[number][player] for number, player in seats}


def add_match(released, *names, imported=False, accounts=(None, None)):
    like = released.rows("matches")[0]
    del like["number"]
    facts = {"id": f"{names} {imported} {accounts}", "imported": imported}
    number = released.insert("matches", **like | facts)
    for player, (name, account) in enumerate(zip(names, accounts, strict=True)):
        seat = {"player": player, "kind": "person", "name": name, "account": account}
        released.insert("seats", match_number=number, **seat)
    return number


def add_guest(released, name):
    like = released.rows("accounts", number=GUEST)[0]
    number = len(released.rows("accounts"))
    return released.insert("accounts", **like | {"number": number, "name": name})


def test_only_the_stand_ins_go_and_every_player_is_called_as_before(released):
    real = [
        *imports_in(released),
        add_match(released, "You", "Computer"),
        add_match(released, "Black", "White"),
        add_match(released, "You", "Black", imported=True),
        add_match(
            released, "White", "You", accounts=[add_guest(released, n) for n in ("White", "You")]
        ),
    ]
    add_match(released, "White", "Black")
    before = names_in(released)
    with released.open() as store:
        assert shown(store, before) == before
    after = names_in(released)
    assert after == {
        seat: "" if name in WORDS and seat[0] not in real else name for seat, name in before.items()
    }
    for table in "decisions", "blocks":
        copied = names_in(released, table)
        assert "" in copied.values()
        assert copied.items() <= after.items()


def test_the_releases_backup_loses_them_too(released):
    before = names_in(released)
    with released.open() as store, store.transaction() as connection:
        (tables := sa.MetaData()).reflect(connection)
        for table in reversed(tables.sorted_tables):
            if table.name != schema.VERSION_TABLE:
                connection.execute(table.delete())
    with BACKUP.open("rb") as file:
        restore_backup(released.home, file)
    assert set(before.values()) >= WORDS
    imports = imports_in(released)
    for table in "seats", "decisions", "blocks":
        kept = names_in(released, table).items()
        assert not WORDS & {name for (number, _), name in kept if number not in imports}
    with released.open() as store:
        assert shown(store, before) == before
