"""A judged decision as JSON. Its situation is left out, since the match's actions give it.

These keys are in users' databases: add to them, and never change one.
"""

import json
from typing import Any

from gammonry.analysis import Choice, CubeChoice, Decision, Judgement
from gammonry.engine import Candidate, Chances, CubeDecision
from gammonry.rules import Event, Play, play_unchecked
from gammonry.rules.actions import Move
from gammonry.rules.match_equity import match_winning_chance

_PLAYS_KEPT = 8  # and the one that was made
_EQUITY_DIGITS = 9  # so many that a loss reads back as the same millipoints
_CHANCE_DIGITS = 5


def write_decision(decision: Decision) -> str:
    judgement = decision.judgement
    fields: dict[str, object] = {"chance": round(decision.chance, _CHANCE_DIGITS)}
    if isinstance(judgement.played, CubeChoice):
        fields["played"] = judgement.played.value
    if cube := judgement.cube:
        equities = [round(each, _EQUITY_DIGITS) for each in (cube.no_double, cube.double_take)]
        fields["cube"] = *equities, _short(cube.chances), cube.ply, cube.available, cube.beavers
    else:
        made = [each.play == judgement.played for each in judgement.candidates].index(True)
        kept = [c for n, c in enumerate(judgement.candidates) if n < _PLAYS_KEPT or n == made]
        fields["played"] = min(made, len(kept) - 1)
        fields["plays"] = [
            (
                [point for step in each.play.steps for point in (step.start, step.end)],
                round(each.equity, _EQUITY_DIGITS),
                _short(each.chances),
                each.ply,
            )
            for each in kept
        ]
    rare = {
        "errors": _short(judgement.errors),
        "trivial": judgement.trivial,
        "retried": decision.retried,
    }
    fields |= {key: value for key, value in rare.items() if value}
    return json.dumps(fields, separators=(",", ":"))


def read_decision(text: str, trials: int, event: Event) -> Decision:
    """Raises `KeyError`, `TypeError` or `ValueError` for what `write_decision` did not write."""
    fields: dict[str, Any] = json.loads(text)
    action, state = event.action, event.before
    situation = state.situation(bottom=action.by)
    if situation is None:
        raise ValueError(f"action {event.seq} is no decision")
    candidates, cube = [], None
    for points, equity, chances, ply in fields.get("plays", ()):
        play, after = play_unchecked(state.position, zip(points[::2], points[1::2], strict=True))
        mwc = match_winning_chance(equity, state.cube_in_play, situation.score)
        candidates.append(Candidate(play, after, equity, Chances(*chances), ply, mwc))
    played: Choice
    if candidates:
        played = candidates[fields["played"]].play
    else:
        stay, take, chances, *rest = fields["cube"]
        cube = CubeDecision(stay, take, Chances(*chances), *rest)
        played = CubeChoice(fields["played"]) if "played" in fields else Play()
    judgement = Judgement(
        situation,
        played,
        tuple(candidates),
        cube,
        trials,
        tuple(fields.get("errors", ())),
        cubeless=not state.cube_in_play,
        trivial=fields.get("trivial", False),
    )
    retried = fields.get("retried", False)
    automatic = isinstance(action, Move) and action.automatic and not retried
    return Decision(
        event.seq, state.game, action.by, judgement, fields["chance"], automatic, retried
    )


def _short(figures: tuple[float, ...]) -> list[float]:
    return [round(each, _CHANCE_DIGITS) for each in figures]
