"""The evidence on a cube decision, as the text that the page shows."""

from collections.abc import Iterator

from gammonry.analysis import CubeChoice
from gammonry.analysis.why import CubeReasons
from gammonry.analysis.why.cube import SEQUENCES, MarketRoll, losers
from gammonry.analysis.why.cube_facts import cube_facts
from gammonry.analysis.why.words import choice_label, percent, roll_names
from gammonry.engine import panel
from gammonry.formats import xgid
from gammonry.rules import Score, Situation
from gammonry.text import Message, format_number, gettext
from gammonry.web.matches.view import Json
from gammonry.web.why.evidence import change_json, play_text, summary_json

_WHEN_RIGHT = {
    CubeChoice.NO_DOUBLE: Message("When is waiting right?"),
    CubeChoice.DOUBLE: Message("When is doubling right?"),
    CubeChoice.TAKE: Message("When is taking right?"),
    CubeChoice.PASS: Message("When is passing right?"),
}


def cube_json(reasons: CubeReasons) -> Json:
    comparison, options = reasons.comparison, reasons.options
    change = change_json(str(_WHEN_RIGHT[comparison.second]), reasons.situation, reasons.change)
    return {
        "ply": reasons.ply,
        "choices": [
            {
                "label": choice_label(reasons.name_of(choice)),
                "equity": panel.signed(equity),
                "chosen": choice is reasons.chosen,
            }
            for choice, equity in options.items()
        ],
        "gap": f"{reasons.gap / 1000:.3f}",
        "summary": summary_json(cube_facts(reasons)),
        "take": _take(reasons),
        "market": _market(reasons) if reasons.market else None,
        "equities": _equities(reasons),
        # No change is sought that makes a beaver right or wrong.
        "change": change
        if reasons.is_settled and reasons.gap and comparison.second in options
        else None,
    }


def _take(reasons: CubeReasons) -> Json:
    point, chances = reasons.take_point, reasons.decision.chances
    is_taker = reasons.comparison.is_answer
    is_match = isinstance(reasons.situation.score, Score)
    shares = {"doubler": percent(chances.win_gammon), "taker": percent(chances.lose_gammon)}
    if is_taker:
        gammons = gettext("%(doubler)s for the opponent, %(taker)s for you", **shares)
    else:
        gammons = gettext("%(doubler)s for you, %(taker)s for the opponent", **shares)
    _, by_gammons, by_cube = (f"{step / 10:+.1f}%" for step in point.steps)
    start = gettext("At this score") if is_match else gettext("For money")
    rows = (
        (start, gettext("with no gammons and no redouble"), percent(point.plain)),
        (gettext("Gammons"), gammons, by_gammons),
        (gettext("Owning the cube"), gettext("the rest"), by_cube),
    )
    return {
        "title": gettext("Your take point") if is_taker else gettext("The opponent's take point"),
        "wins": {"share": point.wins, "figure": percent(point.wins)},
        "needed": {"share": point.needed, "figure": percent(point.needed)},
        "rows": [
            {"label": label, "detail": detail, "figure": figure} for label, detail, figure in rows
        ],
        "note": gettext(
            "The winning chances at which a take and a pass are worth the same, if gammons "
            "keep their share of each side's wins."
        ),
    }


def _market(reasons: CubeReasons) -> Json:
    lost = losers(reasons.market)
    return {
        "title": gettext("Market losers")
        if reasons.decision.should_take
        else gettext("Still a pass next turn"),
        "headline": gettext(
            "%(part)s of %(whole)s", part=format_number(lost), whole=format_number(SEQUENCES)
        ),
        "note": gettext(
            "Each square is one of your rolls if you wait, and counts the opponent's 36 "
            "replies after which a double would be passed, or the game is already won. These are "
            "judged at 1-ply, and the closest at 2-ply."
        ),
        "cells": [
            {
                "roll": str(each.roll),
                "figure": str(each.losers),
                "heat": each.losers / 36,
                "ringed": False,
                "lines": list(_sequences(each)),
            }
            for each in sorted(reasons.market, key=lambda each: -each.losers)
        ],
    }


def _sequences(first: MarketRoll) -> Iterator[Json]:
    def line(title: str, text: str, figure: str = "", at: Situation | None = None) -> Json:
        return {"title": title, "text": text, "figure": figure, "id": xgid(at) if at else ""}

    yield line(gettext("Your play"), play_text(first.play), at=first.situation)
    lost = [each for each in first.sequences if each.loses_market]
    if not lost:
        return
    worst = max(lost, key=lambda each: each.taken)
    if worst.then is None:
        yield line(gettext("Then"), gettext("The game is won"))
        return
    yield line(gettext("A pass after"), ", ".join(roll_names(each.roll for each in lost)))
    title = gettext("The biggest, after %(roll)s, and its equity if taken", roll=worst.roll)
    yield line(title, play_text(worst.play), panel.signed(worst.taken), worst.then)


def _equities(reasons: CubeReasons) -> Json:
    situation = reasons.situation
    lines = panel.cube_lines(reasons.decision, situation.cube, situation.score)
    return {
        "headline": panel.verdict(reasons.decision),
        "rows": [
            {
                "label": line.label,
                "detail": gettext("%(share)s of the match", share=line.mwc) if line.mwc else "",
                "figure": line.equity,
            }
            for line in lines
        ],
        "note": gettext("These equities are the opponent's, who doubled.")
        if reasons.comparison.is_answer
        else gettext("These equities are yours."),
        "id": xgid(situation),
    }
