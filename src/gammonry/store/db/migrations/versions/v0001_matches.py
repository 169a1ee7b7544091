"""Matches with their seats and actions, the statistics' summaries and resets, and settings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("single_game", sa.Boolean, nullable=False),
        sa.Column("jacoby", sa.Boolean, nullable=False),
        sa.Column("beavers", sa.Boolean, nullable=False),
        sa.Column("cube_limit", sa.Integer),
        sa.Column("cube", sa.Boolean, nullable=False),
        sa.Column("dice_by_hand", sa.Boolean, nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("discarded", sa.Boolean, nullable=False),
        sa.Column("played_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_matches"),
        sa.UniqueConstraint("id", name="uq_matches_id"),
    )
    op.create_table(
        "seats",
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("level", sa.String),
        sa.PrimaryKeyConstraint("match_number", "player", name="pk_seats"),
        sa.ForeignKeyConstraint(["match_number"], ["matches.number"], name="fk_seats_match_number"),
    )
    op.create_table(
        "actions",
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("period", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("detail", sa.String, nullable=False),
        sa.Column("origin", sa.String),
        sa.PrimaryKeyConstraint("match_number", "seq", name="pk_actions"),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name="fk_actions_match_number"
        ),
    )
    op.create_table(
        "resets",
        sa.Column("period", sa.Integer, nullable=False),
        sa.Column("topic", sa.String, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("period", name="pk_resets"),
    )
    op.create_table(
        "games",
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("period", sa.Integer, nullable=False),
        sa.Column("practice", sa.Boolean, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("points", sa.Integer),
        sa.Column("result", sa.Integer),
        sa.PrimaryKeyConstraint("match_number", "game", name="pk_games"),
        sa.ForeignKeyConstraint(["match_number"], ["matches.number"], name="fk_games_match_number"),
    )
    op.create_table(
        "throws",
        sa.Column("match_number", sa.Integer, nullable=False),
        sa.Column("game", sa.Integer, nullable=False),
        sa.Column("period", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("rolls", sa.String, nullable=False),
        sa.Column("by_computer", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint(
            "match_number", "game", "period", "player", "kind", name="pk_throws"
        ),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name="fk_throws_match_number"
        ),
    )
    op.create_index(
        "ix_throws_player", "throws", ["player", "by_computer", "kind", "period", "rolls"]
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("value", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_settings"),
    )
