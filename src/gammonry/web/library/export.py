"""A review as one HTML file, with no script and nothing to fetch."""

import re
from pathlib import Path

from markupsafe import Markup

import gammonry
from gammonry.analysis import Review
from gammonry.analysis.judge import choice_text
from gammonry.draw.picture import picture, shared_surfaces
from gammonry.draw.themes import DEFAULT_THEME, ThemeName
from gammonry.engine.depths import depth_label
from gammonry.formats import xgid
from gammonry.formats.transcripts.outcome import outcome_of
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import WHITE
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.core.templates import render
from gammonry.web.core.view import View
from gammonry.web.review import summary, wording
from gammonry.web.review.file_analysis import file_analysis
from gammonry.web.review.moves import MARK_NAMES, ListedMove, list_games

_STATIC = Path(__file__).parents[1] / "static"
_STYLES = (
    "lib/theme.css",
    "lib/board-themes.css",
    "pages/review/figures.css",
    "pages/library/export.css",
)
_MOST_BOARDS = 1000  # A longer session gets boards only where there is something to say.


def review_html(transcript: Transcript, review: Review, theme: ThemeName = DEFAULT_THEME) -> str:
    transcript = wording.named(transcript)
    games = list_games(transcript, review, with_open=bool(transcript.format))
    page = render(
        "library/export.html",
        transcript=transcript,
        review=review,
        theme=theme,
        games=games,
        outcome=outcome_of(transcript),
        graph=summary.graph(transcript, games, WHITE),
        all_boards=sum(not m.is_quiet for game in games for m in game.moves) <= _MOST_BOARDS,
        rows=summary.rows(
            [review.performance(0), review.performance(1)], review.terms, View(WHITE)
        ),
        wording=wording,
        choice_text=choice_text,
        grades=MARK_NAMES,
        board=_board,
        surfaces=Markup(shared_surfaces()),
        xgid=xgid,
        analysis_of=judgement_json,
        depth_label=depth_label,
        file_analysis=file_analysis,
        style=Markup("\n".join((_STATIC / name).read_text("utf-8") for name in _STYLES)),
        version=gammonry.__version__,
    )
    # Users' text is escaped, so only the template's own indents can stand before a tag.
    return re.sub(r"(?<=>)\n\s+(?=<)", "\n", bytes(page.body).decode())


def _board(move: ListedMove) -> Markup:
    """Draw the board with the play that was judged. The picture holds no users' text."""
    is_white = move.state.turn == WHITE
    return Markup(
        picture(move.situation, move.arrows, mover_at_bottom=is_white, shares_surface=True)
    )
