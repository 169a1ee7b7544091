"""The analysis board's page, and the route that it asks after every edit."""

import random
import re
from dataclasses import replace
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from gammonry.analysis import Choice, CubeChoice
from gammonry.club import limits
from gammonry.engine.levels import Level
from gammonry.formats import parse_id
from gammonry.formats.ids.ogid import OGID
from gammonry.formats.matches.pasted import without_comments
from gammonry.rules import (
    COLOURS,
    MAX_CUBE,
    MAX_MATCH_LENGTH,
    WHITE,
    GammonryError,
    MalformedIdError,
    Play,
    Position,
    Roll,
    Situation,
    advance,
)
from gammonry.rules.actions import Action, Beaver, Double, Take, Throw
from gammonry.study.answers import read_choice
from gammonry.web.analysis.draft import Draft
from gammonry.web.analysis.position_view import position_json, state_of
from gammonry.web.analysis.positions import LONGEST_PASTE, PASTE_BYTES, ChoiceText, Named
from gammonry.web.core.access import Anyone
from gammonry.web.core.rate_limits import costing
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.matches.view import Json

_OPENING = Situation(Position.opening())
_UNLABELLED = re.compile(
    r"[-A-Za-z]{26}(?::-?\w{1,9}){8,9}|(?<![\w+/])[\w+/]{14}:[\w+/]{12}(?![\w+/])"
    rf"|(?<![\w:]){OGID.pattern}"
)


class Drafted(BaseModel, extra="forbid"):
    draft: Draft


class Pasted(Named):
    played: ChoiceText | None = None


def routes(services: Services) -> APIRouter:
    router = APIRouter()

    @router.get(
        "/analysis",
        response_class=HTMLResponse,
        include_in_schema=False,
        dependencies=costing(limits.POSITIONS),
    )
    def page(person: Anyone, text: Annotated[str, Query(alias="id")] = "") -> HTMLResponse:
        text, situation, refusal = text[:LONGEST_PASTE], _OPENING, None
        try:
            situation = _find(text) if text else _OPENING
        except GammonryError as error:
            refusal = str(error)
        start = {
            "opened": _opened(Draft.of(situation)),
            "opening": Draft.of(_OPENING).model_dump()["checkers"],
            "asked": text,
            "refusal": refusal,
        }
        return site_page(
            services,
            person,
            "analysis/board.html",
            422 if refusal else 200,
            start=start,
            levels=[(level.value, level.label) for level in Level],
            cubes=[2**power for power in range(MAX_CUBE.bit_length())],
            longest_match=MAX_MATCH_LENGTH,
        )

    @router.post("/api/analysis/draft", dependencies=costing(limits.POSITIONS))
    def check_draft(drafted: Drafted, _person: Anyone) -> Json:
        """The position that has been set up, or what makes it impossible."""
        return _opened(drafted.draft)

    @router.post(
        "/api/analysis/open", max_body_size=PASTE_BYTES, dependencies=costing(limits.POSITIONS)
    )
    def open_id(pasted: Pasted, _person: Anyone) -> Json:
        """The position whose ID is in the text or, with `played`, the one that follows it."""
        situation = _find(pasted.id)
        if pasted.played is not None:
            situation = _after(situation, read_choice(situation, pasted.played))
        return _opened(Draft.of(situation))

    return router


def _opened(draft: Draft) -> Json:
    try:
        posed, fault = position_json(draft.situation()), None
    except GammonryError as error:
        posed, fault = None, str(error)
    return {"draft": draft.model_dump(), "posed": posed, "fault": fault}


def _find(text: str) -> Situation:
    """Also reads a link, and an ID that stands in a sentence without its label."""
    text = without_comments(unquote(text))
    try:
        return parse_id(text)
    except MalformedIdError:
        found = set(_UNLABELLED.findall(text))
        if len(found) == 1 and "XGID" not in text.upper():
            return parse_id(found.pop())
        raise


def _after(situation: Situation, choice: Choice) -> Situation:
    if isinstance(choice, Play):
        # Not through the referee, which keeps no position once a play has ended the game.
        assert situation.roll
        return replace(
            situation,
            position=situation.position.after(choice, situation.roll),
            roll=None,
            cube=situation.cube.swapped(),
            score=situation.score.swapped(),
            points=situation.points[::-1],
            bottom_on_roll=not situation.bottom_on_roll,
        )
    state = state_of(situation)
    mover, taker = state.turn, 1 - state.turn
    if choice is CubeChoice.PASS:
        raise GammonryError(f"a pass ends the game: {COLOURS[mover]} wins {state.cube.value}")
    actions: dict[CubeChoice, Action] = {
        CubeChoice.NO_DOUBLE: Throw(mover, Roll.of((random.randint(1, 6), random.randint(1, 6)))),
        CubeChoice.DOUBLE: Double(mover),
        CubeChoice.TAKE: Take(taker),
        CubeChoice.BEAVER: Beaver(taker),
    }
    following = advance(state, actions[choice]).situation(bottom=WHITE)
    assert following
    return following
