"""The analysis that came in a file, as lines to show beside ours."""

from gammonry.formats.transcripts.stored_analysis import StoredAnalysis
from gammonry.rules import GammonryError, Play
from gammonry.text import gettext
from gammonry.web.core.view import step_json
from gammonry.web.review.models import FileAnalysis, FileLine
from gammonry.web.review.moves import ListedMove


def file_analysis(move: ListedMove) -> FileAnalysis | None:
    """Return a file's figures, in its own order and with its own words for their depth."""
    stored = move.stored
    if stored is None:
        return None
    source = ", ".join(filter(None, (stored.source, stored.depth)))
    lines = _plays(stored, move) if move.state.roll else _cube(stored)
    return FileAnalysis(source=source, lines=lines) if lines else None


def _plays(stored: StoredAnalysis, move: ListedMove) -> list[FileLine]:
    lines = []
    for index, each in enumerate(stored.plays):
        play = _legal(each.play, move)
        gap = round(each.equity, 3) - round(stored.plays[0].equity, 3)
        lines.append(
            FileLine(
                label=str(play or each.play) or gettext("Cannot move"),
                equity=f"{each.equity:+z.3f}",
                gap=f"{gap:+z.3f}" if index else "",
                depth="" if each.depth == stored.depth else each.depth,
                played=play is not None and play == move.play,
                steps=[step_json(step) for step in play.steps] if play else None,
            )
        )
    return lines


def _legal(play: Play, move: ListedMove) -> Play | None:
    """Return the play with a step for each die, as the board needs it."""
    assert move.state.roll
    try:
        return move.state.position.parse_play(str(play), move.state.roll)
    except GammonryError:
        return None


def _cube(stored: StoredAnalysis) -> list[FileLine]:
    if stored.cube is None:
        return []
    cube = stored.cube
    equities = {
        gettext("No double"): cube.no_double,
        gettext("Double, Take"): cube.double_take,
        gettext("Double, Pass"): cube.double_pass,
    }
    best = max(cube.no_double, min(cube.double_take, cube.double_pass))
    return [
        FileLine(
            label=label,
            equity=f"{equity:+z.3f}",
            gap="" if equity == best else f"{equity - best:+z.3f}",
        )
        for label, equity in equities.items()
    ]
