"""Asks a quiz's positions and grades the answers. Nothing is stored."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from gammonry.analysis import Judgement
from gammonry.analysis.why.differences import differences
from gammonry.analysis.why.sentences import sentence
from gammonry.engine import Cancel, Engine
from gammonry.formats import parse_id
from gammonry.rules import GammonryError, Roll
from gammonry.store.search import hits
from gammonry.store.search.hits import Hit
from gammonry.store.study import collections
from gammonry.store.study.cards import CardQuestion
from gammonry.study.answers import grade, question_in, read_answer
from gammonry.study.problems import OPENING_ROLLS, problem, reply
from gammonry.study.repetition import CardForm, varied
from gammonry.web.core.access import Person, Thinking
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json
from gammonry.web.study.fields import AnyId, Body, Number, Typed
from gammonry.web.study.questions import graded_json, question_json

_Roll = Annotated[str, Field(pattern="^[1-6]{2}$")]


class Wanted(Body):
    """One of `id`, `rolls` and `seed`."""

    id: AnyId | None = None
    rolls: tuple[_Roll, _Roll] | None = None
    """An opening roll, which the engine plays, and the roll that replies."""
    seed: Number | None = None
    """For a problem from the engine's own games."""
    cubeless: bool = False
    """The game has no cube, and the ID does not say so."""
    neighbour_of: Number | None = None
    """With `id`, one of the asker's decisions: a position near it, where its choice is right."""


class Answer(Body):
    id: AnyId
    answer: Typed
    cubeless: bool = False
    """The game has no cube, and the ID does not say so."""
    entry: Number | None = None
    """In one of the asker's collections. Its note comes with the verdict."""
    decision: Number | None = None
    """One of the asker's. What was chosen there comes with the verdict."""


def routes(services: Services) -> APIRouter:
    store, scheduler, router = services.store, services.scheduler, APIRouter(prefix="/api/study")

    async def decision(person: Person, number: int | None) -> Hit | None:
        """None too once its match is deleted, so that a quiz under way goes on."""
        if number is None:
            return None
        return await store.run_async(hits.find, person.number, number)

    @router.post("/question")
    async def question(wanted: Wanted, person: Thinking) -> Json:
        """A position to answer, with nothing of its answer."""
        lead = ""
        changes: list[str] = []
        match wanted.id, wanted.rolls, wanted.seed:
            case str(text), None, None:
                question_in(situation := parse_id(text))
                if hit := await decision(person, wanted.neighbour_of):
                    asked = await scheduler.hint(_neighbour(hit))
                    situation = parse_id(asked.xgid)
                    changes = [*map(sentence, differences(parse_id(hit.xgid), situation))]
            case None, (one, other), None:
                first, second = Roll.of(one), Roll.of(other)
                if first not in OPENING_ROLLS:
                    raise GammonryError("a game does not begin with doubles")
                situation, play = await scheduler.hint(partial(reply, first=first, second=second))
                lead = f"Your opponent opened {first.high}-{first.low} with {play}."
            case None, None, int(seed):
                situation = await scheduler.hint(partial(problem, seed=seed))
            case _:
                raise GammonryError("give one of id, rolls and seed")
        if wanted.cubeless:
            situation = situation.without_cube()
        return question_json(situation) | {"lead": lead, "changes": changes}

    @router.post("/answer")
    async def answer(given: Answer, person: Thinking) -> Json:
        """The verdict. An unreadable, illegal or ambiguous answer is refused, and not graded."""
        situation = parse_id(given.id)
        if given.cubeless:
            situation = situation.without_cube()
        choice = read_answer(situation, given.answer)
        query = partial(grade, situation=situation, choice=choice)
        graded = graded_json(judgement := await scheduler.hint(query))
        if hit := await decision(person, given.decision):
            graded["origin"] = _origin_json(hit, judgement)
        if given.entry is not None:
            entry = await store.run_async(collections.find_position, person.number, given.entry)
            graded["note"] = entry.note if entry else ""
        return graded

    return router


def _neighbour(hit: Hit) -> Callable[[Engine, Cancel], CardQuestion]:
    return partial(
        varied,
        situation=parse_id(hit.xgid),
        mistake=hit.played,
        seed=hit.number,
        reverse=True,
    )


def _origin_json(hit: Hit, answer: Judgement) -> Json:
    form = CardForm.REVERSAL if str(answer.best) == hit.played else CardForm.VARIATION
    return {
        "form": CardForm.ORIGINAL if answer.situation == parse_id(hit.xgid) else form,
        "name": hit.name,
        "played": hit.played,
        "loss": hit.loss,
        "address": hit.address,
    }
