"""The routes that read, write out and analyse one position. None of them stores anything."""

from collections.abc import AsyncGenerator
from functools import partial

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse, Response

from gammonry.analysis import grid
from gammonry.club import limits
from gammonry.draw.picture import picture
from gammonry.draw.plain_text import forum_text
from gammonry.draw.themes import THEMES, ThemeName
from gammonry.engine import DEEP
from gammonry.formats import parse_id
from gammonry.rules import Play
from gammonry.study.answers import read_choice
from gammonry.web.analysis.draft import CheckedDraft, Draft, DraftRequest
from gammonry.web.analysis.models import (
    PASTE_BYTES,
    QUICK_PLY,
    Analysis,
    AnalysisRequest,
    ChoiceRequest,
    IdInAddress,
    PlayInAddress,
    PositionRequest,
    PositionView,
    ScoreRow,
    depths_for,
)
from gammonry.web.analysis.panel import analyse, cell_json
from gammonry.web.analysis.position_view import position_json
from gammonry.web.analysis.positions import find_situation, situation_after
from gammonry.web.core.access import Anyone, MemberUsingEngine
from gammonry.web.core.json_lines import JsonLines, lines_of
from gammonry.web.core.rate_limits import rate_limited
from gammonry.web.core.services import Services
from gammonry.web.core.settings import Settings, settings_of


class _SvgResponse(Response):
    media_type = "image/svg+xml"


def routes(services: Services) -> APIRouter:
    router, limited = APIRouter(prefix="/api"), rate_limited(limits.POSITIONS)

    @router.post("/position", max_body_size=PASTE_BYTES, dependencies=limited)
    def read_position(asked: PositionRequest, _person: Anyone) -> PositionView:
        """The board for an ID, or for text that holds one."""
        return position_json(parse_id(asked.id))

    @router.get("/position/text", response_class=PlainTextResponse)
    def as_text(text: IdInAddress, _person: Anyone) -> str:
        """The board in letters, with both IDs, to paste into a forum."""
        return forum_text(parse_id(text))

    @router.get("/position/picture", response_class=_SvgResponse)
    def as_picture(
        text: IdInAddress,
        person: Anyone,
        play: PlayInAddress = "",
        board: ThemeName | None = None,
        dark: bool = False,
    ) -> Response:
        """The board as an SVG file, with arrows for a legal `play`.

        `board` is its theme, which is otherwise the one in your settings.
        """
        situation = parse_id(text)
        made = read_choice(situation, play) if play else None
        arrows = made if isinstance(made, Play) else None
        settings = settings_of(services.store, person.number) if person else Settings()
        theme = THEMES[board or settings.board]
        palette = theme.dark if dark else theme.light
        drawn = picture(
            situation, arrows, mover_at_bottom=situation.bottom_on_roll, palette=palette
        )
        headers = {"Content-Disposition": 'attachment; filename="position.svg"'}
        return _SvgResponse(drawn, headers=headers)

    @router.post("/analysis/draft", dependencies=limited)
    def check_draft(asked: DraftRequest, _person: Anyone) -> CheckedDraft:
        """The position that has been set up, or what makes it impossible."""
        return CheckedDraft.of(asked.draft)

    @router.post("/analysis/open", max_body_size=PASTE_BYTES, dependencies=limited)
    def open_id(asked: ChoiceRequest, _person: Anyone) -> CheckedDraft:
        """The position whose ID is in the text or, with `played`, the one that follows it."""
        situation = find_situation(asked.id)
        if asked.played is not None:
            situation = situation_after(situation, read_choice(situation, asked.played))
        return CheckedDraft.of(Draft.of(situation))

    @router.post("/analysis", **lines_of(Analysis))
    async def search(asked: AnalysisRequest, _person: MemberUsingEngine) -> JsonLines:
        """One analysis a line: a quick one first, if the depth asked for is slow."""
        situation, played = asked.read()
        return JsonLines(
            await services.scheduler.hint(
                partial(analyse, situation=situation, ply=ply, played=played), is_deep=ply is DEEP
            )
            for ply in depths_for(asked.ply)
        )

    @router.post("/analysis/grid", **lines_of(ScoreRow))
    async def score_grid(asked: PositionRequest, _person: MemberUsingEngine) -> JsonLines:
        """The cube decision at each match score, a row of them to a line."""
        situation = parse_id(asked.id)

        async def rows() -> AsyncGenerator[ScoreRow]:
            for row in grid.scores(situation):  # Hints can come between the rows.
                query = partial(grid.cells, situation=situation, row=row, ply=QUICK_PLY)
                cells = await services.scheduler.hint(query)
                yield ScoreRow(cells=[cell_json(cell, situation) for cell in cells])

        return JsonLines(rows())

    return router
