"""Challenges, ratings and tournaments."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_ACCOUNT, _MATCH, _TOURNAMENT = "accounts.number", "matches.number", "tournaments.number"


def _refers(table: str, **targets: str) -> list[sa.ForeignKeyConstraint]:
    return [
        sa.ForeignKeyConstraint([column], [target], name=f"fk_{table}_{column}")
        for column, target in targets.items()
    ]


def _conditions() -> list[sa.Column[Any]]:
    return [
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("delay", sa.Integer),
        sa.Column("reserve", sa.Integer),
        sa.Column("rated", sa.Boolean, nullable=False),
    ]


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("challenger", sa.Integer, nullable=False),
        sa.Column("opponent", sa.Integer),
        *_conditions(),
        sa.Column("declined", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_challenges"),
        *_refers("challenges", challenger=_ACCOUNT, opponent=_ACCOUNT),
    )
    op.create_table(
        "results",
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("account", sa.Integer, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("counted_at", sa.DateTime(timezone=True)),
        sa.Column("won", sa.Boolean),
        sa.Column("points", sa.Integer),
        sa.Column("change", sa.Double),
        sa.Column("rating", sa.Double),
        sa.PrimaryKeyConstraint("match_number", "account", name="pk_results"),
        *_refers("results", match_number=_MATCH, account=_ACCOUNT),
    )
    op.create_index("ix_results_account", "results", ["account"])
    op.create_table(
        "ratings",
        sa.Column("account", sa.Integer, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.Column("experience", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("account", name="pk_ratings"),
        *_refers("ratings", account=_ACCOUNT),
    )
    op.create_table(
        "tournaments",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("director", sa.Integer, nullable=False),
        *_conditions(),
        sa.Column("stage", sa.String, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_tournaments"),
        *_refers("tournaments", director=_ACCOUNT, winner=_ACCOUNT),
    )
    op.create_index("ix_tournaments_stage", "tournaments", ["stage"])
    op.create_table(
        "entrants",
        sa.Column("tournament", sa.Integer, nullable=False),
        sa.Column("account", sa.Integer, nullable=False),
        sa.Column("seed", sa.Integer),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("tournament", "account", name="pk_entrants"),
        *_refers("entrants", tournament=_TOURNAMENT, account=_ACCOUNT),
    )
    op.create_table(
        "pairings",
        sa.Column("tournament", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("first", sa.Integer),
        sa.Column("second", sa.Integer),
        sa.Column("match_number", sa.Integer),
        sa.Column("unopposed", sa.Integer),
        sa.PrimaryKeyConstraint("tournament", "round", "place", name="pk_pairings"),
        *_refers("pairings", tournament=_TOURNAMENT, match_number=_MATCH),
        *_refers("pairings", first=_ACCOUNT, second=_ACCOUNT, unopposed=_ACCOUNT),
    )
