"""Matches between people: seats, dice seeds, clocks and chat."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seats", sa.Column("account", sa.Integer))
    op.add_column("seats", sa.Column("seed", sa.String))
    op.create_index("ix_seats_account", "seats", ["account"])
    _table_of_match(
        "seeds",
        [],
        sa.Column("secret", sa.String, nullable=False),
        sa.Column("sealed", sa.Boolean, nullable=False),
    )
    _table_of_match(
        "aids",
        ["game", "aid"],
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("aid", sa.String, nullable=False),
    )
    _table_of_match(
        "attempts",
        ["seq"],
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("detail", sa.String, nullable=False),
    )
    _give_owners()
    _add_duels()


def _add_duels() -> None:
    _table_of_match(
        "duels",
        [],
        sa.Column("delay", sa.Integer),
        sa.Column("reserve", sa.Integer),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("white_left", sa.Double, nullable=False),
        sa.Column("black_left", sa.Double, nullable=False),
        sa.Column("awaited", sa.Integer),
        sa.Column("deadline", sa.Double),
        sa.Column("ticking", sa.Boolean, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("lapse", sa.String),
        sa.Column("uncounted", sa.Boolean, nullable=False),
        sa.Column("rematch_by", sa.Integer),
        sa.Column("rematch", sa.String),
    )
    _table_of_match(
        "chat",
        ["number"],
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("text", sa.String, nullable=False),
    )
    _table(
        "uptime",
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("beat_at", sa.Double, nullable=False),
        sa.Column("lost", sa.Double, nullable=False),
    )
    _table(
        "friend_links",
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("host", sa.Integer, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("delay", sa.Integer),
        sa.Column("reserve", sa.Integer),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("match_id", sa.String),
    )
    _table(
        "personal_links",
        sa.Column("account", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("match_id", sa.String, nullable=False),
        sa.UniqueConstraint("token_hash", name="uq_personal_links_token_hash"),
    )
    _table_of_match(
        "visits",
        ["server"],
        sa.Column("server", sa.String, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("white", "black", "watching")),
    )
    _table(
        "servers",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("beat_at", sa.Double, nullable=False),
    )
    for table, column in (
        ("duels", "ticking"),
        ("duels", "uncounted"),
        ("friend_links", "host"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])


def _table(name: str, key: sa.Column[Any], *rest: sa.schema.SchemaItem) -> None:
    op.create_table(name, key, *rest, sa.PrimaryKeyConstraint(key.name, name=f"pk_{name}"))


def _table_of_match(name: str, key: list[str], *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("match_number", sa.Integer, nullable=False, autoincrement=False),
        *columns,
        sa.PrimaryKeyConstraint("match_number", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name=f"fk_{name}_match_number"
        ),
    )


def _give_owners() -> None:
    for table in "resets", "throws":
        op.add_column(table, sa.Column("owner", sa.Integer, nullable=False, server_default="0"))
    op.drop_index("ix_throws_player", "throws")
    op.create_index(
        "ix_throws_owner", "throws", ["owner", "player", "by_computer", "kind", "period", "rolls"]
    )
    # SQLite cannot change a primary key, so the table is made again.
    kept = op.get_bind().execute(sa.text("SELECT name, value FROM settings")).mappings().all()
    op.drop_table("settings")
    settings = op.create_table(
        "settings",
        sa.Column("owner", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("value", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("owner", "name", name="pk_settings"),
    )
    op.bulk_insert(settings, [{"owner": 0, **row} for row in kept])
