"""Rate limits. They are kept in the database, so all processes count together."""

import math
import time
from dataclasses import dataclass

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.store.accounts.tables import allowances
from gammonry.store.db.database import upsert
from gammonry.store.store import Store

MINUTE, HOUR, DAY = 60, 3600, 86400

_ROUNDING = 1e-3  # seconds


class OverLimitError(GammonryError):
    def __init__(self, cause: str, wait: float) -> None:
        self.wait = max(1, math.ceil(wait))
        """Seconds until it is worth trying again."""
        span = f"{self.wait} s" if self.wait < 2 * MINUTE else f"{math.ceil(wait / MINUTE)} minutes"
        super().__init__(f"{cause}: try again in {span}")


@dataclass(frozen=True, slots=True)
class Limit:
    """An allowance of `most`, which may be spent at once and comes back evenly over `seconds`."""

    name: str
    """What is counted, as it reads after "too many"."""
    most: int
    seconds: int

    def spend(self, store: Store, who: int | str, amount: float = 1) -> None:
        """Raises `OverLimitError`, and takes nothing, if that much is not left."""
        now, cost = time.time(), min(amount / self.most, 1) * self.seconds
        key = {"name": self.name, "who": str(who)}
        whole_at = allowances.c.whole_at
        after = sa.case((whole_at > now, whole_at), else_=now) + cost
        with store.transaction() as connection:
            spending = upsert(connection, allowances).on_conflict_do_update(
                index_elements=list(key),
                set_={"whole_at": after},
                where=after <= now + self.seconds + _ROUNDING,
            )
            if connection.scalar(spending.values(**key, whole_at=now + cost).returning(whole_at)):
                return
            would_be = connection.execute(sa.select(after).filter_by(**key)).scalar_one()
        raise OverLimitError(f"too many {self.name}", would_be - now - self.seconds)

    def refund(self, store: Store, who: int | str) -> None:
        change = allowances.update().filter_by(name=self.name, who=str(who))
        with store.transaction() as connection:
            cost = self.seconds / self.most
            connection.execute(change.values(whole_at=allowances.c.whole_at - cost))


def forget_whole_allowances(store: Store) -> None:
    with store.transaction() as connection:
        connection.execute(allowances.delete().where(allowances.c.whole_at < time.time()))
