"""What a friend has done while a player was away from the board."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from gammonry.store.friends.tables import friend_links
from gammonry.store.matches.tables import matches, seats
from gammonry.store.online.tables import duels

_REMATCH_OFFER_LIFE = timedelta(days=3)  # after the match; nothing else ends an unanswered offer
_MOST_NEWS = 20

NewsKind = Literal["joined", "rematch offered", "rematch accepted"]


@dataclass(frozen=True, slots=True)
class FriendNews:
    kind: NewsKind
    match: str
    """The ID of the match to open."""
    name: str


def waiting_for(connection: sa.Connection, account: int) -> list[FriendNews]:
    """Return the news that this player has yet to act on, the latest first."""
    own, friend, earlier = seats.alias(), seats.alias(), duels.alias()
    is_unopened = (duels.c.seq == 0) & duels.c.awaited.is_distinct_from(friend.c.player)
    by_own_link = sa.exists().where(
        friend_links.c.match_id == matches.c.id, friend_links.c.host == account
    )
    # A rematch changes the colours, so whoever asked for it had the seat that is now the friend's.
    by_own_offer = sa.exists().where(
        earlier.c.rematch == matches.c.id, earlier.c.rematch_by == friend.c.player
    )
    is_offered = (
        (duels.c.rematch_by == friend.c.player)
        & duels.c.rematch.is_(None)
        & (matches.c.played_at > datetime.now(UTC) - _REMATCH_OFFER_LIFE)
    )
    kind = sa.case(
        (is_offered, "rematch offered"),
        (~is_unopened, None),
        (by_own_link, "joined"),
        (by_own_offer, "rematch accepted"),
    )
    query = (
        sa.select(kind, matches.c.id, friend.c.name)
        .select_from(duels.join(matches))
        .join(own, own.c.match_number == matches.c.number)
        .join(friend, friend.c.match_number == matches.c.number)
        .where(own.c.account == account, friend.c.player != own.c.player, kind.is_not(None))
        .order_by(matches.c.number.desc())
        .limit(_MOST_NEWS)
    )
    return [FriendNews(*row) for row in connection.execute(query)]
