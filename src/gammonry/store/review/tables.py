"""Reviews, and the decisions that they find."""

import sqlalchemy as sa

from gammonry.store.db.metadata import FIRST_NETWORK, metadata
from gammonry.store.db.times import UtcDateTime
from gammonry.store.matches.tables import matches


def _index_without(column: str) -> sa.Index:
    lacks = sa.text(f"{column} IS NULL")
    name = f"ix_decisions_without_{column}"
    return sa.Index(name, "played_on", "number", sqlite_where=lacks, postgresql_where=lacks)


reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("games", sa.Integer, nullable=False),  # to be reviewed
    sa.Column("first_pass", sa.Integer, nullable=False),  # games done
    sa.Column("second_pass", sa.Integer, nullable=False),
    sa.Column("failure", sa.String),  # JSON
    sa.Column("network", sa.String),  # that judged all its findings; null if there are several
    sa.Column("redo_by", sa.String),  # the network that is to judge it again
    sa.Column("redone", sa.Integer, nullable=False, server_default="0"),  # games, by that one
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),  # rises at each change
    sa.Column("watched_at", UtcDateTime),  # when someone last waited for it
)

# What lets one game of a long session be read by itself: see store/review/games.py.
reviewed_games = sa.Table(
    "reviewed_games",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),  # the review's, when this game last changed
    # How the match stood as the game ended. All four are null until that has been noted.
    sa.Column("last_seq", sa.Integer),
    sa.Column("white_points", sa.Integer),
    sa.Column("black_points", sa.Integer),
    sa.Column("crawford", sa.Boolean),
    sa.Column("sums", sa.String),  # JSON; null after a change, until they are next asked for
)

findings = sa.Table(
    "findings",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("luck", sa.Double),
    sa.Column("luck_worth", sa.Double),
    sa.Column("trials", sa.Integer),
    sa.Column("ply", sa.Integer),
    sa.Column("decision", sa.String),  # JSON
    sa.Column("network", sa.String, nullable=False, server_default=FIRST_NETWORK),
)

# The next three follow from the findings, and are there to be searched and summed. A match between
# two accounts has a copy for each. All but `board` is seen from the side of the player who decides.
# `played_on` is null for a file without a date.
decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("owner", sa.Integer, nullable=False),
    sa.Column("match_number", sa.ForeignKey(matches.c.number), nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("player", sa.Integer, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("own", sa.Boolean, nullable=False),  # the player is known to be the owner
    sa.Column("played_on", sa.Date),
    sa.Column("practice", sa.Boolean, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("counted", sa.Boolean, nullable=False),  # towards a PR
    sa.Column("loss", sa.Integer, nullable=False),  # millipoints
    sa.Column("equity", sa.Integer, nullable=False),  # millipoints, of the best choice
    sa.Column("cube_error", sa.String),
    sa.Column("away", sa.Integer, nullable=False),  # 0 for money
    sa.Column("opponent_away", sa.Integer, nullable=False),
    sa.Column("dice", sa.Integer, nullable=False),  # such as 31; 0 for the cube
    sa.Column("pip_lead", sa.Integer, nullable=False),
    sa.Column("phase", sa.String, nullable=False),
    sa.Column("board", sa.LargeBinary, nullable=False),  # see `board_bytes`
    sa.Column("xgid", sa.String, nullable=False),
    sa.Column("played", sa.String, nullable=False),
    sa.Column("best", sa.String, nullable=False),
    # These two are names with spaces between, or null while an error waits for a job to find them.
    sa.Column("habits", sa.String, server_default=""),
    sa.Column("themes", sa.String, server_default=""),  # the weightiest first
    sa.Column("trials", sa.Integer, nullable=False, server_default="0"),  # 0 for a search
    sa.UniqueConstraint("match_number", "seq", "owner"),
    sa.Index(None, "owner", "loss"),
    sa.Index("ix_decisions_board", "owner", "board"),
    _index_without("habits"),
    _index_without("themes"),
    sqlite_autoincrement=True,  # a deleted decision's number is never given to another
)

# Sums over a game's counted decisions, so that PR = 500 * lost / count: one-point matches are
# weighted. The block with the same first four columns says who played, and when.
performances = sa.Table(
    "performances",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("owner", sa.Integer, primary_key=True),
    sa.Column("player", sa.Integer, primary_key=True),
    sa.Column("practice", sa.Boolean, primary_key=True),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("checker_count", sa.Integer, nullable=False),
    sa.Column("checker_lost", sa.Double, nullable=False),
    sa.Column("checker_squares", sa.Double, nullable=False),
    sa.Column("cube_count", sa.Integer, nullable=False),
    sa.Column("cube_lost", sa.Double, nullable=False),
    sa.Column("cube_squares", sa.Double, nullable=False),
)

# The decisions again, packed for scanning: see store/review/blocks.py.
blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column("match_number", sa.ForeignKey(matches.c.number), primary_key=True),
    sa.Column("owner", sa.Integer, primary_key=True, index=True),
    sa.Column("player", sa.Integer, primary_key=True),
    sa.Column("practice", sa.Boolean, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("own", sa.Boolean, nullable=False),
    sa.Column("played_on", sa.Date),
    sa.Column("facts", sa.LargeBinary, nullable=False),
    sa.Column("boards", sa.LargeBinary, nullable=False),  # last, so that SQLite can stop short
)
