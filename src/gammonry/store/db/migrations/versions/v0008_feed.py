"""Posts, answers and comments."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "posts",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("author", sa.Integer),
        sa.Column("day", sa.Date),
        sa.Column("xgid", sa.String, nullable=False),
        sa.Column("question", sa.String, nullable=False),
        sa.Column("verdict", sa.String, nullable=False),
        sa.Column("posted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("edited", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_posts"),
        sa.UniqueConstraint("day", name="uq_posts_day"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_posts_author", "posts", ["author"])
    op.create_table(
        "post_answers",
        sa.Column("post", sa.Integer, nullable=False),
        sa.Column("person", sa.Integer, nullable=False),
        sa.Column("choice", sa.String, nullable=False),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("post", "person", name="pk_post_answers"),
        sa.ForeignKeyConstraint(["post"], ["posts.number"], name="fk_post_answers_post"),
    )
    op.create_table(
        "post_comments",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("post", sa.Integer, nullable=False),
        sa.Column("author", sa.Integer, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("posted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("edited", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_post_comments"),
        sa.ForeignKeyConstraint(["post"], ["posts.number"], name="fk_post_comments_post"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_post_comments_post", "post_comments", ["post"])
