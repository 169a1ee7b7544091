"""The evidence on a play, as the text that the page shows."""

from collections.abc import Iterator, Sequence

from gammonry.analysis.why import PlayReasons, replies
from gammonry.analysis.why.coach import summary
from gammonry.analysis.why.counts import of_36
from gammonry.analysis.why.judge import PLY, millipoints
from gammonry.analysis.why.reasons import Line
from gammonry.analysis.why.replies import Reply
from gammonry.analysis.why.words import percent, roll_names, signed
from gammonry.engine import panel
from gammonry.formats import xgid
from gammonry.rules import Cube, Money, Roll
from gammonry.web.matches.view import Json
from gammonry.web.why.parts import change_json, summary_json, thousandths

_FULL_HEAT = 0.15  # a smaller gap than this is never drawn at full strength


def plays_json(reasons: PlayReasons) -> Json:
    lines = reasons.better, reasons.worse
    return {
        "ply": reasons.ply,
        "choices": [
            {
                "label": str(line.play),
                "equity": signed(line.outcome.equity),
                "chosen": line.is_chosen,
            }
            for line in lines
        ],
        "gap": f"{reasons.split.gap / 1000:.3f}",
        "summary": summary_json(summary(reasons)),
        "split": _split(reasons),
        "rolls": _rolls(reasons) if reasons.throws else None,
        "counts": _differing(*lines),
        "change": change_json(reasons.situation, reasons.change, reasons.worse.play)
        if reasons.is_settled
        else None,
    }


def _split(reasons: PlayReasons) -> Json:
    split = reasons.split
    parts = {
        "Wins": split.wins,
        "Gammons won": split.gammons_won,
        "Gammons lost": split.gammons_lost,
    }
    rows = [
        (label, f"{percent(part.better)} against {percent(part.worse)}", part.millipoints)
        for label, part in parts.items()
    ]
    won, lost = (abs(part.weight) / 2 for part in (split.gammons_won, split.gammons_lost))
    note = (
        f"1% of wins is worth 0.020. Here a gammon won is worth {won:.2f} of a win and a gammon "
        f"lost {lost:.2f}; backgammons are counted with them."
    )
    if not (won or lost):
        rows, note = rows[:1], "1% of wins is worth 0.020. Gammons do not count here."
    if split.cube:
        rows.append(("Cube", "the rest", split.cube))
        note += " The rest is what later doubles add to those chances, or take from them."
        score = reasons.situation.score
        if isinstance(score, Money) and score.jacoby and reasons.situation.cube == Cube():
            note += " That includes gammons which do not count, if the cube is never turned."
    widest = max(1, *(abs(gain) for *_, gain in rows))
    return {
        "rows": [
            {"label": label, "detail": detail, "figure": thousandths(gain), "bar": gain / widest}
            for label, detail, gain in rows
        ],
        "total": thousandths(split.gap),
        "note": note,
    }


def _rolls(reasons: PlayReasons) -> Json:
    found, telling = reasons.throws, reasons.telling
    widest = max(_FULL_HEAT, *(abs(throw.gap) for throw in found))
    note = (
        f"Each square is what {reasons.better.play} gains after that roll and its best reply, in "
        f"thousandths. They average {signed(replies.total(found))}"
    )
    is_deeper = reasons.ply == PLY
    note += ", one ply deeper than the gap above." if is_deeper else "."
    if is_deeper and reasons.split.gap and millipoints(replies.total(found)) < 0:
        note += " So a deeper search may prefer the other play."
    if any(
        line.outcome.answer and line.outcome.answer.should_double
        for line in (reasons.better, reasons.worse)
    ):
        note += " They assume that the opponent rolls without doubling."
    note += " The equities are yours."
    if telling:
        note += f" The ringed rolls make {replies.share(telling, found):.0%} of all that it gains."
    return {
        "headline": f"{replies.count(telling)} stand out" if telling else "none stands out",
        "note": note,
        "cells": [
            {
                "roll": str(throw.roll),
                "figure": f"{gain:+}" if gain else "0",
                "heat": throw.gap / widest,
                "ringed": throw in telling,
                "lines": [
                    _reply(reasons.better, throw.better),
                    _reply(reasons.worse, throw.worse),
                ],
            }
            for throw in sorted(found, key=lambda throw: -throw.gap)
            for gain in [millipoints(throw.better.equity) - millipoints(throw.worse.equity)]
        ],
    }


def _reply(line: Line, reply: Reply) -> Json:
    return {
        "title": f"After {line.play}",
        "text": str(reply.play) or "Cannot move",
        "figure": signed(reply.equity),
        "id": xgid(reply.situation),
    }


def _differing(better: Line, worse: Line) -> list[Json]:
    is_race = better.after.position.is_race and worse.after.position.is_race
    both = (_counts(line, is_race=is_race) for line in (better, worse))
    return [
        {
            "label": label,
            "cells": [{"figure": figure, "detail": detail} for figure, detail in (ours, theirs)],
        }
        for (label, ours), (_, theirs) in zip(*both, strict=True)
        if ours != theirs
    ]


def _counts(line: Line, *, is_race: bool) -> Iterator[tuple[str, tuple[str, str]]]:
    def rolls(found: Sequence[Roll]) -> tuple[str, str]:
        return str(of_36(found)), ", ".join(roll_names(found))

    def points(found: Sequence[int]) -> tuple[str, str]:
        return str(len(found)), f"on {', '.join(map(str, found))}" if found else ""

    counts, answer = line.counts, line.outcome.answer
    yield "Checkers hit", points(counts.hit)
    yield "Shots left", rolls(counts.shots)
    yield "Rolls that hit a back blot", rolls(counts.attacks)
    yield "Blots", points(counts.blots)
    yield "Points made", points(counts.made)
    yield "Points given up", points(counts.given_up)
    yield "Home points", points(counts.board)
    yield "Prime", points(counts.prime)
    yield "Rolls that cannot move", rolls(counts.stuck)
    yield "Checkers back", (str(counts.back), "")
    yield "Checkers outside", (str(counts.outside) if is_race else "", "")
    yield "Pips to come home", (str(counts.homeward) if is_race else "", "")
    yield "Gaps", points(counts.gaps)
    yield "Checkers on 1 and 2", (str(counts.buried), "")
    yield "Checkers off", (str(counts.off), "")
    yield "Race", (f"{counts.pips[0]} to {counts.pips[1]}", "")
    if answer and answer.should_double:
        yield "Opponent's cube", (panel.verdict(answer), "")
    else:
        yield "Opponent's cube", ("No double", "")
