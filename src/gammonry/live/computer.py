"""What the computer does when it must act. It never sees the dice to come."""

from gammonry.engine import Cancel, Engine
from gammonry.engine.levels import Level, choose_play, judge_cube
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
from gammonry.rules.actions import (
    Accept,
    Action,
    Beaver,
    Decline,
    Double,
    Drop,
    Move,
    Resign,
    Take,
)

_FEW_CHECKERS = 4  # with no more than this left, bearing off is as quick as answering an offer


def decide(
    engine: Engine, cancel: Cancel, state: MatchState, *, level: Level, may_resign: bool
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
    if state.phase is Phase.PLAY:
        return play(engine, cancel, state, level=level)
    if state.phase is Phase.TAKE and state.terms.variant.one_double:
        return Take(me)
    if state.phase is Phase.ROLL and may_resign and (result := resignation(state)):
        return Resign(me, result)
    if state.phase is Phase.ROLL and not state.may_double:
        return None
    decision = judge_cube(
        engine, level, state.position, cube=state.cube, score=state.score, cancel=cancel
    )
    if state.phase is Phase.ROLL:
        return Double(me) if decision.should_double else None
    if state.may_beaver and decision.should_beaver:
        return Beaver(me)
    return Take(me) if decision.should_take else Drop(me)


def play(engine: Engine, cancel: Cancel, state: MatchState, *, level: Level) -> Move:
    assert state.roll
    chosen = choose_play(
        engine,
        level,
        state.position,
        state.roll,
        cube=state.cube_in_play,
        score=state.score,
        cancel=cancel,
    )
    return Move.of(state.turn, chosen)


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
