"""Asks the engine about a position, and shapes the answer as the panel's `Analysis`.

An analysis is seen by the side that must decide, which is `near` in it.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace

from gammonry.analysis import Choice, CubeChoice, Judgement
from gammonry.engine import (
    Cancel,
    Candidate,
    Chances,
    Choices,
    CubeDecision,
    Engine,
    Rollout,
    panel,
)
from gammonry.live import tutor
from gammonry.rules import Cube, MatchState, Money, Phase, Score, Situation, may_beaver
from gammonry.rules.match_equity import match_winning_chance
from gammonry.web.analysis.position_view import deciders_view, reached_by, state_of
from gammonry.web.core.view import View, step_json
from gammonry.web.matches.view import Json


def analyse(
    engine: Engine, cancel: Cancel, *, situation: Situation, ply: int, played: Choice | None = None
) -> Json:
    state = state_of(situation)
    return hint(
        engine,
        cancel,
        state=state,
        view=deciders_view(state),
        ply=ply,
        played=played,
        with_shallower=True,
    )


def hint(
    engine: Engine,
    cancel: Cancel,
    *,
    state: MatchState,
    view: View,
    ply: int,
    played: Choice | None = None,
    with_shallower: bool = False,
) -> Json:
    """The viewer's decision if there is one, and otherwise what the position is worth to them.

    A deep search rules most plays out early. They are listed only `with_shallower`.
    """
    position, cube, score, side = state.position, state.cube_in_play, state.score, state.turn
    is_deciding = state.to_act == view.near and state.phase is not Phase.ACCEPT
    situation = state.situation(bottom=view.near)
    assert situation

    choices = state.roll and engine.plays(
        position,
        state.roll,
        cube=cube,
        score=score,
        ply=ply,
        breadth=panel.EVERY_PLAY if ply <= tutor.PLY else panel.BREADTH,
        including=reached_by(situation, played),
        cancel=cancel,
    )
    if choices and is_deciding:
        listed = [each for each in choices if each.ply == ply or with_shallower]
        return _plays(situation, Choices(listed), ply, played)
    if choices:
        equity, chances = choices.best.equity, choices.best.chances
    else:
        if state.roll:  # nothing can move, so the turn is as good as passed
            position, cube, score = position.swapped(), cube and cube.swapped(), score.swapped()
            side = 1 - side
        decision = engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel)
        if is_deciding and (state.doubled or state.may_double):
            return _cube(situation, decision, played)
        if state.doubled:  # the viewer's own double, not yet answered
            return _cube(replace(situation, doubled=False), decision)
        equity, chances = decision.equity, decision.chances
    if side != view.near:
        equity, chances = -equity, chances.swapped()
        cube, score = cube and cube.swapped(), score.swapped()
    return _position(equity, chances, cube, score, ply)


def judgement_json(judgement: Judgement, *, is_made: bool = True) -> Json:
    """A decision that has been judged already, with the choice if it was made."""
    situation, played, errors = judgement.situation, judgement.played, judgement.errors
    if judgement.cube is None:
        told = _plays(situation, Choices(judgement.candidates), judgement.ply, played, errors)
    elif situation.roll or (played is CubeChoice.NO_DOUBLE and not judgement.cube.available):
        cube, score = situation.cube_in_play, situation.score
        told = _position(judgement.played_equity, judgement.chances, cube, score, judgement.ply)
    else:
        told = _cube(situation, judgement.cube, played, errors)
    if not is_made:
        told.pop("played", None)
    return told | ({"rollout": {"trials": judgement.trials}} if judgement.trials else {})


def rollout_json(
    situation: Situation,
    rollout: Rollout,
    played: Choice | None = None,
    *,
    ply: int = 0,
) -> Json:
    cube, score, first = situation.cube_in_play, situation.score, rollout.lines[0]
    errors = [line.standard_error for line in rollout.lines]
    if situation.roll and first.play and first.play.steps:
        candidates = [
            Candidate(
                line.play,
                situation.position.after(line.play, situation.roll),
                line.equity,
                line.chances,
                ply,
                match_winning_chance(line.equity, cube, score),
            )
            for line in rollout.lines
            if line.play
        ]
        told = _plays(situation, Choices(candidates), ply, played, errors)
    elif len(rollout.lines) == 2:
        beavers, taken = may_beaver(situation.cube, score), rollout.lines[1]
        decision = CubeDecision(first.equity, taken.equity, first.chances, ply, beavers=beavers)
        told = _cube(situation, decision, played, errors)
    else:
        told = _position(first.equity, first.chances, cube, score, ply, errors)
    return told | {"rollout": {"trials": rollout.trials, "clear": rollout.is_clear}}


def _plays(
    situation: Situation,
    choices: Choices,
    ply: int,
    played: Choice | None = None,
    errors: Sequence[float] = (),
) -> Json:
    reached = reached_by(situation, played)
    told: Json = {"kind": "plays", "ply": ply}
    candidates = []
    for index, (candidate, line) in enumerate(zip(choices, panel.play_lines(choices), strict=True)):
        if candidate.position in reached:
            told["played"] = _played(line, index)
        candidates.append(
            {
                **_line(line, errors[index : index + 1]),
                "rank": index + 1,
                "ply": candidate.ply,
                "steps": [step_json(step) for step in candidate.play.steps],
                "chances": _chances(candidate.chances),
            }
        )
    return told | {"candidates": candidates}


def _cube(
    situation: Situation,
    decision: CubeDecision,
    played: Choice | None = None,
    errors: Sequence[float] = (),
) -> Json:
    lines = panel.cube_lines(decision, situation.cube, situation.score)
    is_taker = situation.doubled
    if errors and decision.should_beaver:
        errors = errors[0], 2 * errors[1]
    answer = "beaver" if decision.should_beaver else "take" if decision.should_take else "pass"
    told: Json = {
        "kind": "cube",
        "ply": decision.ply,
        "doubler": "far" if is_taker else "near",
        "lines": [_line(line, errors[index : index + 1]) for index, line in enumerate(lines)],
        "wrong_answer": 2 if decision.should_take else 1,
        "verdict": panel.verdict(decision),
        "answer": answer if is_taker else None,
        "chances": _chances(decision.chances.swapped() if is_taker else decision.chances),
    }
    if isinstance(played, CubeChoice):
        is_passed = played is CubeChoice.PASS or (
            played is CubeChoice.DOUBLE and not decision.should_take
        )
        index = 0 if played is CubeChoice.NO_DOUBLE else 2 if is_passed else 1
        told["played"] = _played(panel.cube_choice_line(decision, str(played)), index)
    return told


def _position(
    equity: float,
    chances: Chances,
    cube: Cube | None,
    score: Score | Money,
    ply: int,
    errors: Sequence[float] = (),
) -> Json:
    line = _line(panel.position_line(equity, cube, score), errors)
    return {"kind": "position", "ply": ply, "line": line, "chances": _chances(chances)}


def _line(line: panel.Line, errors: Sequence[float]) -> Json:
    """With its standard error, if there is one."""
    return asdict(line) | ({"error": f"{errors[0]:.3f}"} if errors else {})


def _played(line: panel.Line, index: int) -> Json:
    return {"index": index, "label": line.label, "gap": line.gap, "mark": line.mark}


def _chances(chances: Chances) -> Json:
    near, far = panel.player_chances(chances)
    return {"near": asdict(near), "far": asdict(far)}
