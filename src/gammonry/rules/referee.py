"""The one place that decides what an action does to a match, or refuses it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import assert_never

from gammonry.rules.actions import (
    Accept,
    Action,
    Beaver,
    Decline,
    Double,
    Drop,
    Move,
    OpeningThrow,
    Player,
    Resign,
    Take,
    Throw,
)
from gammonry.rules.cube import Cube, CubeOwner
from gammonry.rules.errors import IllegalActionError
from gammonry.rules.legality import confirm
from gammonry.rules.match import Ending, GameEnd, MatchState, Phase, Terms
from gammonry.rules.play import Play
from gammonry.rules.position import turn_passed
from gammonry.rules.result import Result, points_for, result_against

_PHASES: dict[type[Action], tuple[Phase, ...]] = {
    OpeningThrow: (Phase.OPENING,),
    Throw: (Phase.ROLL,),
    Move: (Phase.PLAY,),
    Double: (Phase.ROLL,),
    Take: (Phase.TAKE,),
    Drop: (Phase.TAKE,),
    Beaver: (Phase.TAKE,),
    Resign: (Phase.ROLL, Phase.PLAY),
    Accept: (Phase.ACCEPT,),
    Decline: (Phase.ACCEPT,),
}


def replay(terms: Terms, actions: Iterable[Action]) -> MatchState:
    return reduce(advance, actions, MatchState(terms))


def advance(state: MatchState, action: Action) -> MatchState:
    """The state after the action. Raises `IllegalActionError` or `IllegalPlayError`."""
    check_turn(state, type(action), action.by)
    match action:
        case OpeningThrow(by, roll):
            if roll.is_double:
                raise IllegalActionError("a tied opening throw is thrown again")
            return MatchState(
                state.terms, state.points, state.game + 1, state.crawford, turn=by, roll=roll
            )
        case Throw(_, roll):
            return replace(state, roll=roll)
        case Move():
            return _move(state, action)
        case Double():
            if not state.may_double:
                raise IllegalActionError(_why_no_double(state))
            return replace(state, doubled=True)
        case Take():
            return _cube_taken(state, 2)
        case Beaver():
            if not state.may_beaver:
                raise IllegalActionError("a beaver is not allowed here")
            return _cube_taken(state, 4)
        case Drop():
            return _game_won(state, state.turn, Result.SINGLE, Ending.DROPPED)
        case Resign():
            return replace(state, resignation=action)
        case Accept(by):
            assert state.resignation
            return _game_won(state, by, state.resignation.result, Ending.RESIGNED)
        case Decline():
            return replace(state, resignation=None)
        case _:
            assert_never(action)


def check_turn(state: MatchState, kind: type[Action], by: Player) -> None:
    """Raise `IllegalActionError` unless it is the moment for this player to do such a thing."""
    if state.phase is Phase.OVER:
        raise IllegalActionError("the match is over")
    if by not in (0, 1):
        raise IllegalActionError(f"the players are 0 and 1, not {by!r}")
    if kind is not Resign and state.to_act not in (by, None):
        raise IllegalActionError("it is the opponent's turn")
    if state.phase not in _PHASES[kind]:
        raise IllegalActionError(f"the game is waiting for {state.phase.value}")


def _move(state: MatchState, move: Move) -> MatchState:
    assert state.roll
    steps, board = confirm((state.position.mover, state.position.opponent), state.roll, move.steps)
    position = turn_passed(board)
    state = replace(
        state,
        turn=1 - state.turn,
        position=position,
        cube=state.cube.swapped(),
        roll=None,
        last_play=Play(steps),
    )
    if position.is_over:
        return _game_won(state, move.by, result_against(position.mover), Ending.BORNE_OFF)
    return state


def _cube_taken(state: MatchState, factor: int) -> MatchState:
    return replace(state, cube=Cube(factor * state.cube.value, CubeOwner.OPPONENT), doubled=False)


def _game_won(state: MatchState, winner: Player, result: Result, how: Ending) -> MatchState:
    won = points_for(result, state.cube, state.score)
    first, second = state.points
    points = (first + won, second) if winner == 0 else (first, second + won)
    return replace(
        state,
        points=points,
        crawford=max(state.points) < max(points) == state.terms.length - 1,
        roll=None,
        doubled=False,
        resignation=None,
        end=GameEnd(winner, won, result, how),
    )


def _why_no_double(state: MatchState) -> str:
    if state.cube.owner is CubeOwner.OPPONENT:
        return "the opponent owns the cube"
    if state.crawford:
        return "there is no doubling in the Crawford game"
    if state.terms.length:
        return "a double would gain nothing at this score"
    return "the cube is at its limit"
