"""Imports: no date for a file without one, an index of games, and two misreadings put right."""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_DATED = "decisions", "performances", "blocks"
_GALAXY = re.compile(r"backgammon ?galaxy", re.IGNORECASE)
_STARTS = "opening", "setup"


def upgrade() -> None:
    op.add_column("imports", sa.Column("is_guess", sa.Boolean))
    capped = sa.Column("capped", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("matches", capped)
    _index_openings()
    _allow_no_date()
    for number, limit in list(_unlimited_games()):
        _make_money_game(number, limit)
    for number, seq in list(_resumed_after_crawford()):
        _make_post_crawford(number, seq)


def _index_openings() -> None:
    """The next import fills it."""
    op.drop_table("fingerprints")
    op.create_table(
        "openings",
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("is_longest", sa.Boolean, nullable=False),
        sa.Column("played_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("match_number", "game", name="pk_openings"),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name="fk_openings_match_number"
        ),
    )
    op.create_index("ix_openings_key", "openings", ["key"])


def _allow_no_date() -> None:
    # SQLite replaces the table, and would then give a deleted decision's number to another.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    counter = "FROM sqlite_sequence WHERE name = 'decisions'"
    last = _run(f"SELECT seq {counter}").scalar() if is_sqlite else None
    for table in _DATED:
        options = {"sqlite_autoincrement": table == "decisions"}
        with op.batch_alter_table(table, table_kwargs=options) as batch:
            batch.alter_column("played_on", existing_type=sa.Date, nullable=True)
        _run(
            f"UPDATE {table} SET played_on = NULL"
            " WHERE match_number IN (SELECT match_number FROM imports WHERE date IS NULL)"
        )
    if last:
        _run(f"DELETE {counter}")
        _run("INSERT INTO sqlite_sequence VALUES ('decisions', :last)", last=last)


def _unlimited_games() -> Iterator[tuple[int, int]]:
    """Backgammon Galaxy heads a money game with its limit, and that was taken for a length."""
    even = _run(
        "SELECT number, length, site FROM matches JOIN imports ON match_number = number"
        " WHERE length IN (2, 4, 8, 16) AND cube"
    )
    for number, length, site in even.all():
        if _GALAXY.search(site):
            starts = [row for row in _actions(number) if row.kind in _STARTS]
            if len(starts) == 1 and starts[0].detail.split()[4:6] in ([], ["0", "0"]):
                yield number, length


def _make_money_game(number: int, limit: int) -> None:
    _run(
        "UPDATE matches SET length = 0, jacoby = TRUE, cube_limit = :limit, capped = TRUE,"
        " finished = FALSE WHERE number = :number",
        limit=limit,
        number=number,
    )
    _run(
        "UPDATE imports SET fingerprint = 'unlimited ' || fingerprint WHERE match_number = :number",
        number=number,
    )
    _drop_warnings(number, "the file scores it as 1, and the board as")
    _review_again(number, {7: "1", 8: "0", 9: f"0{limit.bit_length() - 1}"})


def _resumed_after_crawford() -> Iterator[tuple[int, int]]:
    """Where a .mat file took up a match in what a double shows was not the Crawford game."""
    found = _run(
        "SELECT match_number, seq FROM imports JOIN actions USING (match_number)"
        " WHERE format = 'mat' AND warnings LIKE '%a double in the Crawford game%'"
        " AND kind = 'setup' AND detail LIKE '% crawford'"
    )
    for number, seq in found.all():
        game = takewhile(lambda row: row.kind not in _STARTS, _actions(number)[seq:])
        if any(row.kind == "double" for row in game):
            yield number, seq


def _make_post_crawford(number: int, seq: int) -> None:
    _run(
        "UPDATE actions SET detail = replace(detail, ' crawford', '')"
        " WHERE match_number = :number AND seq = :seq",
        number=number,
        seq=seq,
    )
    _drop_warnings(number, "a double in the Crawford game")
    _review_again(number, {7: "0"})


def _drop_warnings(number: int, words: str) -> None:
    this = "WHERE match_number = :number"
    old = json.loads(_run(f"SELECT warnings FROM imports {this}", number=number).scalar_one())
    new = json.dumps([text for text in old if words not in text])
    _run(f"UPDATE imports SET warnings = :new {this}", new=new, number=number)


def _review_again(number: int, xgid_fields: dict[int, str]) -> None:
    """Cards that were never answered go, to be made afresh. The others get the right position."""
    this = "WHERE match_number = :number"
    its_cards = f"FROM cards WHERE decision IN (SELECT number FROM decisions {this})"
    _run(f"DELETE {its_cards} AND standing IN ('waiting', 'unclear')", number=number)
    for card, old in _run(f"SELECT number, xgid {its_cards}", number=number).all():
        new = ":".join((dict(enumerate(old.split(":"))) | xgid_fields).values())
        _run("UPDATE cards SET xgid = :new, asked = NULL WHERE number = :card", new=new, card=card)
    for table in "findings", *_DATED:
        _run(f"DELETE FROM {table} {this}", number=number)
    _run(
        "UPDATE reviews SET first_pass = 0, second_pass = 0, stage = 'waiting', failure = NULL,"
        f" holder = NULL, held_until = NULL {this}",
        number=number,
    )


def _actions(number: int) -> list[Any]:
    query = "SELECT kind, detail FROM actions WHERE match_number = :number ORDER BY seq"
    return list(_run(query, number=number))


def _run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)
