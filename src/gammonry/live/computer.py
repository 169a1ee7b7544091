"""What the computer does when it must act. It never sees the dice to come."""

from gammonry.analysis.passes import FIRST_PLY
from gammonry.analysis.sparring.player import action_for, chosen_play
from gammonry.analysis.sparring.style import Opponent, style_of
from gammonry.engine import DEEP, Cancel, Engine
from gammonry.engine.levels import Level
from gammonry.engine.stand_in import StandIn
from gammonry.rules import (
    CHECKERS,
    OFF,
    MatchState,
    Phase,
    Result,
    Score,
    certain_loss,
    points_for,
    result_against,
)
from gammonry.rules.actions import Accept, Action, Decline, Move, Resign

_FEW_CHECKERS = 4  # with no more than this left, bearing off is as quick as answering an offer
_LONGEST_PLAY = 24  # pips


def decide(
    engine: Engine, cancel: Cancel, state: MatchState, *, level: Opponent, may_resign: bool
) -> Action | None:
    """Return the action for the side that must act, or None to roll."""
    me = state.to_act
    assert me is not None
    if offer := state.resignation:
        accepts = engine.accepts_resignation(
            state.position,
            int(offer.result),
            resigner_on_roll=offer.by == state.turn,
            roll=state.roll,
            cube=state.cube_in_play,
            score=state.score,
        )
        return Accept(me) if accepts else Decline(me)
    if state.phase is Phase.ROLL and may_resign and (result := resignation(state)):
        return Resign(me, result)
    ply = DEEP if level is Level.DEEP else FIRST_PLY
    return action_for(engine, state, style_of(level), ply=ply, cancel=cancel)


def is_first_turn(state: MatchState) -> bool:
    """Has the side on roll yet to make its first play of the match?"""
    start, position = state.terms.variant.start, state.position
    return (
        state.phase in (Phase.ROLL, Phase.PLAY)
        and state.points == (0, 0)
        and position.mover == start.mover
        and position.pips[1] >= start.pips[1] - _LONGEST_PLAY
    )


def decide_first_turn(stand_in: StandIn, state: MatchState, level: Opponent) -> Move | None:
    """Return the play, or None to roll: it is too early to double."""
    if not state.roll:
        return None
    choices = stand_in.plays(state.position, state.roll, state.score)
    return Move.of(state.turn, chosen_play(state, style_of(level), choices))


def best_play(engine: Engine, cancel: Cancel, state: MatchState) -> Move:
    move = action_for(engine, state, style_of(Level.EXPERT), cancel=cancel)
    assert isinstance(move, Move)
    return move


def resignation(state: MatchState) -> Result | None:
    """Return what to offer, if no dice can change the points and the end is far off."""
    position, score = state.position, state.score
    least = certain_loss(position)
    if least is None or CHECKERS - position.opponent[OFF] <= _FEW_CHECKERS:
        return None
    offered = points_for(least, state.cube, score)
    most = points_for(result_against(position.mover), state.cube, score)
    if isinstance(score, Score):
        most = min(most, score.away[1])
    return least if offered >= most else None
