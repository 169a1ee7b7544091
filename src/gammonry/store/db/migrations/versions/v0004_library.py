"""Imported matches, reviews and their decisions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _table(
        "imports",
        ["match_number"],
        *_required(sa.Integer, "owner", "white_points", "black_points"),
        *_required(sa.String, "fingerprint", "source", "format", "event", "site", "warnings"),
        sa.Column("date", sa.Date),
        sa.UniqueConstraint("owner", "fingerprint", name="uq_imports_owner"),
    )
    _table(
        "fingerprints",
        ["match_number"],
        *_required(sa.String, "fingerprint"),
        *_required(sa.DateTime(timezone=True), "played_at"),
    )
    op.create_index("ix_fingerprints_fingerprint", "fingerprints", ["fingerprint"])
    _table(
        "annotations",
        ["match_number", "owner", "seq"],
        *_required(sa.Integer, "owner", "seq"),
        *_required(sa.String, "comment"),
        sa.Column("analysis", sa.String),
    )
    _table(
        "reviews",
        ["match_number"],
        *_required(sa.Integer, "games", "first_pass", "second_pass"),
        *_required(sa.String, "stage"),
        sa.Column("failure", sa.String),
        sa.Column("holder", sa.String),
        sa.Column("held_until", sa.DateTime(timezone=True)),
    )
    op.create_index("ix_reviews_stage", "reviews", ["stage"])
    op.create_index("ix_reviews_holder", "reviews", ["holder"])
    _table(
        "findings",
        ["match_number", "seq"],
        *_required(sa.Integer, "seq"),
        sa.Column("luck", sa.Double),
        sa.Column("luck_worth", sa.Double),
        sa.Column("trials", sa.Integer),
        sa.Column("ply", sa.Integer),
        sa.Column("decision", sa.String),
    )
    _table(
        "decisions",
        ["number"],
        sa.Column("number", sa.Integer, nullable=False),
        *_required(sa.Integer, "owner", "seq", "player", "loss", "equity"),
        *_required(sa.Integer, "away", "opponent_away", "dice", "pip_lead"),
        *_required(sa.Boolean, "own", "practice", "counted"),
        *_required(sa.Date, "played_on"),
        sa.Column("cube_error", sa.String),
        *_required(sa.String, "kind", "phase", "name"),
        *_required(sa.LargeBinary, "board"),
        *_required(sa.String, "xgid", "played", "best"),
        sa.UniqueConstraint("match_number", "seq", "owner", name="uq_decisions_match_number"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_decisions_owner", "decisions", ["owner", "loss"])
    _table(
        "performances",
        ["match_number", "owner", "player", "practice"],
        *_required(sa.Integer, "owner", "player", "checker_count", "cube_count"),
        *_required(sa.Boolean, "practice", "own"),
        *_required(sa.String, "name"),
        *_required(sa.Date, "played_on"),
        *_required(sa.Double, "checker_lost", "checker_squares", "cube_lost", "cube_squares"),
    )
    op.create_index("ix_performances_owner", "performances", ["owner", "played_on"])
    _table(
        "blocks",
        ["match_number", "owner", "player", "practice"],
        *_required(sa.Integer, "owner", "player"),
        *_required(sa.Boolean, "practice", "own"),
        *_required(sa.String, "name"),
        *_required(sa.Date, "played_on"),
        *_required(sa.LargeBinary, "facts", "boards"),
    )
    op.create_index("ix_blocks_owner", "blocks", ["owner"])


def _required(type_: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name in names]


def _table(name: str, key: list[str], *parts: sa.schema.SchemaItem, **options: Any) -> None:
    op.create_table(
        name,
        sa.Column("match_number", sa.Integer, nullable=False, autoincrement=False),
        *parts,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name=f"fk_{name}_match_number"
        ),
        **options,
    )
