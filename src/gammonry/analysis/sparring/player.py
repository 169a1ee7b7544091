"""The choices of a player with a given style. One position always gets the same answer."""

import random

from gammonry.analysis.passes import FIRST_PLY
from gammonry.analysis.phases import phase_of
from gammonry.analysis.sparring.calibration import cube_blur, play_blur
from gammonry.analysis.sparring.errors import (
    NOTICED,
    CubeFacts,
    double_chance,
    play_chances,
    take_chance,
)
from gammonry.analysis.sparring.style import Style
from gammonry.engine import Cancel, Choices, Engine
from gammonry.rules import MatchState, Phase, Play, Score
from gammonry.rules.actions import Action, Beaver, Double, Drop, Move, Take

_BREADTH = 3  # A small error is one of the first few plays, so they need the full depth.


def action_for(
    engine: Engine,
    state: MatchState,
    style: Style,
    *,
    ply: int = FIRST_PLY,
    cancel: Cancel | None = None,
) -> Action | None:
    """Return the play or cube action of the side that must act, or None to roll.

    The style's PR is what a review to the same `ply` measures.
    """
    me = state.to_act
    assert me is not None
    if state.phase is Phase.PLAY:
        choices = plays_seen(engine, state, style, ply=ply, cancel=cancel)
        return Move.of(me, chosen_play(state, style, choices))
    if state.phase is Phase.TAKE and state.terms.variant.one_double:
        return Take(me)
    if state.phase is Phase.ROLL and not state.may_double:
        return None
    cube = engine.cube(state.position, cube=state.cube, score=state.score, ply=ply, cancel=cancel)
    doubles, takes = cube.should_double, cube.should_take
    if style.pr:
        facts, blur, draw = CubeFacts.of([cube]), cube_blur(style), _chance(state, style).random()
        takes = draw < take_chance(facts, blur, style.taking).item()
        if not is_routine_double(state):
            doubles = draw < double_chance(facts, blur, style.doubling).item()
    if state.phase is Phase.ROLL:
        return Double(me) if doubles else None
    if state.may_beaver and cube.should_beaver:
        return Beaver(me)
    return Take(me) if takes else Drop(me)


def plays_seen(
    engine: Engine, state: MatchState, style: Style, *, ply: int, cancel: Cancel | None = None
) -> Choices:
    assert state.roll
    return engine.plays(
        state.position,
        state.roll,
        cube=state.cube_in_play,
        score=state.score,
        ply=ply,
        breadth=_BREADTH if style.pr else 1,
        cancel=cancel,
    )


def is_routine_double(state: MatchState) -> bool:
    """After the Crawford game the trailer doubles by rule, and not by judgement."""
    return isinstance(state.score, Score) and state.score.away[1] == 1


def chosen_play(state: MatchState, style: Style, choices: Choices) -> Play:
    if not choices:
        return Play()
    if not style.pr or len(choices) == 1:
        return choices.best.play
    plays, phase = choices[:NOTICED], phase_of(state.position)
    chances = play_chances(state.position, phase, plays, play_blur(style, phase, state.terms))
    return _chance(state, style).choices(plays, chances.tolist())[0].play


def _chance(state: MatchState, style: Style) -> random.Random:
    """An undo, a reload or a restart must not buy another answer."""
    seen = state.position, state.roll, state.doubled, state.points, state.game, style.pr
    return random.Random(repr(seen))
