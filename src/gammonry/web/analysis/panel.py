"""Asks the engine about a position, and turns its answers into what the panel shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from gammonry.analysis import Judgement, grid
from gammonry.analysis.judge import rollout_candidates, rollout_decision
from gammonry.engine import Cancel, Chances, Choices, CubeDecision, Engine, Rollout, panel
from gammonry.live import tutor
from gammonry.rules import Cube, MatchState, Money, Phase, Position, Score, Situation
from gammonry.rules.choices import Choice, CubeChoice
from gammonry.text import format_number
from gammonry.web.analysis.models import (
    Analysis,
    AnalysisLine,
    CandidateLine,
    CubeAnalysis,
    PlayAnalysis,
    PlayedLine,
    PositionAnalysis,
    RolloutProgress,
    ScoreCell,
)
from gammonry.web.analysis.position_view import deciders_view, reached_by, state_of
from gammonry.web.core.board import Pair
from gammonry.web.core.view import View, step_json


def analyse(
    engine: Engine, cancel: Cancel, *, situation: Situation, ply: int, played: Choice | None = None
) -> Analysis:
    state = state_of(situation)
    view = deciders_view(state)
    return hint(engine, cancel, state=state, view=view, ply=ply, played=played, with_shallower=True)


def hint(
    engine: Engine,
    cancel: Cancel,
    *,
    state: MatchState,
    view: View,
    ply: int,
    played: Choice | None = None,
    with_shallower: bool = False,
) -> Analysis:
    """Analyse the viewer's decision or, if there is none, what the position is worth to them.

    A deep search rules most plays out early. They are listed only `with_shallower`.
    """
    position, cube, score, side = state.position, state.cube_in_play, state.score, state.turn
    is_deciding = state.to_act == view.near and state.phase is not Phase.ACCEPT
    situation = state.situation(bottom=view.near)
    assert situation

    reached = reached_by(situation, played)
    choices = state.roll and engine.plays(
        position,
        state.roll,
        cube=cube,
        score=score,
        ply=ply,
        breadth=panel.EVERY_PLAY if ply <= tutor.PLY else panel.BREADTH,
        including=reached,
        cancel=cancel,
    )
    if choices and is_deciding:
        listed = [each for each in choices if each.ply == ply or with_shallower]
        return _plays(Choices(listed), ply, reached)
    if choices:
        equity, chances = choices.best.equity, choices.best.chances
    else:
        if state.roll:  # Nothing can move, so the turn is as good as passed.
            position, cube, score = position.swapped(), cube and cube.swapped(), score.swapped()
            side = 1 - side
        decision = engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel)
        if is_deciding and (state.doubled or state.may_double):
            return _cube(situation, decision, played)
        if state.doubled:  # The viewer's own double awaits its answer.
            return _cube(replace(situation, doubled=False), decision)
        equity, chances = decision.equity, decision.chances
    if side != view.near:
        equity, chances = -equity, chances.swapped()
        cube, score = cube and cube.swapped(), score.swapped()
    return _position(equity, chances, cube, score, ply)


def judgement_json(judgement: Judgement, *, is_made: bool = True) -> Analysis:
    """Show a decision that has been judged already, with the choice if it was made."""
    situation, errors, ply = judgement.situation, judgement.errors, judgement.ply
    played = judgement.played if is_made else None
    analysis: Analysis
    if judgement.cube is None:
        reached = judgement.including if is_made else []
        analysis = _plays(Choices(judgement.candidates), ply, reached, errors)
    elif situation.roll or (
        judgement.played is CubeChoice.NO_DOUBLE and not judgement.cube.available
    ):
        cube, score = situation.cube_in_play, situation.score
        analysis = _position(judgement.played_equity, judgement.chances, cube, score, ply)
    else:
        analysis = _cube(situation, judgement.cube, played, errors)
    if not judgement.trials:
        return analysis
    return analysis.model_copy(update={"rollout": RolloutProgress(trials=judgement.trials)})


def rollout_json(situation: Situation, rollout: Rollout, played: Choice | None) -> Analysis:
    cube, score, first, ply = situation.cube_in_play, situation.score, rollout.lines[0], rollout.ply
    errors = [line.standard_error for line in rollout.lines]
    analysis: Analysis
    if situation.roll and first.play and first.play.steps:
        candidates = rollout_candidates(situation, rollout)
        analysis = _plays(Choices(candidates), ply, reached_by(situation, played), errors)
    elif len(rollout.lines) == 2:
        analysis = _cube(situation, rollout_decision(situation, rollout), played, errors)
    else:
        analysis = _position(first.equity, first.chances, cube, score, ply, errors)
    progress = RolloutProgress(trials=rollout.trials, clear=rollout.is_clear)
    return analysis.model_copy(update={"rollout": progress})


def cell_json(cell: grid.ScoreDecision, situation: Situation) -> ScoreCell:
    score, decision = cell.score, cell.decision
    if decision is None:
        return ScoreCell(away=score.away, crawford=score.crawford)
    lines = panel.cube_lines(decision, situation.cube, score)
    return ScoreCell(
        away=score.away,
        crawford=score.crawford,
        action=decision.action,
        verdict=panel.verdict(decision),
        equities=[f"{line.label} {line.equity}" for line in lines],
        close=any(line.gap and not line.mark for line in lines),
    )


def _plays(
    choices: Choices, ply: int, reached: list[Position], errors: Sequence[float] = ()
) -> PlayAnalysis:
    """`reached` holds where the play that was made leads, if one was made."""
    candidates, played_line = [], None
    for index, (candidate, line) in enumerate(zip(choices, panel.play_lines(choices), strict=True)):
        if candidate.position in reached:
            played_line = _played(line, index)
        candidates.append(
            CandidateLine(
                **_fields(line, errors, index),
                rank=index + 1,
                ply=candidate.ply,
                steps=[step_json(step) for step in candidate.play.steps],
                chances=_chances(candidate.chances),
            )
        )
    return PlayAnalysis(ply=ply, played=played_line, candidates=candidates)


def _cube(
    situation: Situation,
    decision: CubeDecision,
    played: Choice | None = None,
    errors: Sequence[float] = (),
) -> CubeAnalysis:
    lines = panel.cube_lines(decision, situation.cube, situation.score)
    is_taker, played_line = situation.doubled, None
    if errors and decision.should_beaver:
        errors = errors[0], 2 * errors[1]
    if isinstance(played, CubeChoice):
        is_passed = played is CubeChoice.PASS or (
            played is CubeChoice.DOUBLE and not decision.should_take
        )
        index = 0 if played is CubeChoice.NO_DOUBLE else 2 if is_passed else 1
        played_line = _played(panel.cube_choice_line(decision, str(played)), index)
    answer: Final = (
        "beaver" if decision.should_beaver else "take" if decision.should_take else "pass"
    )
    return CubeAnalysis(
        ply=decision.ply,
        played=played_line,
        doubler="far" if is_taker else "near",
        lines=[AnalysisLine(**_fields(line, errors, index)) for index, line in enumerate(lines)],
        wrong_answer=2 if decision.should_take else 1,
        verdict=panel.verdict(decision),
        answer=answer if is_taker else None,
        chances=_chances(decision.chances.swapped() if is_taker else decision.chances),
    )


def _position(
    equity: float,
    chances: Chances,
    cube: Cube | None,
    score: Score | Money,
    ply: int,
    errors: Sequence[float] = (),
) -> PositionAnalysis:
    line = AnalysisLine(**_fields(panel.position_line(equity, cube, score), errors, 0))
    return PositionAnalysis(ply=ply, line=line, chances=_chances(chances))


def _fields(line: panel.Line, errors: Sequence[float], index: int) -> dict[str, Any]:
    """Return the fields of an `AnalysisLine`, with the standard error at this index, if any."""
    error = format_number(errors[index], ".3f") if index < len(errors) else None
    return {name: getattr(line, name) for name in line.__match_args__} | {"error": error}


def _played(line: panel.Line, index: int) -> PlayedLine:
    return PlayedLine(index=index, label=line.label, gap=line.gap, mark=line.mark)


def _chances(chances: Chances) -> Pair[panel.PlayerChances]:
    near, far = panel.player_chances(chances)
    return {"near": near, "far": far}
