"""Asks the engine about the table as it stands, and shapes the answer as the protocol's `Hint`."""

from dataclasses import asdict

from gammonry.engine import Cancel, Chances, Choices, CubeDecision, Engine, panel
from gammonry.rules import MatchState, Phase
from gammonry.rules.actions import Player
from gammonry.web.view import Json, View, step_json


def hint(engine: Engine, cancel: Cancel, *, state: MatchState, view: View, ply: int) -> Json:
    """The viewer's decision if there is one, and otherwise what the position is worth to them."""
    position, cube, score, side = state.position, state.cube_in_play, state.score, state.turn
    is_deciding = state.to_act == view.near and state.phase is not Phase.ACCEPT

    choices = state.roll and engine.plays(
        position, state.roll, cube=cube, score=score, ply=ply, breadth=panel.BREADTH, cancel=cancel
    )
    if choices and is_deciding:
        return {"kind": "plays", "ply": ply, "candidates": _candidates(choices, view)}
    if choices:
        equity, chances = choices.best.equity, choices.best.chances
    else:
        if state.roll:  # nothing can move, so the turn is as good as passed
            position, cube, score, side = (
                position.swapped(),
                cube and cube.swapped(),
                score.swapped(),
                1 - side,
            )
        decision = engine.cube(position, cube=cube, score=score, ply=ply, cancel=cancel)
        if state.doubled or (is_deciding and state.may_double):
            return {
                "kind": "cube",
                "ply": ply,
                "doubler": view.side(side),
                "lines": [asdict(line) for line in panel.cube_lines(decision, state.cube, score)],
                "verdict": panel.verdict(decision),
                "answer": _answer(decision, state) if state.doubled and is_deciding else None,
                "chances": _chances(decision.chances, view, side),
            }
        equity, chances = decision.equity, decision.chances
    if side != view.near:
        equity, cube, score = -equity, cube and cube.swapped(), score.swapped()
    line = asdict(panel.position_line(equity, cube, score))
    return {"kind": "position", "ply": ply, "line": line, "chances": _chances(chances, view, side)}


def _answer(decision: CubeDecision, state: MatchState) -> str:
    if decision.should_beaver and state.may_beaver:
        return "beaver"
    return "take" if decision.should_take else "drop"


def _candidates(choices: Choices, view: View) -> list[Json]:
    return [
        {
            **asdict(line),
            "rank": rank,
            "ply": candidate.ply,
            "steps": [step_json(step) for step in candidate.play.steps],
            "chances": _chances(candidate.chances, view, view.near),
        }
        for rank, (candidate, line) in enumerate(
            zip(choices, panel.play_lines(choices), strict=True), 1
        )
    ]


def _chances(chances: Chances, view: View, whose: Player) -> dict[str, Json]:
    theirs, others = panel.player_chances(chances)
    return view.pair(whose, asdict(theirs), asdict(others))
