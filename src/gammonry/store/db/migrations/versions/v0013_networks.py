"""Each verdict names its network, and a review is kept and summed game by game."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_FIRST_RELEASE = "fb46ba1137b5"  # The fingerprint of the only network that could judge until now.
_KEY = "match_number", "owner", "player", "practice"
_SUMS = {
    f"{part}_{name}": sa.Integer if name == "count" else sa.Double
    for part in ("checker", "cube")
    for name in ("count", "lost", "squares")
}


def upgrade() -> None:
    for table in "findings", "posts":
        # As a default it costs nothing, where an update would write every row again.
        named = sa.Column("network", sa.String, nullable=False, server_default=_FIRST_RELEASE)
        op.add_column(table, named)
    op.add_column("reviews", sa.Column("network", sa.String))
    op.add_column("reviews", sa.Column("redo_by", sa.String))
    for name in "redone", "revision":
        op.add_column("reviews", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_reviews_redo_by", "reviews", ["redo_by"])
    op.execute(f"UPDATE reviews SET network = '{_FIRST_RELEASE}'")
    _create(
        "reviewed_games",
        ["match_number", "game"],
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("game", "revision")),
        *(sa.Column(name, sa.Integer) for name in ("last_seq", "white_points", "black_points")),
        sa.Column("crawford", sa.Boolean),
        sa.Column("sums", sa.String),
    )
    op.drop_table("performances")
    _create(
        "performances",
        [*_KEY, "game"],
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("owner", "player")),
        sa.Column("practice", sa.Boolean, nullable=False),
        sa.Column("game", sa.Integer, nullable=False),
        *(sa.Column(name, kind, nullable=False) for name, kind in _SUMS.items()),
    )
    _sum_up()


def _create(name: str, key: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("match_number", sa.Integer, nullable=False),
        *columns,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name=f"fk_{name}_match_number"
        ),
    )


def _sum_up() -> None:
    key = ", ".join(f"d.{name}" for name in _KEY)
    lost = "CAST(d.loss AS DOUBLE PRECISION) * CASE m.length WHEN 1 THEN 1.5 ELSE 1 END / 1000"
    sums = ", ".join(
        f"sum(CASE WHEN d.kind {test} 'play' THEN {value} ELSE 0 END)"
        for test in ("=", "<>")
        for value in ("1", lost, f"({lost}) * ({lost})")
    )
    op.execute(f"""
        INSERT INTO performances ({", ".join([*_KEY, "game", *_SUMS])})
        SELECT {key}, g.game, {sums}
        FROM (
            SELECT match_number, seq, row_number() OVER w AS game,
                lead(seq, 1, 2147483647) OVER w AS next_seq
            FROM actions WHERE kind IN ('opening', 'setup')
            WINDOW w AS (PARTITION BY match_number ORDER BY seq)
        ) AS g
        CROSS JOIN decisions AS d CROSS JOIN matches AS m
        WHERE d.match_number = g.match_number AND d.seq >= g.seq AND d.seq < g.next_seq
            AND m.number = g.match_number AND d.counted
        GROUP BY {key}, g.game
    """)
