"""A review as rows: for a data frame, and for a notebook."""

from collections.abc import Iterator
from typing import TypedDict

from gammonry.analysis.findings import Decision, Review, Tally
from gammonry.analysis.judge import choice_text
from gammonry.analysis.phases import phase_of
from gammonry.draw.html_table import html_table
from gammonry.draw.picture import notebook_picture
from gammonry.rules import Play
from gammonry.text import gettext

_COSTLIEST = 10


class Record(TypedDict):
    """One decision. A column has one plain type and no gaps, so that a data frame infers it."""

    game: int
    player: int
    name: str
    kind: str
    phase: str
    xgid: str
    roll: str
    played: str
    best: str
    equity: float
    loss: float
    mark: str
    counted: bool
    win: float
    luck: float
    ply: int
    trials: int


def records(review: Review) -> Iterator[Record]:
    luck = {each.event.seq: each.luck.equity for each in review.findings if each.luck}
    for each in review.decisions:
        judgement, situation = each.judgement, each.situation
        yield Record(
            game=each.game,
            player=each.player,
            name=review.players[each.player],
            kind=judgement.kind.value,
            phase=phase_of(situation.position).value,
            xgid=situation.xgid,
            roll=str(situation.roll or ""),
            played=str(each.played),
            best=str(each.best),
            equity=float(judgement.equity),
            loss=each.loss,
            mark=judgement.mark if each.loss else "",
            counted=each.counted,
            win=float(judgement.chances.win),
            luck=luck.get(each.seq - 1, 0.0) if situation.roll else 0.0,
            ply=int(judgement.ply),
            trials=judgement.trials,
        )


def decision_html(decision: Decision) -> str:
    """The board with arrows for what was played, and that beside the best choice."""
    played, judgement = decision.played, decision.judgement
    board = notebook_picture(decision.situation, played if isinstance(played, Play) else None)
    head = [gettext("Played"), gettext("Best"), gettext("Loss")]
    row = [*map(choice_text, (played, decision.best)), f"{decision.loss:.3f} {judgement.mark}"]
    return board + html_table(decision.situation.xgid, head, [row])


def review_html(review: Review) -> str:
    def pr(tally: Tally) -> str:
        return "" if tally.pr is None else f"{tally.pr:.1f}"

    head = [gettext("Player"), gettext("PR"), gettext("Checker PR"), gettext("Cube PR")]
    rows = [
        [name, *map(pr, (each.overall, each.checker, each.cube)), *each.marks.values()]
        for name, each in zip(review.players, map(review.performance, (0, 1)), strict=True)
    ]
    summary = html_table(gettext("Performance"), [*head, "?!", "?", "??"], rows)
    mistakes = [
        [
            each.game,
            review.players[each.player],
            each.situation.roll or "",
            *map(choice_text, (each.played, each.best)),
            f"{each.loss:.3f} {each.judgement.mark}",
        ]
        for each in sorted(review.mistakes(), key=lambda each: -each.loss)[:_COSTLIEST]
    ]
    head = [gettext("Game"), gettext("Player"), gettext("Dice")]
    head += gettext("Played"), gettext("Best"), gettext("Loss")
    return summary + (html_table(gettext("Costliest decisions"), head, mistakes) * bool(mistakes))
