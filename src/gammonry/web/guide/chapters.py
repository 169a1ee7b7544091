"""The guide's pages in reading order, and the routes that serve them."""

from dataclasses import dataclass

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse

from gammonry.web.core.access import Anyone
from gammonry.web.core.services import Services
from gammonry.web.core.site import site_page
from gammonry.web.guide import examples
from gammonry.web.guide.pictures import SANDBOX, board


@dataclass(frozen=True, slots=True)
class Chapter:
    slug: str
    title: str
    summary: str


CHAPTERS = (
    Chapter("rules", "How to play", "All you need for a first game, in five minutes."),
    Chapter("sandbox", "Sandbox", "Try the board with your own hands. Nothing counts."),
    Chapter("gestures", "Gestures", "Every drag, tap and key."),
    Chapter("notation", "Notation", "How a play is written down."),
    Chapter("cube", "The cube", "Doubling the stakes, and when to say no."),
    Chapter("score", "The score", "Gammons, matches, Crawford and money play."),
    Chapter("equity", "Equity and hints", "How to read the numbers in a hint."),
)


def routes(services: Services) -> APIRouter:
    router = APIRouter(default_response_class=HTMLResponse, include_in_schema=False)

    def page(person: Anyone, name: str, chapter: Chapter | None) -> HTMLResponse:
        return site_page(
            services,
            person,
            f"guide/{name}.html",
            chapters=CHAPTERS,
            chapter=chapter,
            board=board,
            sandbox=SANDBOX,
            examples=examples,
        )

    @router.get("/guide")
    def contents(person: Anyone) -> HTMLResponse:
        return page(person, "contents", None)

    @router.get("/guide/{slug}")
    def one_chapter(person: Anyone, slug: str) -> HTMLResponse:
        for chapter in CHAPTERS:
            if chapter.slug == slug:
                return page(person, slug, chapter)
        raise HTTPException(404, "the guide has no such page")

    return router
