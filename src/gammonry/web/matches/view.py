"""A match as one player sees it, in the shapes of `static/protocol.d.ts`."""

from dataclasses import dataclass
from functools import lru_cache

from gammonry.formats import xgid
from gammonry.live import Update, person_at
from gammonry.live.seats import has_computer, seat_if_any
from gammonry.rules import (
    WHITE,
    Event,
    MatchState,
    Phase,
    Play,
    Result,
    Roll,
    Situation,
    Terms,
    points_for,
)
from gammonry.rules.actions import (
    Accept,
    Award,
    Beaver,
    Decline,
    Double,
    Drop,
    Forfeit,
    IllegalMove,
    Move,
    OpeningThrow,
    Resign,
    RetractThrow,
    SetUp,
    Take,
    Throw,
    Undo,
)
from gammonry.store import MatchRecord, Seats
from gammonry.store.matches.records import names_of
from gammonry.web.core.view import View, graph_json, step_json, terms_json
from gammonry.web.matches.setup import Setup

Json = dict[str, object]

_AFTER_A_SET_UP = 2  # no other beginning allows a double as the second action


@dataclass(frozen=True, slots=True)
class MatchView(View):
    is_online: bool = False
    """The players are two people, each at a device of their own."""
    is_watching: bool = False

    @classmethod
    def of(cls, match: MatchRecord, state: MatchState, person: int) -> "MatchView":
        """A spectator looks over White's shoulder."""
        if not match.is_online:
            return cls(person_at(match.seats, state))
        seat = seat_if_any(match.seats, person)
        return cls(WHITE if seat is None else seat, is_online=True, is_watching=seat is None)

    def overview(self, state: MatchState, seats: Seats) -> Json:
        """What a state and an entry in the list of unfinished matches have in common."""
        return {
            "setup": _setup_json(state.terms, seats),
            "names": self.pair(WHITE, *names_of(seats)),
            "colours": self.colours(),
            "table": self.table(state),
        }

    def state(self, update: Update, seats: Seats) -> Json:
        state = update.state
        may_resign = state.may_resign and not self.is_watching
        is_secret = self.is_online and state.winner is None
        return {
            "seq": update.seq,
            "terms": terms_json(state.terms),
            **self.overview(state, seats),
            "waiting": self._waiting(state),
            "given_up": None if state.forfeited_by is None else self.side(state.forfeited_by),
            "may_resign": may_resign,
            "resign_points": _resign_points(state) if may_resign else None,
            "may_undo": has_computer(seats) and state.may_undo(self.near),
            "may_retract": update.may_retract,
            "practice": update.practice,
            "enter_dice": update.wants_dice,
            "xgid": "" if is_secret else self.xgid(update.last_decision),
            "watching": self.is_watching,
        }

    def xgid(self, state: MatchState) -> str:
        """Of a game in progress, or else of the position before the first throw."""
        return xgid(
            state.situation(self.near)
            or Situation(state.position, score=state.score, cubeless=not state.terms.cube)
        )

    def event(self, event: Event) -> Json:
        return {
            "seq": event.seq,
            "game": event.after.game,
            "by": self.side(event.action.by),
            "colours": self.colours(),
            "table": self.table(event.after),
            "end": None if event.before.end is event.after.end else self._end(event.after),
            **self._action(event),
        }

    def _action(self, event: Event) -> Json:
        action, before, after = event.action, event.before, event.after
        kind = type(action).__name__.lower()
        match action:
            case OpeningThrow(by, roll):
                return {"kind": "opening", "dice": self.pair(by, roll.high, roll.low)}
            case Throw(_, roll):
                return {"kind": "roll", "dice": _dice(roll)}
            case Move(by, _, automatic):
                assert before.roll
                assert after.last_play
                return {
                    "kind": "play",
                    "dice": _dice(before.roll),
                    "before": self.pair(by, before.position.mover, before.position.opponent),
                    **play_json(after.last_play),
                    "automatic": automatic,
                }
            case Double() if event.seq == _AFTER_A_SET_UP:
                return {"kind": kind, "value": 2 * before.cube.value, "xgid": self.xgid(after)}
            case Double() | Drop():
                return {"kind": kind, "value": 2 * before.cube.value}
            case Take() | Beaver():
                return {"kind": kind, "value": after.cube.value}
            case Resign() | Accept() | Decline():
                offer = before.resignation or after.resignation
                assert offer
                return {"kind": kind, "result": str(offer.result)}
            case SetUp(_, _, roll):
                return {"kind": "set up", "dice": roll and _dice(roll), "xgid": self.xgid(after)}
            case Forfeit(_, cause):
                return {"kind": kind, "cause": cause.value}
            case IllegalMove() | Award():
                raise AssertionError("only an imported match has these, and it is never played")
            case Undo() | RetractThrow():
                raise AssertionError("an undo is told by leaving out what it took back")

    def _end(self, state: MatchState) -> Json | None:
        if not state.end:
            return None
        return {
            "winner": self.side(state.end.winner),
            "points": state.end.points,
            "result": str(state.end.result),
            "how": state.end.how.value,
            "cube": state.cube.value,
            "match_over": state.phase is Phase.OVER,
        }

    def _waiting(self, state: MatchState) -> Json:
        if state.winner is not None:
            return {"for": "nothing", "winner": self.side(state.winner)}
        if state.to_act is None:
            return {"for": "opening"}
        by = self.side(state.to_act)
        if offer := state.resignation:
            points = points_for(offer.result, state.cube, state.score)
            return {"for": "accept", "by": by, "result": str(offer.result), "points": points}
        if state.doubled:
            value = 2 * state.cube.value
            return {"for": "take", "by": by, "value": value, "may_beaver": state.may_beaver}
        if state.roll:
            is_mine = state.to_act == self.near and not self.is_watching
            graph = graph_json(state.position, state.roll) if is_mine else None
            return {"for": "play", "by": by, "dice": _dice(state.roll), "graph": graph}
        return {"for": "roll", "by": by, "may_double": state.may_double}


def update_json(update: Update, match: MatchRecord, person: int) -> Json:
    """At a shared device an event is seen by the one who acted, and the state by who must."""
    seats = match.seats
    view = MatchView.of(match, update.state, person)
    turns_round = not (view.is_online or has_computer(seats))
    return {
        "type": "update",
        "keep": update.keep,
        "events": [
            (MatchView(event.action.by) if turns_round else view).event(event)
            for event in update.events
        ],
        "state": view.state(update, seats),
    }


@lru_cache(maxsize=4096)
def _setup_json(terms: Terms, seats: Seats) -> Json:
    return Setup.of(terms, seats).model_dump()


def play_json(play: Play) -> Json:
    return {"steps": [step_json(step) for step in play.steps], "text": str(play)}


def _dice(roll: Roll) -> tuple[int, int]:
    return roll.high, roll.low


def _resign_points(state: MatchState) -> dict[str, int]:
    return {str(result): points_for(result, state.cube, state.score) for result in Result}
