"""A match as one player sees it, in the shapes of `static/protocol.d.ts`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from gammonry.formats import xgid
from gammonry.live import Update, person_at
from gammonry.live.seats import has_computer, seat_if_any
from gammonry.rules import (
    WHITE,
    CubeOwner,
    Event,
    MatchState,
    Phase,
    Play,
    Position,
    Result,
    Roll,
    Situation,
    Step,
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
    Player,
    Resign,
    RetractThrow,
    SetUp,
    Take,
    Throw,
    Undo,
)
from gammonry.rules.steps import step_graph
from gammonry.store import MatchRecord, Seats
from gammonry.store.matches.records import names_of
from gammonry.web.matches.setup import Setup, terms_json

T = TypeVar("T")
Json = dict[str, object]

_AFTER_A_SET_UP = 2  # no other beginning allows a double as the second action


@dataclass(frozen=True, slots=True)
class View:
    near: Player
    is_online: bool = False
    """The players are two people, each at a device of their own."""
    is_watching: bool = False

    @classmethod
    def of(cls, match: MatchRecord, state: MatchState, person: int) -> "View":
        """A spectator looks over White's shoulder."""
        if not match.is_online:
            return cls(person_at(match.seats, state))
        seat = seat_if_any(match.seats, person)
        return cls(WHITE if seat is None else seat, is_online=True, is_watching=seat is None)

    def side(self, player: Player) -> str:
        return "near" if player == self.near else "far"

    def pair(self, player: Player, theirs: T, others: T) -> dict[str, T]:
        return {self.side(player): theirs, self.side(1 - player): others}

    def colours(self) -> dict[str, str]:
        return self.pair(WHITE, "white", "black")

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

    def table(self, state: MatchState) -> Json:
        position, cube, turn = state.position, state.cube, state.turn
        owners = {CubeOwner.MOVER: self.side(turn), CubeOwner.OPPONENT: self.side(1 - turn)}
        return {
            "checkers": self.pair(turn, position.mover, position.opponent),
            "pips": self.pair(turn, *position.pips),
            "cube": {"value": cube.value, "owner": owners.get(cube.owner)},
            "points": self.pair(0, *state.points),
            "away": self.pair(0, _away(state, 0), _away(state, 1)),
            "crawford": state.crawford,
        }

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
    view = View.of(match, update.state, person)
    turns_round = not (view.is_online or has_computer(seats))
    return {
        "type": "update",
        "keep": update.keep,
        "events": [
            (View(event.action.by) if turns_round else view).event(event) for event in update.events
        ],
        "state": view.state(update, seats),
    }


@lru_cache(maxsize=4096)
def _setup_json(terms: Terms, seats: Seats) -> Json:
    return Setup.of(terms, seats).model_dump()


def play_json(play: Play) -> Json:
    return {"steps": [step_json(step) for step in play.steps], "text": str(play)}


def step_json(step: Step) -> Json:
    return {"from": step.start, "to": step.end, "hit": step.hit}


def _dice(roll: Roll) -> tuple[int, int]:
    return roll.high, roll.low


def graph_json(position: Position, roll: Roll) -> list[list[Json]]:
    """The protocol's `StepGraph`, for the side on roll."""
    return [
        [
            {"from": start, "to": end, "hit": hit, "die": die, "node": node}
            for (start, end, hit), die, node in edges
        ]
        for edges in step_graph((position.mover, position.opponent), roll)
    ]


def _resign_points(state: MatchState) -> dict[str, int]:
    return {str(result): points_for(result, state.cube, state.score) for result in Result}


def _away(state: MatchState, player: Player) -> str:
    length = state.terms.length
    if not length:
        return "∞"
    if state.winner == player:
        return "won"
    away = length - state.points[player]
    is_post_crawford = (
        length > 1 and state.terms.cube and not state.crawford and state.winner is None
    )
    return "pc" if away == 1 and is_post_crawford else f"{away}a"
