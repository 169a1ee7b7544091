"""Asks the engine about a position, and shapes the answer as the panel's `Analysis`.

An analysis is seen by the side that must decide, which is `near` in it.
"""

from dataclasses import asdict, replace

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
from gammonry.engine.match_equity import match_winning_chance
from gammonry.rules import Cube, MatchState, Money, Phase, Play, Score, Situation, may_beaver
from gammonry.web.positions import Choice, deciders_view, state_of
from gammonry.web.view import Json, View, step_json


def analyse(
    engine: Engine, cancel: Cancel, *, situation: Situation, ply: int, played: Choice | None = None
) -> Json:
    state = state_of(situation)
    return hint(engine, cancel, state=state, view=deciders_view(state), ply=ply, played=played)


def hint(
    engine: Engine,
    cancel: Cancel,
    *,
    state: MatchState,
    view: View,
    ply: int,
    played: Choice | None = None,
) -> Json:
    """The viewer's decision if there is one, and otherwise what the position is worth to them."""
    position, cube, score, side = state.position, state.cube_in_play, state.score, state.turn
    is_deciding = state.to_act == view.near and state.phase is not Phase.ACCEPT
    situation = state.situation(bottom=view.near)
    assert situation

    choices = state.roll and engine.plays(
        position, state.roll, cube=cube, score=score, ply=ply, breadth=panel.BREADTH, cancel=cancel
    )
    if choices and is_deciding:
        return plays_json(situation, choices, ply, played)
    if choices:
        equity, chances = choices.best.equity, choices.best.chances
    else:
        if state.roll:  # nothing can move, so the turn is as good as passed
            position, cube, score = position.swapped(), cube and cube.swapped(), score.swapped()
            side = 1 - side
        decision = engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel)
        if is_deciding and (state.doubled or state.may_double):
            return cube_json(situation, decision, played)
        if state.doubled:  # the viewer's own double, not yet answered
            return cube_json(replace(situation, doubled=False), decision)
        equity, chances = decision.equity, decision.chances
    if side != view.near:
        equity, chances = -equity, chances.swapped()
        cube, score = cube and cube.swapped(), score.swapped()
    return _position_json(equity, chances, cube, score, ply)


def plays_json(
    situation: Situation, choices: Choices, ply: int, played: Choice | None = None
) -> Json:
    return _plays(situation, choices, ply, played, [{}] * len(choices))


def cube_json(situation: Situation, decision: CubeDecision, played: Choice | None = None) -> Json:
    """`decision` is the doubler's, also where the situation is the taker's."""
    return _cube(situation, decision, played, [{}] * 3)


def rollout_json(
    situation: Situation, rollout: Rollout, played: Choice | None = None, *, cubeless: bool = False
) -> Json:
    cube, score, first = None if cubeless else situation.cube, situation.score, rollout.lines[0]
    errors: list[Json] = [{"error": f"{line.standard_error:.3f}"} for line in rollout.lines]
    if situation.roll and first.play and first.play.steps:
        candidates = [
            Candidate(
                line.play,
                situation.position.after(line.play, situation.roll),
                line.equity,
                line.chances,
                0,
                match_winning_chance(line.equity, cube, score),
            )
            for line in rollout.lines
            if line.play
        ]
        told = _plays(situation, Choices(candidates), 0, played, errors)
    elif len(rollout.lines) == 2:
        beavers, taken = may_beaver(situation.cube, score), rollout.lines[1]
        decision = CubeDecision(first.equity, taken.equity, first.chances, 0, beavers=beavers)
        if decision.should_beaver:
            errors[1] = {"error": f"{2 * taken.standard_error:.3f}"}
        told = _cube(situation, decision, played, [*errors, {}])
    else:
        told = _position_json(first.equity, first.chances, cube, score, 0, errors[0])
    return told | {"rollout": {"trials": rollout.trials, "clear": rollout.is_clear}}


def _plays(
    situation: Situation, choices: Choices, ply: int, played: Choice | None, extras: list[Json]
) -> Json:
    reached = None
    if isinstance(played, Play) and situation.roll:
        reached = situation.position.after(played, situation.roll)
    told: Json = {"kind": "plays", "ply": ply}
    candidates = []
    for index, (candidate, line) in enumerate(zip(choices, panel.play_lines(choices), strict=True)):
        if candidate.position == reached:
            told["played"] = _played(line, index)
        candidates.append(
            {
                **asdict(line),
                **extras[index],
                "rank": index + 1,
                "ply": candidate.ply,
                "steps": [step_json(step) for step in candidate.play.steps],
                "chances": _chances(candidate.chances),
            }
        )
    return told | {"candidates": candidates}


def _cube(
    situation: Situation, decision: CubeDecision, played: Choice | None, extras: list[Json]
) -> Json:
    lines = panel.cube_lines(decision, situation.cube, situation.score)
    is_taker = situation.doubled
    answer = "beaver" if decision.should_beaver else "take" if decision.should_take else "drop"
    told: Json = {
        "kind": "cube",
        "ply": decision.ply,
        "doubler": "far" if is_taker else "near",
        "lines": [asdict(line) | extra for line, extra in zip(lines, extras, strict=True)],
        "verdict": panel.verdict(decision),
        "answer": answer if is_taker else None,
        "chances": _chances(decision.chances.swapped() if is_taker else decision.chances),
    }
    if isinstance(played, str):
        is_passed = played == "pass" or (played == "double" and not decision.should_take)
        index = 0 if played == "no double" else 2 if is_passed else 1
        told["played"] = _played(panel.cube_choice_line(decision, played), index)
    return told


def _position_json(
    equity: float,
    chances: Chances,
    cube: Cube | None,
    score: Score | Money,
    ply: int,
    extra: Json | None = None,
) -> Json:
    line = asdict(panel.position_line(equity, cube, score)) | (extra or {})
    return {"kind": "position", "ply": ply, "line": line, "chances": _chances(chances)}


def _played(line: panel.Line, index: int) -> Json:
    return {"index": index, "label": line.label, "gap": line.gap, "mark": line.mark}


def _chances(chances: Chances) -> Json:
    near, far = panel.player_chances(chances)
    return {"near": asdict(near), "far": asdict(far)}
