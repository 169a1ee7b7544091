"""Posts, answers and comments. None refers to a match."""

import sqlalchemy as sa

from gammonry.store.db.metadata import FIRST_NETWORK, metadata
from gammonry.store.db.times import UtcDateTime

posts = sa.Table(
    "posts",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    # A post has one of the next two.
    sa.Column("author", sa.Integer, index=True),
    sa.Column("day", sa.Date, unique=True),  # of which it is the daily problem
    sa.Column("xgid", sa.String, nullable=False),
    sa.Column("question", sa.String, nullable=False),
    sa.Column("verdict", sa.String, nullable=False),  # JSON
    sa.Column("posted_at", UtcDateTime, nullable=False),
    sa.Column("edited", sa.Boolean, nullable=False),
    sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()),  # to its author
    sa.Column("network", sa.String, nullable=False, server_default=FIRST_NETWORK),  # of the verdict
    sqlite_autoincrement=True,  # a link to a deleted post never leads to another
)

post_answers = sa.Table(
    "post_answers",
    metadata,
    sa.Column("post", sa.ForeignKey(posts.c.number), primary_key=True),
    sa.Column("person", sa.Integer, primary_key=True),
    sa.Column("choice", sa.String, nullable=False),  # one spelling for each resulting position
    sa.Column("answered_at", UtcDateTime, nullable=False),
)

post_comments = sa.Table(
    "post_comments",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("post", sa.ForeignKey(posts.c.number), nullable=False, index=True),
    sa.Column("author", sa.Integer, nullable=False),
    sa.Column("text", sa.String, nullable=False),
    sa.Column("posted_at", UtcDateTime, nullable=False),
    sa.Column("edited", sa.Boolean, nullable=False),
    sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()),
    sqlite_autoincrement=True,
)
