"""Cards and collections. They hold their own positions, so they outlast any match."""

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata
from gammonry.store.db.times import UtcDateTime

cards = sa.Table(
    "cards",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("owner", sa.Integer, nullable=False),
    sa.Column("decision", sa.Integer, nullable=False),  # its number, even once it is deleted
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("board", sa.LargeBinary, nullable=False),
    sa.Column("dice", sa.Integer, nullable=False),
    sa.Column("xgid", sa.String, nullable=False),
    sa.Column("mistake", sa.String, nullable=False),
    sa.Column("loss", sa.Integer, nullable=False),  # millipoints
    sa.Column("standing", sa.String, nullable=False),
    sa.Column("asked", sa.String),  # JSON: the position that waits for an answer
    sa.Column("answers", sa.Integer, nullable=False, server_default="0"),
    sa.Column("first_answered", UtcDateTime),
    sa.Column("last_answered", UtcDateTime),
    sa.Column("due", UtcDateTime),
    sa.Column("stability", sa.Double),
    sa.Column("difficulty", sa.Double),
    sa.UniqueConstraint("owner", "board", "dice", "kind"),
    sa.Index(None, "owner", "standing", "loss"),
    sqlite_autoincrement=True,
)

# A summary of each owner's mistakes when cards were last made, to tell whether any are new.
card_scans = sa.Table(
    "harvests",
    metadata,
    sa.Column("owner", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("mark", sa.String, nullable=False),
)

collections = sa.Table(
    "collections",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("owner", sa.Integer, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("token", sa.String, nullable=False),  # by which Anki knows its deck and notes again
    sa.UniqueConstraint("owner", "name"),
    sqlite_autoincrement=True,
)

collected = sa.Table(
    "collected",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("owner", sa.Integer, nullable=False),
    sa.Column("collection", sa.ForeignKey(collections.c.number), nullable=False),
    sa.Column("xgid", sa.String, nullable=False),
    sa.Column("note", sa.String, nullable=False),
    sa.Column("tags", sa.String, nullable=False),  # with spaces between
    sa.UniqueConstraint("collection", "xgid"),
    sqlite_autoincrement=True,
)
