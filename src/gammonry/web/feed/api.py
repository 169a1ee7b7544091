"""Posting, answering and commenting."""

import asyncio
from datetime import date
from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel

from gammonry.club import limits
from gammonry.formats import parse_id
from gammonry.rules import Situation
from gammonry.store.feed import posts
from gammonry.study.answers import question_in, read_answer
from gammonry.study.feed import verdicts
from gammonry.study.feed.texts import CommentText, Question
from gammonry.web.analysis.models import PASTE_BYTES, ChoiceText, PositionRequest
from gammonry.web.core.access import Member, Thinking, engine_work, require_fair_play, spend
from gammonry.web.core.services import Services
from gammonry.web.feed.view import post_json, reader_of
from gammonry.web.matches.view import Json
from gammonry.web.study.questions import question_json

_TEXT_BYTES = 100_000  # far above the limits, so that a long text is told what its limit is


class Asked(BaseModel, extra="forbid"):
    question: Question


class NewPost(PositionRequest):
    question: Question = ""


class Answered(BaseModel, extra="forbid"):
    answer: ChoiceText


class Said(BaseModel, extra="forbid"):
    text: CommentText


def _askable(text: str) -> Situation:
    question_in(situation := parse_id(text))
    return situation


def routes(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/feed")
    store, scheduler = services.store, services.scheduler
    reader, making_daily = partial(reader_of, services), asyncio.Lock()

    @router.post("", status_code=201, max_body_size=PASTE_BYTES + _TEXT_BYTES)
    async def add_post(new: NewPost, request: Request, person: Thinking) -> Json:
        """Searches the position, and posts it."""
        situation = await asyncio.to_thread(_askable, new.id)
        await spend(request, person, limits.POSTS)
        verdict = await scheduler.hint(partial(verdicts.search, situation=situation))
        return {
            "id": await asyncio.to_thread(reader(person).post, situation, new.question, verdict)
        }

    @router.post("/preview", max_body_size=PASTE_BYTES)
    def preview(named: PositionRequest, _person: Member) -> Json:
        """What a post of this position would ask. Nothing is stored."""
        return question_json(_askable(named.id))

    @router.post("/daily")
    async def find_daily(person: Thinking) -> Json:
        """Today's problem, which is made if this is the first request for it."""
        async with making_daily:
            day = date.today()
            if made := await store.run_async(posts.daily, day, person.number):
                return {"id": made.number}
            situation, verdict = await scheduler.hint(partial(verdicts.daily_problem, day=day))
            return {"id": await store.run_async(posts.add_daily, day, situation, verdict)}

    @router.get("/{number}")
    def read_post(number: int, person: Member) -> Json:
        """`outcome` is null until the asker has answered."""
        return post_json(reader(person), number)

    @router.patch("/{number}", max_body_size=_TEXT_BYTES)
    def edit_post(number: int, asked: Asked, person: Member) -> Json:
        reader(person).edit_post(number, asked.question)
        return post_json(reader(person), number)

    @router.delete("/{number}", status_code=204)
    def delete_post(number: int, person: Member) -> None:
        reader(person).delete_post(number)

    @router.post("/{number}/share", status_code=204)
    def share_post(number: int, person: Member) -> None:
        """Show the club a private post of yours. Each of its notes is shared by itself."""
        reader(person).share_post(number)

    @router.post("/{number}/answer")
    async def answer(number: int, given: Answered, request: Request, person: Member) -> Json:
        """The post with its outcome. If `counted` is false, an earlier answer stands."""
        post = await store.run_async(posts.find, number, person.number)
        counted, play = False, None
        if post.choice is None:
            await require_fair_play(request, person)  # an answer reveals the verdict
            choice = await asyncio.to_thread(read_answer, post.situation, given.answer)
            if not verdicts.judged(post, choice):
                async with engine_work(request, person):
                    play = await scheduler.hint(
                        partial(verdicts.search_play, post=post, choice=choice)
                    )
            counted = await store.run_async(posts.answer, number, person.number, str(choice), play)
        return await asyncio.to_thread(post_json, reader(person), number) | {"counted": counted}

    @router.post("/{number}/comments", status_code=201, max_body_size=_TEXT_BYTES)
    async def add_comment(number: int, said: Said, request: Request, person: Member) -> Json:
        await spend(request, person, limits.POSTS)
        return {"id": await asyncio.to_thread(reader(person).comment, number, said.text)}

    @router.patch("/{number}/comments/{comment}", status_code=204, max_body_size=_TEXT_BYTES)
    def edit_comment(number: int, comment: int, said: Said, person: Member) -> None:
        reader(person).edit_comment(number, comment, said.text)

    @router.post("/{number}/comments/{comment}/share", status_code=204)
    def share_comment(number: int, comment: int, person: Member) -> None:
        """Show a private note of yours to the members who can see its post."""
        reader(person).share_comment(number, comment)

    @router.delete("/{number}/comments/{comment}", status_code=204)
    def delete_comment(number: int, comment: int, person: Member) -> None:
        reader(person).delete_comment(number, comment)

    return router
