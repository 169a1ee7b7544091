"""The XGID of a position from a game without the cube says so itself, by ending in 00."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    matches = sa.table("matches", sa.column("number"), sa.column("cube", sa.Boolean))
    decisions = sa.table("decisions", *map(sa.column, ("match_number", "kind", "xgid")))
    cards = sa.table(
        "cards", *map(sa.column, ("kind", "xgid", "asked")), sa.column("cubeless", sa.Boolean)
    )
    without_cube = sa.select(matches.c.number).where(~matches.c.cube)
    op.execute(_marked(decisions).where(decisions.c.match_number.in_(without_cube)))
    asked = sa.func.replace(cards.c.asked, ':10"', ':00"')
    op.execute(_marked(cards).where(cards.c.cubeless).values(asked=asked))
    op.drop_column("cards", "cubeless")


def _marked(table: sa.TableClause) -> sa.Update:
    """A file may claim to have no cube and then record a double, after which it has one."""
    xgid = table.c.xgid
    is_unturned = (table.c.kind == "play") & xgid.like(f"XGID={'_' * 26}:0:0:%:10")
    marked = sa.func.substr(xgid, 1, sa.func.length(xgid) - 2, type_=sa.String) + "00"
    return table.update().where(is_unturned).values(xgid=marked)
