"""A judged decision as JSON. Its situation is left out, since the match's actions give it.

These keys are in users' databases: add to them, and never change one.
"""

import json
from typing import Any

from gammonry.analysis import Decision, Judgement
from gammonry.engine import Candidate, Chances, CubeDecision
from gammonry.engine.depths import stored_depth
from gammonry.rules import WHITE, Event, MatchState, Play, Situation, play_unchecked
from gammonry.rules.actions import Move
from gammonry.rules.choices import Choice, CubeChoice
from gammonry.rules.match_equity import match_winning_chance

_PLAYS_KEPT = 8  # The play that was made is kept as well.
_EQUITY_DIGITS = 9  # With these, a loss reads back as the same millipoints.
_CHANCE_DIGITS = 5


def write_decision(decision: Decision) -> str:
    judgement = decision.judgement
    fields: dict[str, object] = {"chance": round(decision.chance, _CHANCE_DIGITS)}
    if isinstance(judgement.played, CubeChoice):
        fields["played"] = judgement.played.value
    if cube := judgement.cube:
        fields["cube"] = write_cube(cube)
    else:
        made = [each.play == judgement.played for each in judgement.candidates].index(True)
        kept = [c for n, c in enumerate(judgement.candidates) if n < _PLAYS_KEPT or n == made]
        fields["played"] = min(made, len(kept) - 1)
        fields["plays"] = [write_play(each) for each in kept]
    rare = {
        "errors": _short(judgement.errors),
        "trivial": judgement.trivial,
        "retried": decision.retried,
        "truncate": judgement.truncate,
    }
    fields |= {key: value for key, value in rare.items() if value}
    return json.dumps(fields, separators=(",", ":"))


def read_decision(text: str, trials: int, event: Event) -> Decision:
    """Raise `KeyError`, `TypeError` or `ValueError` for what `write_decision` did not write."""
    fields: dict[str, Any] = json.loads(text)
    action, state = event.action, event.before
    retried = fields.get("retried", False)
    automatic = isinstance(action, Move) and action.automatic and not retried
    judgement = read_judgement(fields, trials, state)
    return Decision(
        event.seq, state.game, action.by, judgement, fields["chance"], automatic, retried
    )


def read_judgement(fields: dict[str, Any], trials: int, state: MatchState) -> Judgement:
    situation = state.situation(bottom=state.to_act or WHITE)
    if situation is None:
        raise ValueError("there is no decision between games")
    cube = None
    candidates = [read_play(each, situation) for each in fields.get("plays", ())]
    played: Choice
    if candidates:
        played = candidates[fields["played"]].play
    else:
        cube = read_cube(fields["cube"])
        played = CubeChoice(fields["played"]) if "played" in fields else Play()
    return Judgement(
        situation,
        played,
        tuple(candidates),
        cube,
        trials,
        tuple(fields.get("errors", ())),
        trivial=fields.get("trivial", False),
        truncate=fields.get("truncate"),
    )


def write_play(candidate: Candidate) -> list[Any]:
    points = [point for step in candidate.play.steps for point in (step.start, step.end)]
    return [
        points,
        round(candidate.equity, _EQUITY_DIGITS),
        _short(candidate.chances),
        candidate.ply,
    ]


def read_play(written: list[Any], situation: Situation) -> Candidate:
    points, equity, chances, ply = written
    play, after = play_unchecked(situation.position, zip(points[::2], points[1::2], strict=True))
    mwc = match_winning_chance(equity, situation.cube_in_play, situation.score)
    return Candidate(play, after, equity, Chances(*chances), stored_depth(ply), mwc)


def write_cube(cube: CubeDecision) -> list[Any]:
    equities = [round(each, _EQUITY_DIGITS) for each in (cube.no_double, cube.double_take)]
    return [*equities, _short(cube.chances), cube.ply, cube.available, cube.beavers]


def read_cube(written: list[Any]) -> CubeDecision:
    stay, take, chances, ply, *rest = written
    return CubeDecision(stay, take, Chances(*chances), stored_depth(ply), *rest)


def _short(figures: tuple[float, ...]) -> list[float]:
    return [round(each, _CHANCE_DIGITS) for each in figures]
