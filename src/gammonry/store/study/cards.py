"""Cards: an owner's own mistakes, one for each position, and when each is due."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from gammonry.store.db.database import insert_or_update, upsert
from gammonry.store.library import names
from gammonry.store.review.tables import decisions
from gammonry.store.study.tables import card_scans, cards

LEAST_LOSS = 40
"""In millipoints: mistakes and blunders become cards, and inaccuracies do not."""

_LOSS_NOW = (
    sa.select(decisions.c.loss).where(decisions.c.number == cards.c.decision).scalar_subquery()
)


class CardStatus(StrEnum):
    WAITING = "waiting"
    """Never answered."""
    SCHEDULED = "scheduled"
    DROPPED = "dropped"
    UNCLEAR = "unclear"
    """A deeper search found no clear mistake. The row stays so that it is not made again."""


@dataclass(frozen=True, slots=True)
class Memory:
    """What FSRS knows of a card."""

    stability: float
    difficulty: float
    last_answered: datetime
    due: datetime


class CardQuestion(NamedTuple):
    """The position in which a card comes back."""

    form: str
    xgid: str


@dataclass(frozen=True, slots=True)
class Card:
    number: int
    owner: int
    decision: int
    xgid: str
    mistake: str
    loss: int
    status: CardStatus
    answers: int
    memory: Memory | None
    asked: CardQuestion | None


class CardCounts(NamedTuple):
    """How many cards an owner has of each status."""

    due: int
    begun: int
    """Those that were first answered today."""
    waiting: int
    scheduled: int
    dropped: int
    next_due: datetime | None


def add_new_mistakes(connection: sa.Connection, owner: int) -> None:
    """Make a card of each own mistake that has none. It is quick while nothing has changed."""
    d = decisions.c
    is_mistake = (d.owner == owner) & (d.loss >= LEAST_LOSS)
    sums = sa.select(sa.func.count(), sa.func.max(d.number), sa.func.sum(d.loss)).where(is_mistake)
    claimed = names.mine(connection, owner)
    count, *others = connection.execute(sums).one()
    mark = json.dumps([count, *others, *claimed]) if count else ""
    if mark == (connection.scalar(sa.select(card_scans.c.mark).filter_by(owner=owner)) or ""):
        return
    is_mine = names.is_mine(connection, decisions, owner)
    is_own = is_mistake & is_mine
    key = "owner", "board", "dice", "kind"
    columns = {name: d[name] for name in (*key, "xgid", "loss")} | {
        "decision": d.number,
        "mistake": d.played,
        "standing": sa.literal(CardStatus.WAITING.value),
    }
    fresh = (
        sa.select(*columns.values())
        .where(is_own, ~sa.exists().where(*(cards.c[name] == d[name] for name in key)))
        .order_by(d.loss.desc(), d.number)
    )
    # A deeper search, or a name given up, takes back a card that was never answered. A new
    # network does not, since the card's own loss follows its verdict.
    is_refuted = (d.loss < LEAST_LOSS) & (cards.c.loss >= LEAST_LOSS)
    disowned = sa.exists().where(d.number == cards.c.decision, is_refuted | ~is_mine)
    insert_or_update(connection, card_scans, {"owner": owner}, {"mark": mark})
    waiting = cards.delete().filter_by(owner=owner, standing=CardStatus.WAITING.value)
    connection.execute(waiting.where(disowned))
    adding = upsert(connection, cards).from_select(list(columns), fresh)
    connection.execute(adding.on_conflict_do_nothing())


def follow_verdicts(connection: sa.Connection, match_number: int, seqs: Collection[int]) -> None:
    """Give these decisions' cards the losses that a new network has found.

    A card that the last network found unclear gets another chance.
    """
    is_revived = (cards.c.standing == CardStatus.UNCLEAR.value) & (_LOSS_NOW >= LEAST_LOSS)
    standing = sa.case((is_revived, CardStatus.WAITING.value), else_=cards.c.standing)
    connection.execute(_update_of(match_number, seqs).values(loss=_LOSS_NOW, standing=standing))


def follow_deeper_verdicts(
    connection: sa.Connection, match_number: int, seqs: Collection[int]
) -> None:
    """Give these decisions' cards their new losses, but for those that will be taken back."""
    stays = (cards.c.standing != CardStatus.WAITING.value) | (_LOSS_NOW >= LEAST_LOSS)
    connection.execute(_update_of(match_number, seqs).where(stays).values(loss=_LOSS_NOW))


def _update_of(match_number: int, seqs: Collection[int]) -> sa.Update:
    d = decisions.c
    judged = sa.select(d.number).where(d.match_number == match_number, d.seq.in_(seqs))
    owners = judged.with_only_columns(d.owner)
    return cards.update().where(cards.c.owner.in_(owners), cards.c.decision.in_(judged))


def follow_rollouts(
    connection: sa.Connection, match_number: int, owner: int, seqs: Collection[int]
) -> None:
    """Do as for a new network, and take back a card never answered that is now no mistake."""
    follow_verdicts(connection, match_number, seqs)
    d = decisions.c
    judged = sa.select(d.number).where(d.match_number == match_number, d.seq.in_(seqs))
    waiting = cards.delete().filter_by(owner=owner, standing=CardStatus.WAITING.value)
    connection.execute(waiting.where(cards.c.loss < LEAST_LOSS, cards.c.decision.in_(judged)))
    connection.execute(card_scans.delete().filter_by(owner=owner))


def counts(connection: sa.Connection, owner: int, start: datetime, end: datetime) -> CardCounts:
    """Count the cards, for the day between these two times."""
    c = cards.c
    waiting, scheduled, dropped = (
        c.standing == each.value
        for each in (CardStatus.WAITING, CardStatus.SCHEDULED, CardStatus.DROPPED)
    )
    is_due, is_begun = c.due < end.astimezone(UTC), c.first_answered >= start.astimezone(UTC)
    tests = scheduled & is_due, is_begun, waiting, scheduled, dropped
    query = sa.select(
        *(sa.func.count().filter(test) for test in tests), sa.func.min(c.due).filter(scheduled)
    )
    return CardCounts._make(connection.execute(query.where(c.owner == owner)).one())


def answered_since(connection: sa.Connection, owner: int, start: datetime) -> int:
    is_since = cards.c.last_answered >= start.astimezone(UTC)
    query = sa.select(sa.func.count()).where(cards.c.owner == owner, is_since)
    return connection.execute(query).scalar_one()


def listing(
    connection: sa.Connection, owner: int, status: CardStatus, size: int, skip: int = 0
) -> list[Card]:
    """Return the soonest due first, or the costliest if they are not scheduled."""
    first = cards.c.due if status is CardStatus.SCHEDULED else cards.c.loss.desc()
    query = sa.select(cards).filter_by(owner=owner, standing=status.value)
    rows = connection.execute(query.order_by(first, cards.c.number).limit(size).offset(skip))
    return [_card(row) for row in rows]


def find(connection: sa.Connection, owner: int, number: int) -> Card | None:
    row = connection.execute(sa.select(cards).filter_by(owner=owner, number=number)).first()
    return _card(row) if row else None


def set_question(connection: sa.Connection, card: Card, asked: CardQuestion) -> None:
    """Store the position to ask, unless another tab has done so meanwhile."""
    _change(connection, card, cards.c.asked.is_(None), asked=json.dumps(asked._asdict()))


def reschedule(connection: sa.Connection, card: Card, memory: Memory) -> bool:
    """Store an answer's result, or return False if this turn has been answered already."""
    return _change(
        connection,
        card,
        cards.c.standing != CardStatus.DROPPED.value,
        **asdict(memory),
        **({} if card.answers else {"first_answered": memory.last_answered}),
        standing=CardStatus.SCHEDULED.value,
        answers=card.answers + 1,
        asked=None,
    )


def set_status(connection: sa.Connection, card: Card, status: CardStatus) -> None:
    _change(connection, card, sa.true(), standing=status.value)


def _change(
    connection: sa.Connection, card: Card, provided: sa.ColumnElement[bool], **values: object
) -> bool:
    this = cards.update().filter_by(owner=card.owner, number=card.number, answers=card.answers)
    return connection.execute(this.where(provided).values(values)).rowcount > 0


def _card(row: Any) -> Card:
    memory = asked = None
    if row.due:
        memory = Memory(row.stability, row.difficulty, row.last_answered, row.due)
    if row.asked:
        stored = json.loads(row.asked)
        asked = CardQuestion(stored["form"], stored["xgid"])
    facts = row.number, row.owner, row.decision, row.xgid, row.mistake, row.loss
    return Card(*facts, CardStatus(row.standing), row.answers, memory, asked)
