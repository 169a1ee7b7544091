"""Cards and collections."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _owned_table(
        "cards",
        sa.Column("decision", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("board", sa.LargeBinary, nullable=False),
        sa.Column("dice", sa.Integer, nullable=False),
        sa.Column("xgid", sa.String, nullable=False),
        sa.Column("cubeless", sa.Boolean, nullable=False),
        sa.Column("mistake", sa.String, nullable=False),
        sa.Column("loss", sa.Integer, nullable=False),
        sa.Column("standing", sa.String, nullable=False),
        sa.Column("asked", sa.String),
        sa.Column("answers", sa.Integer, nullable=False, server_default="0"),
        sa.Column("first_answered", sa.DateTime(timezone=True)),
        sa.Column("last_answered", sa.DateTime(timezone=True)),
        sa.Column("due", sa.DateTime(timezone=True)),
        sa.Column("stability", sa.Double),
        sa.Column("difficulty", sa.Double),
        sa.UniqueConstraint("owner", "board", "dice", "kind", name="uq_cards_owner"),
    )
    op.create_index("ix_cards_owner", "cards", ["owner", "standing", "loss"])
    op.create_table(
        "harvests",
        sa.Column("owner", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("mark", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("owner", name="pk_harvests"),
    )
    _owned_table(
        "collections",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("token", sa.String, nullable=False),
        sa.UniqueConstraint("owner", "name", name="uq_collections_owner"),
    )
    _owned_table(
        "collected",
        sa.Column("collection", sa.Integer, nullable=False),
        sa.Column("xgid", sa.String, nullable=False),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("tags", sa.String, nullable=False),
        sa.UniqueConstraint("collection", "xgid", name="uq_collected_collection"),
        sa.ForeignKeyConstraint(
            ["collection"], ["collections.number"], name="fk_collected_collection"
        ),
    )


def _owned_table(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("owner", sa.Integer, nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("number", name=f"pk_{name}"),
        sqlite_autoincrement=True,
    )
