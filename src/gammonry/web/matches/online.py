"""What an online match adds to the view, in the shapes of `static/protocol.d.ts`."""

from collections.abc import Iterable

from gammonry.live import LiveMatch, clocks
from gammonry.rules import WHITE
from gammonry.rules.actions import ForfeitCause, Player
from gammonry.store.online.chat import ChatLine
from gammonry.web.matches.view import Json, MatchView


def online_json(match: LiveMatch, view: MatchView) -> Json:
    assert match.clock
    assert match.room
    online, visitors, heartbeat = match.clock.state, match.room.visitors, match.clock.heartbeat
    now = heartbeat.last_known_time()
    clock, claim_in = None, None
    if online.clock:
        left = clocks.time_left(online, now)
        clock = {
            "reserves": view.pair(WHITE, *(round(each, 2) for each in left.reserves)),
            "delay": round(left.delay, 2),
            "running": online.ticking,
        }
    if online.deadline is not None and not online.ticking:
        claim_in = max(0, round(online.deadline - now, 2))

    def side(player: Player | None) -> str | None:
        return None if player is None else view.side(player)

    cause = match.state.forfeit_cause
    return {
        "clock": clock,
        "awaited": side(online.awaited),
        "claim_in": claim_in,
        "stalled": heartbeat.is_stalled,
        "lapse": None if cause is ForfeitCause.GIVEN_UP else cause.value,
        "connected": view.pair(WHITE, visitors.white > 0, visitors.black > 0),
        "spectators": visitors.watching,
        "rematch_by": side(online.rematch_by),
        "rematch": None if view.is_watching else online.rematch,  # which takes a link of its own
    }


def chat_json(lines: Iterable[ChatLine], view: MatchView) -> Json:
    told = [{"number": number, "by": view.side(by), "text": text} for number, by, text in lines]
    return {"type": "chat", "lines": told}
