"""Today's cards, one after another."""

from asyncio import to_thread
from functools import partial

from fastapi import APIRouter, HTTPException

from gammonry.analysis.why.differences import differences
from gammonry.analysis.why.sentences import sentence
from gammonry.formats import parse_id
from gammonry.store.study import cards
from gammonry.store.study.cards import Card, CardStatus
from gammonry.study import repetition
from gammonry.study.answers import grade, read_answer
from gammonry.web.core.access import Member, Person, Thinking
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json
from gammonry.web.study.fields import AnyId, Body, NumberInPath, Typed
from gammonry.web.study.questions import graded_json, question_json

_ANSWERED = "this card has been answered or dropped elsewhere: reload the page"


class CardAnswer(Body):
    id: AnyId
    """Of the position that was asked."""
    answer: Typed


class CardChange(Body):
    dropped: bool


def routes(services: Services) -> APIRouter:
    store, scheduler = services.store, services.scheduler
    router = APIRouter(prefix="/api/study/cards")

    def own_card(person: Person, number: int) -> Card:
        card = store.run(cards.find, person.number, number)
        if card is None or card.status is CardStatus.UNCLEAR:
            raise HTTPException(404, "there is no such card")
        return card

    @router.post("/next")
    async def next_card(person: Thinking) -> Json:
        """The same question until it is answered, and how many are due with it."""
        while True:
            day = await to_thread(repetition.today, store, person.number)
            card = await to_thread(repetition.next_card, store, person.number, day)
            if card is None:
                return {"due": 0}
            if card.asked:
                question = question_json(parse_id(card.asked.xgid))
                return {"due": day.due, "card": card.number, "question": question}
            if asked := await scheduler.hint(partial(repetition.choose_question, card=card)):
                await store.run_async(cards.set_question, card, asked)
            else:
                await store.run_async(cards.set_status, card, CardStatus.UNCLEAR)

    @router.post("/{number}/answer")
    async def answer(number: NumberInPath, given: CardAnswer, person: Thinking) -> Json:
        """The verdict, the form in which the card came, and the days until it comes again."""
        card = await to_thread(own_card, person, number)
        if card.asked is None or card.asked.xgid != given.id:
            raise HTTPException(409, _ANSWERED)
        situation = parse_id(card.asked.xgid)
        choice = read_answer(situation, given.answer)
        query = partial(grade, situation=situation, choice=choice)
        judgement = await scheduler.hint(query)
        memory = repetition.updated_memory(card.memory, judgement)
        if not await store.run_async(cards.reschedule, card, memory):
            raise HTTPException(409, _ANSWERED)
        return graded_json(judgement) | {
            "card": {
                "number": card.number,
                "form": card.asked.form,
                "changes": [*map(sentence, differences(parse_id(card.xgid), situation))],
                "original": card.xgid,
                "mistake": card.mistake,
                "days": repetition.days_until(memory.due),
            }
        }

    @router.patch("/{number}", status_code=204)
    def change(number: NumberInPath, wanted: CardChange, person: Member) -> None:
        """Drops a card, or takes it back with its schedule."""
        card = own_card(person, number)
        standing = CardStatus.DROPPED if wanted.dropped else repetition.restored_status(card)
        store.run(cards.set_status, card, standing)

    return router
