"""Asks the positions of quizzes and cards, and grades and stores the answers."""

from asyncio import to_thread
from functools import partial

from fastapi import APIRouter, HTTPException

from gammonry.analysis import Judgement
from gammonry.analysis.rollouts import graded
from gammonry.analysis.why.differences import differences
from gammonry.analysis.why.sentences import sentence
from gammonry.club.fair_play import closed_positions
from gammonry.engine import DEEP
from gammonry.formats import parse_id
from gammonry.rules import GammonryError, Roll, Situation
from gammonry.store.drills import answers
from gammonry.store.review import decisions
from gammonry.store.rollouts import results
from gammonry.store.search import hits
from gammonry.store.search.hits import Hit
from gammonry.store.study import cards, collections
from gammonry.store.study.cards import Card, CardStatus
from gammonry.study import repetition
from gammonry.study.answers import PLY, grade, read_answer, read_question
from gammonry.study.problems import OPENING_ROLLS, problem, reply
from gammonry.study.repetition import CardForm, varied
from gammonry.text import Message, gettext
from gammonry.web.core.access import Member, MemberUsingEngine, Person
from gammonry.web.core.parameters import NumberInPath
from gammonry.web.core.services import Services
from gammonry.web.study.models import (
    Answer,
    AnsweredCard,
    AskedPosition,
    CardChange,
    GradedCardAnswer,
    GradedQuizAnswer,
    NextCard,
    QuestionRequest,
    QuizAnswer,
    QuizQuestion,
    SourceDecision,
)

_ANSWERED = Message("this card has been answered or dropped elsewhere: reload the page")


async def judge_answer(
    services: Services, person: Person, situation: Situation, answer: str
) -> Judgement:
    choice = read_answer(situation, answer)
    # A quiz on a person's own mistake must agree with their review.
    is_deep = await services.store.run_async(decisions.has_deep_verdict, person.number, situation)
    query = partial(grade, situation=situation, choice=choice, ply=DEEP if is_deep else PLY)
    searched = await services.scheduler.hint(query, is_deep=is_deep)
    rolled = await services.store.run_async(results.verdicts, person.number, situation)
    return graded(rolled, searched)


def routes(services: Services) -> APIRouter:
    store, scheduler, router = services.store, services.scheduler, APIRouter(prefix="/api/study")

    async def own_decision(person: Person, number: int | None) -> Hit | None:
        """Return None too once its match is deleted, so that a quiz under way goes on."""
        return None if number is None else await store.run_async(hits.find, person.number, number)

    def own_card(person: Person, number: int) -> Card:
        card = store.run(cards.find, person.number, number)
        if card is None or card.status is CardStatus.UNCLEAR:
            raise HTTPException(404, gettext("there is no such card"))
        return card

    async def keep_answer(person: Person, answer: Judgement, source: Hit | None) -> None:
        """A question trains the habits that the error behind it showed."""
        habits = source.habits if source else ()
        await store.run_async(answers.record, person.number, answer, habits=habits)

    @router.post("/question")
    async def ask_question(wanted: QuestionRequest, person: MemberUsingEngine) -> QuizQuestion:
        """Give a position to answer, with nothing of its answer."""
        lead, changes = "", []
        match wanted.id, wanted.rolls, wanted.seed:
            case str(text), None, None:
                situation = read_question(text)
                if hit := await own_decision(person, wanted.neighbour_of):
                    query = partial(varied, situation=parse_id(hit.xgid), mistake=hit.played)
                    asked = await scheduler.hint(partial(query, seed=hit.number, reverse=True))
                    situation = parse_id(asked.xgid)
                    changes = _changes(hit.xgid, situation)
            case None, (one, other), None:
                first, second = Roll.of(one), Roll.of(other)
                if first not in OPENING_ROLLS:
                    raise GammonryError(Message("a game does not begin with doubles"))
                situation, play = await scheduler.hint(partial(reply, first=first, second=second))
                roll = f"{first.high}-{first.low}"
                lead = gettext("Your opponent opened %(roll)s with %(play)s.", roll=roll, play=play)
            case None, None, int(seed):
                situation = await scheduler.hint(partial(problem, seed=seed))
            case _:
                raise GammonryError(Message("give one of id, rolls and seed"))
        if wanted.cubeless:
            situation = situation.without_cube()
        return QuizQuestion.of(situation, lead=lead, changes=changes)

    @router.post("/answer")
    async def answer_question(given: QuizAnswer, person: MemberUsingEngine) -> GradedQuizAnswer:
        """Grade an answer. One that is unreadable, illegal or ambiguous is refused."""
        situation = parse_id(given.id)
        if given.cubeless:
            situation = situation.without_cube()
        judgement, note = await judge_answer(services, person, situation, given.answer), None
        hit = await own_decision(person, given.decision)
        await keep_answer(person, judgement, hit)
        if given.entry is not None:
            entry = await store.run_async(collections.find_position, person.number, given.entry)
            note = entry.note if entry else ""
        return GradedQuizAnswer.of(judgement, origin=hit and _source(hit, judgement), note=note)

    @router.post("/cards/next")
    async def next_card(person: MemberUsingEngine) -> NextCard:
        """Give the same question until it is answered."""
        is_closed = await to_thread(closed_positions, store, person.number)
        while True:
            day = await to_thread(repetition.today, store, person.number)
            card = await to_thread(repetition.next_card, store, person.number, day, is_closed)
            if card is None:
                return NextCard(due=0)
            if card.asked:
                question = AskedPosition.of(parse_id(card.asked.xgid))
                return NextCard(due=day.due, card=card.number, question=question)
            rolled = await store.run_async(results.verdicts, person.number, parse_id(card.xgid))
            choose = partial(repetition.choose_question, card=card, verdicts=rolled)
            if asked := await scheduler.hint(choose):
                await store.run_async(cards.set_question, card, asked)
            else:
                await store.run_async(cards.set_status, card, CardStatus.UNCLEAR)

    @router.post("/cards/{number}/answer")
    async def answer_card(
        number: NumberInPath, given: Answer, person: MemberUsingEngine
    ) -> GradedCardAnswer:
        """Grade an answer, and set the day on which the card comes again."""
        card = await to_thread(own_card, person, number)
        if card.asked is None or card.asked.xgid != given.id:
            raise HTTPException(409, str(_ANSWERED))
        situation = parse_id(card.asked.xgid)
        judgement = await judge_answer(services, person, situation, given.answer)
        memory = repetition.updated_memory(card.memory, judgement)
        if not await store.run_async(cards.reschedule, card, memory):
            raise HTTPException(409, str(_ANSWERED))
        await keep_answer(person, judgement, await own_decision(person, card.decision))
        answered = AnsweredCard(
            number=card.number,
            form=CardForm(card.asked.form),
            changes=_changes(card.xgid, situation),
            original=card.xgid,
            mistake=card.mistake,
            days=repetition.days_until(memory.due),
        )
        return GradedCardAnswer.of(judgement, card=answered)

    @router.patch("/cards/{number}", status_code=204)
    def change_card(number: NumberInPath, change: CardChange, person: Member) -> None:
        """Drop a card, or take it back with its schedule."""
        card = own_card(person, number)
        restored = CardStatus.SCHEDULED if card.memory else CardStatus.WAITING
        store.run(cards.set_status, card, CardStatus.DROPPED if change.dropped else restored)

    return router


def _changes(original: str, asked: Situation) -> list[str]:
    return [sentence(each) for each in differences(parse_id(original), asked)]


def _source(hit: Hit, answer: Judgement) -> SourceDecision:
    form = CardForm.REVERSAL if str(answer.best) == hit.played else CardForm.VARIATION
    if answer.situation == parse_id(hit.xgid):
        form = CardForm.ORIGINAL
    return SourceDecision(
        form=form, name=hit.name, played=hit.played, loss=hit.loss, address=hit.address
    )
