"""The evidence on a cube decision, as the text that the page shows."""

from gammonry.analysis.why import CubeReasons
from gammonry.analysis.why.cube import SEQUENCES, Opening, losers
from gammonry.analysis.why.cube_coach import summary
from gammonry.analysis.why.words import percent, roll_names, signed
from gammonry.engine import panel
from gammonry.formats import xgid
from gammonry.rules import CubeOwner, Score
from gammonry.web.matches.view import Json
from gammonry.web.why.parts import change_json, summary_json

_NOUNS = {"no double": "waiting", "double": "doubling", "take": "taking", "pass": "passing"}


def cube_json(reasons: CubeReasons) -> Json:
    contest, options = reasons.contest, reasons.options
    is_owned = reasons.situation.cube.owner is CubeOwner.MOVER
    change = change_json(
        reasons.situation, reasons.change, _NOUNS[contest.second], for_mover=not contest.is_answer
    )
    return {
        "ply": reasons.ply,
        "choices": [
            {
                "label": (word.replace("double", "redouble") if is_owned else word).capitalize(),
                "equity": signed(equity),
                "chosen": word == reasons.chosen,
            }
            for word, equity in options.items()
        ],
        "gap": f"{reasons.gap / 1000:.3f}",
        "summary": summary_json(summary(reasons)),
        "take": _take(reasons),
        "market": _market(reasons) if reasons.market else None,
        "equities": _equities(reasons),
        # No change is sought that makes a beaver right or wrong.
        "change": change
        if reasons.is_settled and reasons.gap and contest.second in options
        else None,
    }


def _take(reasons: CubeReasons) -> Json:
    point, chances = reasons.take_point, reasons.decision.chances
    is_taker = reasons.contest.is_answer
    doubler, taker = ("the opponent", "you") if is_taker else ("you", "the opponent")

    _, by_gammons, by_cube = (f"{step / 10:+.1f}%" for step in point.steps)
    start = "At this score" if isinstance(reasons.situation.score, Score) else "For money"
    gammons = (
        f"{percent(chances.win_gammon)} for {doubler}, {percent(chances.lose_gammon)} for {taker}"
    )
    rows = (
        (start, "with no gammons and no redouble", percent(point.plain)),
        ("Gammons", gammons, by_gammons),
        ("Owning the cube", "the rest", by_cube),
    )
    return {
        "title": "Your take point" if is_taker else "The opponent's take point",
        "wins": {"share": point.wins, "figure": percent(point.wins)},
        "needed": {"share": point.needed, "figure": percent(point.needed)},
        "rows": [
            {"label": label, "detail": detail, "figure": figure} for label, detail, figure in rows
        ],
        "note": "The winning chances at which a take and a pass are worth the same, if gammons "
        "keep their share of each side's wins.",
    }


def _market(reasons: CubeReasons) -> Json:
    lost = losers(reasons.market)
    return {
        "title": "Market losers" if reasons.decision.should_take else "Still a pass next turn",
        "headline": f"{lost:,} of {SEQUENCES:,}",
        "note": "Each square is one of your rolls if you wait, and counts the opponent's 36 "
        "replies after which a double would be passed, or the game is already won. These are "
        "judged at 1-ply, and the closest at 2-ply.",
        "cells": [
            {
                "roll": str(each.roll),
                "figure": str(each.losers),
                "heat": each.losers / 36,
                "ringed": False,
                "lines": _sequences(each),
            }
            for each in sorted(reasons.market, key=lambda each: -each.losers)
        ],
    }


def _sequences(opening: Opening) -> list[Json]:
    play = str(opening.play) or "Cannot move"
    lines: list[Json] = [
        {"title": "Your play", "text": play, "figure": "", "id": xgid(opening.situation)}
    ]
    lost = [each for each in opening.exchanges if each.loses_market]
    if not lost:
        return lines
    worst = max(lost, key=lambda each: each.taken)
    names = ", ".join(roll_names(each.roll for each in lost))
    if worst.then is None:
        return [*lines, {"title": "Then", "text": "The game is won", "figure": "", "id": ""}]
    return [
        *lines,
        {"title": "A pass after", "text": names, "figure": "", "id": ""},
        {
            "title": f"The biggest, after {worst.roll}, and its equity if taken",
            "text": str(worst.play) or "Cannot move",
            "figure": signed(worst.taken),
            "id": xgid(worst.then),
        },
    ]


def _equities(reasons: CubeReasons) -> Json:
    situation = reasons.situation
    lines = panel.cube_lines(reasons.decision, situation.cube, situation.score)
    whose = "the opponent's, who doubled" if reasons.contest.is_answer else "yours"
    return {
        "headline": panel.verdict(reasons.decision),
        "rows": [
            {
                "label": line.label,
                "detail": f"{line.mwc} of the match" if line.mwc else "",
                "figure": line.equity,
            }
            for line in lines
        ],
        "note": f"These equities are {whose}.",
        "id": xgid(situation),
    }
