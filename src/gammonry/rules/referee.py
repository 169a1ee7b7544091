"""The one place that decides what an action does to a match, or refuses it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import assert_never

from gammonry.rules.actions import (
    BLACK,
    WHITE,
    Accept,
    Action,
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
from gammonry.rules.cube import MAX_CUBE, Cube, CubeOwner
from gammonry.rules.errors import IllegalActionError
from gammonry.rules.legality import confirm
from gammonry.rules.match import Ending, GameEnd, MatchState, Phase
from gammonry.rules.play import Play
from gammonry.rules.position import Position, turn_passed
from gammonry.rules.result import Result, points_for, result_against
from gammonry.rules.steps import Step
from gammonry.rules.terms import Terms
from gammonry.text import Message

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
    Undo: (Phase.OPENING, Phase.ROLL, Phase.PLAY, Phase.TAKE, Phase.ACCEPT),
    RetractThrow: tuple(Phase),
    SetUp: tuple(Phase),
    IllegalMove: (Phase.ROLL, Phase.PLAY),
    Award: tuple(Phase),
    Forfeit: tuple(Phase),
}
_WAITING = {
    Phase.OPENING: Message("the game is waiting for the opening throw"),
    Phase.ROLL: Message("the game is waiting for a roll"),
    Phase.PLAY: Message("the game is waiting for a play"),
    Phase.TAKE: Message("the game is waiting for an answer to the double"),
    Phase.ACCEPT: Message("the game is waiting for an answer to the resignation"),
}
_OUT_OF_TURN = Resign, Undo, RetractThrow, SetUp, Award, Forfeit
_OVERRULING = SetUp, Award  # a record may count differently, and so go on after the end


def replay(terms: Terms, actions: Iterable[Action]) -> MatchState:
    return reduce(advance, actions, MatchState(terms))


def advance(state: MatchState, action: Action) -> MatchState:
    """The state after the action. Raises `IllegalActionError` or `IllegalPlayError`."""
    check_turn(state, type(action), action.by)
    match action:
        case Throw():
            return _throw(state, action)
        case Move():
            return _move(state, action)
        case OpeningThrow():
            return _open(state, action)
        case Double(_, as_written):
            has_access = state.cube.owner is not CubeOwner.OPPONENT and state.cube.value < MAX_CUBE
            if not (state.may_double or (as_written and has_access)):
                raise IllegalActionError(_why_no_double(state))
            return replace(state, doubled=True)
        case Take():
            return _cube_taken(state, 2)
        case Beaver(_, raccoon):
            if not state.may_beaver:
                raise IllegalActionError(Message("a beaver is not allowed here"))
            return _cube_taken(state, 8 if raccoon else 4)
        case Drop():
            return _game_won(state, state.turn, Result.SINGLE, Ending.DROPPED)
        case Resign():
            return replace(state, resignation=action)
        case Accept(by):
            assert state.resignation
            return _game_won(state, by, state.resignation.result, Ending.RESIGNED)
        case Decline():
            return replace(state, resignation=None)
        case Undo(by):
            return _undo(state, by)
        case RetractThrow():
            return _retract(state)
        case SetUp():
            return _set_up(state, action)
        case IllegalMove(_, position, steps):
            play = Play(Step(*step) for step in steps)
            return _played(state, play, position.swapped(), (None, None))
        case Award():
            return _award(state, action)
        case Forfeit(by, cause):
            if state.phase is not Phase.OPENING:
                state = _game_won(state, 1 - by, Result.SINGLE, Ending.FORFEITED)
            return replace(state, forfeited_by=by, forfeit_cause=cause)
        case _:
            assert_never(action)


def check_turn(state: MatchState, kind: type[Action], by: Player) -> None:
    """Raise `IllegalActionError` unless it is the moment for this player to do such a thing."""
    phase = state.phase
    if phase is Phase.OVER and (kind not in _OVERRULING or state.forfeited_by is not None):
        raise IllegalActionError(Message("the match is over"))
    if by not in (WHITE, BLACK):
        raise IllegalActionError(f"the players are 0 and 1, not {by!r}")
    if state.to_act not in (by, None) and kind not in _OUT_OF_TURN:
        raise IllegalActionError(Message("it is the opponent's turn"))
    follows_roll = kind is Double and state.terms.variant.one_double
    if phase not in ((Phase.PLAY,) if follows_roll else _PHASES[kind]):
        raise IllegalActionError(_WAITING[phase])


def _open(state: MatchState, throw: OpeningThrow) -> MatchState:
    _check_origin(state, throw)
    variant = state.terms.variant
    if variant.starter not in (None, throw.by):
        raise IllegalActionError(Message("Black starts the classic game"))
    if throw.roll.is_double and variant.has_opening_throw:
        raise IllegalActionError(Message("a tied opening throw is thrown again"))
    return MatchState(
        state.terms,
        state.points,
        state.game + 1,
        state.crawford,
        turn=throw.by,
        position=variant.start,
        roll=throw.roll,
        entered=(state, throw) if state.terms.dice_by_hand else None,
    )


def _set_up(state: MatchState, setup: SetUp) -> MatchState:
    length, points = state.terms.length, setup.points
    if min(points) < 0 or 0 < length <= max(points):
        raise IllegalActionError(
            Message(
                "no game of this match begins at %(white)s-%(black)s",
                white=points[0],
                black=points[1],
            )
        )
    if setup.crawford and length - 1 not in points:
        raise IllegalActionError(Message("in the Crawford game one side is 1-away"))
    if setup.position.is_over:
        raise IllegalActionError(
            Message("that game is over: a side has borne off all its checkers")
        )
    return MatchState(
        state.terms,
        points,
        state.game + 1,
        setup.crawford,
        turn=setup.by,
        position=setup.position,
        cube=setup.cube,
        roll=setup.roll,
    )


def _throw(state: MatchState, throw: Throw) -> MatchState:
    _check_origin(state, throw)
    if (due := state.replay_due) and due != throw.roll:
        raise IllegalActionError(Message("after the undo, %(roll)s must come again", roll=due))
    rolls = state.rolls if due else (*state.rolls, throw.roll)
    entered = (state, throw) if state.terms.dice_by_hand else None
    return _changed(state, roll=throw.roll, rolls=rolls, rolled=state.rolled + 1, entered=entered)


def _check_origin(state: MatchState, throw: OpeningThrow | Throw) -> None:
    if throw.origin is not state.next_origin:
        raise IllegalActionError(
            f"this throw is {state.next_origin.value}, not {throw.origin.value}"
        )


def _undo(state: MatchState, by: Player) -> MatchState:
    if state.end:
        raise IllegalActionError(Message("the game is over, and its result stands"))
    earlier = state.before_play[by]
    if earlier is None:
        raise IllegalActionError(Message("there is no play to undo"))
    # Keeping the rolls stops an undo from buying new ones. Whoever enters dice may correct them.
    rolls = earlier.rolls if state.terms.dice_by_hand else state.rolls
    return replace(earlier, practice=True, rolls=rolls)


def _retract(state: MatchState) -> MatchState:
    if state.end:
        raise IllegalActionError(Message("the game is over, and its result stands"))
    if state.entered is None:
        raise IllegalActionError(Message("no dice have been entered by hand in this game"))
    earlier, _ = state.entered
    return replace(earlier, practice=state.practice) if earlier.game == state.game else earlier


def _move(state: MatchState, move: Move) -> MatchState:
    assert state.roll
    steps, board = confirm((state.position.mover, state.position.opponent), state.roll, move.steps)
    white, black = state.before_play
    if not move.automatic:
        white, black = (state, black) if move.by == WHITE else (white, state)
    return _played(state, Play(steps), turn_passed(board), (white, black))


def _played(
    state: MatchState,
    play: Play,
    position: Position,
    before_play: tuple[MatchState | None, MatchState | None],
) -> MatchState:
    state = _changed(
        state,
        turn=1 - state.turn,
        position=position,
        cube=state.cube.swapped(),
        roll=None,
        last_play=play,
        before_play=before_play,
    )
    if position.is_over:
        return _game_won(state, 1 - state.turn, result_against(position.mover), Ending.BORNE_OFF)
    return state


def _changed(state: MatchState, **fields: object) -> MatchState:
    """As `replace`, but much quicker, for the two actions that make up most of a match."""
    changed = object.__new__(MatchState)
    object.__setattr__(changed, "__dict__", vars(state) | fields)
    return changed


def _cube_taken(state: MatchState, factor: int) -> MatchState:
    return replace(state, cube=Cube(factor * state.cube.value, CubeOwner.OPPONENT), doubled=False)


def _award(state: MatchState, award: Award) -> MatchState:
    if not state.game:
        raise IllegalActionError(Message("no game has begun"))
    if award.points < 1:
        raise IllegalActionError(
            Message("a game is worth a point or more, not %(points)s", points=award.points)
        )
    result = Result(min(-(-award.points // state.cube.value), Result.BACKGAMMON))
    how = Ending.RESIGNED
    if end := state.end:
        state = replace(state, points=_with(state.points, end.winner, -end.points))
        if end.winner == award.by:
            result, how = end.result, end.how
    return _ended(state, GameEnd(award.by, state.terms.money.paid(award.points), result, how))


def _game_won(state: MatchState, winner: Player, result: Result, how: Ending) -> MatchState:
    return _ended(state, GameEnd(winner, points_for(result, state.cube, state.score), result, how))


def _with(points: tuple[int, int], winner: Player, won: int) -> tuple[int, int]:
    return (points[0] + won, points[1]) if winner == WHITE else (points[0], points[1] + won)


def _ended(state: MatchState, end: GameEnd) -> MatchState:
    points = _with(state.points, end.winner, end.points)
    return replace(
        state,
        points=points,
        crawford=state.terms.cube and max(state.points) < max(points) == state.terms.length - 1,
        roll=None,
        doubled=False,
        resignation=None,
        entered=None,
        end=end,
    )


def _why_no_double(state: MatchState) -> Message:
    if not state.terms.cube:
        return Message("this match is played without the cube")
    if state.terms.variant.one_double:
        return Message("the classic game has only one double")
    if state.cube.owner is CubeOwner.OPPONENT:
        return Message("the opponent owns the cube")
    if state.crawford:
        return Message("there is no doubling in the Crawford game")
    if state.terms.length:
        return Message("a double would gain nothing at this score")
    return Message("the cube is at its limit")
