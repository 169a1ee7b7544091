"""Matches between people: seats, dice seeds, clocks and chat."""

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
