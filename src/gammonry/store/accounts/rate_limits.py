"""What is left of each rate limit. It is in the database, so that all processes count together.

An allowance is measured in the seconds that it takes to come back.
"""

import time

import sqlalchemy as sa

from gammonry.store.accounts.tables import allowances
from gammonry.store.db.database import upsert

_ROUNDING = 1e-3  # seconds


def spend(connection: sa.Connection, name: str, who: str, cost: float, whole: int) -> float | None:
    """Take the cost. If less is left, take nothing, and return the seconds to wait."""
    now, key, whole_at = time.time(), {"name": name, "who": who}, allowances.c.whole_at
    after = sa.case((whole_at > now, whole_at), else_=now) + cost
    spending = upsert(connection, allowances).on_conflict_do_update(
        index_elements=list(key), set_={"whole_at": after}, where=after <= now + whole + _ROUNDING
    )
    if connection.scalar(spending.values(**key, whole_at=now + cost).returning(whole_at)):
        return None
    would_be: float = connection.execute(sa.select(after).filter_by(**key)).scalar_one()
    return would_be - now - whole


def refund(connection: sa.Connection, name: str, who: str, cost: float) -> None:
    change = allowances.update().filter_by(name=name, who=who)
    connection.execute(change.values(whole_at=allowances.c.whole_at - cost))


def forget_whole_allowances(connection: sa.Connection) -> None:
    connection.execute(allowances.delete().where(allowances.c.whole_at < time.time()))
