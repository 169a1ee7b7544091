"""A review as one HTML file, with no script and nothing to fetch."""

import re
from pathlib import Path

from markupsafe import Markup

import gammonry
from gammonry.analysis import Review
from gammonry.draw.picture import picture, shared_surfaces
from gammonry.formats import xgid
from gammonry.formats.transcripts.outcome import outcome_of
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import WHITE, Situation
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.core.templates import render
from gammonry.web.review import summary
from gammonry.web.review.file_analysis import stored_lines
from gammonry.web.review.moves import GRADES, Moment, games_of

_STATIC = Path(__file__).parents[1] / "static"
_SHEETS = ("lib/theme.css", "pages/review/figures.css", "pages/library/export.css")
_MOST_BOARDS = 1000  # a longer session gets boards only where there is something to say
_LONGEST_NAME = 24  # of up to four bytes each, and a file's name may have 255


def review_html(transcript: Transcript, review: Review) -> str:
    transcript = summary.named(transcript)
    games = games_of(transcript, review, with_open=bool(transcript.format))
    page = render(
        "library/export.html",
        transcript=transcript,
        review=review,
        games=games,
        outcome=outcome_of(transcript),
        graph=summary.graph(transcript, games, WHITE),
        all_boards=sum(not m.is_quiet for game in games for m in game.moments) <= _MOST_BOARDS,
        summary=summary,
        grades=GRADES,
        board=_board,
        surfaces=Markup(shared_surfaces()),
        xgid=lambda moment: xgid(_situation(moment)),
        analysis_of=judgement_json,
        stored_lines=stored_lines,
        style=Markup("\n".join((_STATIC / sheet).read_text("utf-8") for sheet in _SHEETS)),
        version=gammonry.__version__,
    )
    # Users' text is escaped, so only the template's own indents can stand before a tag.
    return re.sub(r"(?<=>)\n\s+(?=<)", "\n", bytes(page.body).decode())


def file_stem(transcript: Transcript) -> str:
    """A name that any system accepts: letters and digits of any script, joined by hyphens."""
    first, second = (name[:_LONGEST_NAME] for name in transcript.players)
    return "-".join(re.findall(r"\w+", f"{first} vs {second} {transcript.date or ''}"))


def _situation(moment: Moment) -> Situation:
    situation = moment.state.situation(bottom=WHITE)
    assert situation
    return situation


def _board(moment: Moment) -> Markup:
    """With arrows for the play that was judged. The picture holds no users' text."""
    is_white = moment.state.turn == WHITE
    return Markup(
        picture(_situation(moment), moment.arrows, mover_at_bottom=is_white, shares_surface=True)
    )
