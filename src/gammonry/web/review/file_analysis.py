"""The analysis that came in a file, as lines to show beside ours."""

from dataclasses import dataclass

from gammonry.formats.transcripts.stored_analysis import StoredAnalysis
from gammonry.rules import GammonryError, Play
from gammonry.web.core.board import Step
from gammonry.web.core.view import step_json
from gammonry.web.review.moves import Moment


@dataclass(frozen=True, slots=True)
class StoredLine:
    label: str
    equity: str
    gap: str = ""
    depth: str = ""
    played: bool = False
    steps: list[Step] | None = None
    """None for a line that cannot be shown on the board."""


@dataclass(frozen=True, slots=True)
class Stored:
    source: str
    lines: list[StoredLine]


def stored_lines(moment: Moment) -> Stored | None:
    """A file's figures, in its own order and with its own words for their depth."""
    stored = moment.stored
    if stored is None:
        return None
    lines = _plays(stored, moment) if moment.state.roll else _cube(stored)
    return Stored(", ".join(filter(None, (stored.source, stored.depth))), lines) if lines else None


def _plays(stored: StoredAnalysis, moment: Moment) -> list[StoredLine]:
    lines = []
    for index, each in enumerate(stored.plays):
        play = _legal(each.play, moment)
        gap = round(each.equity, 3) - round(stored.plays[0].equity, 3)
        lines.append(
            StoredLine(
                str(play or each.play) or "Cannot move",
                f"{each.equity:+z.3f}",
                f"{gap:+z.3f}" if index else "",
                "" if each.depth == stored.depth else each.depth,
                play is not None and play == moment.play,
                [step_json(step) for step in play.steps] if play else None,
            )
        )
    return lines


def _legal(play: Play, moment: Moment) -> Play | None:
    """The play with a step for each die, as the board needs it."""
    assert moment.state.roll
    try:
        return moment.state.position.parse_play(str(play), moment.state.roll)
    except GammonryError:
        return None


def _cube(stored: StoredAnalysis) -> list[StoredLine]:
    if stored.cube is None:
        return []
    cube = stored.cube
    equities = {
        "No double": cube.no_double,
        "Double, Take": cube.double_take,
        "Double, Pass": cube.double_pass,
    }
    best = max(cube.no_double, min(cube.double_take, cube.double_pass))
    return [
        StoredLine(label, f"{equity:+z.3f}", "" if equity == best else f"{equity - best:+z.3f}")
        for label, equity in equities.items()
    ]
