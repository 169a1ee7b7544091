"""What the computer does when it must act. It sees the table, and never the dice to come."""

from gammonry.engine import Cancel, CubeDecision, Engine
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

PLY = 2
_FEW_CHECKERS = 4  # with no more than this left, bearing off is as quick as answering an offer


def decide(engine: Engine, cancel: Cancel, state: MatchState, *, may_resign: bool) -> Action | None:
    """The action for the side that must act, or None to roll."""
    me = state.to_act
    assert me is not None
    if offer := state.resignation:
        accepts = engine.accepts_resignation(
            state.position,
            int(offer.result),
            resigner_on_roll=offer.by == state.turn,
            roll=state.roll,
            cube=state.cube,
            score=state.score,
        )
        return Accept(me) if accepts else Decline(me)
    if state.roll:
        choices = engine.plays(
            state.position, state.roll, cube=state.cube, score=state.score, ply=PLY, cancel=cancel
        )
        steps = choices.best.play.steps if choices else ()
        return Move(me, tuple((step.start, step.end) for step in steps))
    if state.phase is Phase.TAKE:
        decision = _cube_decision(engine, cancel, state)
        if state.may_beaver and decision.should_beaver:
            return Beaver(me)
        return Take(me) if decision.should_take else Drop(me)
    if may_resign and (result := resignation(state)):
        return Resign(me, result)
    if state.may_double and _cube_decision(engine, cancel, state).should_double:
        return Double(me)
    return None


def resignation(state: MatchState) -> Result | None:
    """What the side on roll should offer, if no dice can change the points and the end is far."""
    position, score = state.position, state.score
    least = certain_loss(position)
    if least is None or CHECKERS - position.opponent[OFF] <= _FEW_CHECKERS:
        return None
    offered = points_for(least, state.cube, score)
    most = points_for(result_against(position.mover), state.cube, score)
    if isinstance(score, Score):
        most = min(most, score.away[1])
    return least if offered >= most else None


def _cube_decision(engine: Engine, cancel: Cancel, state: MatchState) -> CubeDecision:
    return engine.cube(state.position, cube=state.cube, score=state.score, ply=PLY, cancel=cancel)
