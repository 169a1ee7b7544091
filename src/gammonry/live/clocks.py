"""What an action does to the clocks of a match between people. All times are playing time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gammonry.rules import WHITE, Event
from gammonry.rules.actions import Player
from gammonry.store.online.state import OnlineState

MINUTE, DAY = 60, 86400

ABANDONED_AFTER = 3 * DAY
"""How long a match waits for a player whose clock is not running, before it can be claimed."""
LONGEST_BREAK = 5 * MINUTE
"""The same between the games of a match with a clock."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The clocks at one moment, in seconds."""

    reserves: tuple[float, float]
    delay: float
    """What the player whose clock is running has left of it."""


def after(standing: OnlineState, events: Iterable[Event], now: float) -> OnlineState:
    """A turn lasts until the other player must act, or the game ends."""
    for event in events:
        player = event.after.to_act
        if player != event.before.to_act or player is None:
            standing = _turn_of(player, standing, now)
    return standing


def reading(standing: OnlineState, now: float) -> Reading:
    if not standing.ticking:
        return Reading(standing.left, 0)
    assert standing.clock
    assert standing.awaited is not None
    assert standing.deadline is not None
    (white, black), began_with = standing.left, standing.left[standing.awaited]
    to_go = max(0.0, standing.deadline - now)
    reserve = min(began_with, to_go)
    reserves = (reserve, black) if standing.awaited == WHITE else (white, reserve)
    return Reading(reserves, min(to_go - reserve, standing.clock.delay))


def is_due(standing: OnlineState, now: float) -> bool:
    return standing.deadline is not None and standing.deadline <= now


def _turn_of(player: Player | None, standing: OnlineState, now: float) -> OnlineState:
    clock, left = standing.clock, reading(standing, now).reserves
    if player is None:
        return replace(standing, left=left, awaited=None, deadline=None, ticking=False)
    allowed = clock.delay + left[player] if clock else ABANDONED_AFTER
    return OnlineState(clock, left, player, now + allowed, ticking=clock is not None)
