"""What a match between people adds to the view, in the shapes of `static/protocol.d.ts`."""

from collections.abc import Iterable

from gammonry.live import clocks
from gammonry.live.duel import Duel
from gammonry.rules import WHITE
from gammonry.rules.actions import ForfeitCause, Player
from gammonry.store.online.chat import ChatLine
from gammonry.web.matches.view import Json, View


def duel_json(duel: Duel, view: View) -> Json:
    standing, present, now = duel.standing, duel.present, duel.time
    clock, claim_in = None, None
    if standing.clock:
        reading = clocks.reading(standing, now)
        clock = {
            "reserves": view.pair(WHITE, *(round(each, 2) for each in reading.reserves)),
            "delay": round(reading.delay, 2),
            "running": standing.ticking,
        }
    if standing.deadline is not None and not standing.ticking:
        claim_in = max(0, round(standing.deadline - now, 2))

    def side(player: Player | None) -> str | None:
        return None if player is None else view.side(player)

    cause = duel.state.forfeit_cause
    return {
        "clock": clock,
        "awaited": side(standing.awaited),
        "claim_in": claim_in,
        "stalled": duel.is_stalled,
        "lapse": None if cause is ForfeitCause.GIVEN_UP else cause.value,
        "connected": view.pair(WHITE, present.white > 0, present.black > 0),
        "spectators": present.watching,
        "rematch_by": side(standing.rematch_by),
        "rematch": None if view.is_watching else standing.rematch,  # which takes a link of its own
    }


def chat_json(lines: Iterable[ChatLine], view: View) -> Json:
    told = [{"number": number, "by": view.side(by), "text": text} for number, by, text in lines]
    return {"type": "chat", "lines": told}
