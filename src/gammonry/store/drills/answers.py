"""Each person's answers in quizzes, to cards and in lessons."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from gammonry.analysis import Judgement
from gammonry.analysis.habits import Habit
from gammonry.formats import xgid
from gammonry.store.drills.tables import drill_answers

MOST_ANSWERS = 50_000
"""For each person. Beyond it, the oldest are forgotten."""

_RETRY = timedelta(hours=1)
_NEWEST_FIRST = drill_answers.c.at.desc(), drill_answers.c.number.desc()


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredAnswer:
    xgid: str
    choice: str
    """A play, a cube action, or the number that was counted."""
    is_right: bool
    loss: int = 0
    """In millipoints."""
    lesson: str = ""
    """The name of the lesson whose drill asked it, if any."""
    habits: tuple[Habit, ...] = ()
    """The habits that the question trains, whatever the answer was."""
    difficulty: float | None = None
    at: datetime = field(default_factory=lambda: datetime.now(UTC))


class LessonTally(NamedTuple):
    answered: int
    right: int
    last_at: datetime


def record(
    connection: sa.Connection,
    owner: int,
    judgement: Judgement,
    *,
    lesson: str = "",
    habits: Iterable[Habit] = (),
    difficulty: float | None = None,
) -> bool:
    """Store a graded choice, as `add` does. It is right unless it earns a mark."""
    answer = StoredAnswer(
        xgid=xgid(judgement.situation),
        choice=str(judgement.played),
        is_right=not judgement.mark,
        loss=judgement.millipoints,
        lesson=lesson,
        habits=tuple(habits),
        difficulty=difficulty,
    )
    return add(connection, owner, answer)


def add(connection: sa.Connection, owner: int, answer: StoredAnswer) -> bool:
    """Return False, and store nothing, for a second try: its solution has just been shown."""
    own = sa.select(drill_answers.c.at).filter_by(owner=owner)
    earlier = own.filter_by(xgid=answer.xgid, lesson=answer.lesson)
    if connection.scalar(earlier.where(drill_answers.c.at > answer.at - _RETRY).exists().select()):
        return False
    habits = " ".join(each.value for each in answer.habits)
    connection.execute(drill_answers.insert(), asdict(answer) | {"owner": owner, "habits": habits})
    oldest_kept = own.order_by(drill_answers.c.at.desc()).offset(MOST_ANSWERS - 1).limit(1)
    if limit := connection.scalar(oldest_kept):
        forgotten = drill_answers.delete().filter_by(owner=owner).where(drill_answers.c.at < limit)
        connection.execute(forgotten)
    return True


def latest(
    connection: sa.Connection,
    owner: int,
    *,
    lesson: str | None = None,
    habits: Sequence[Habit] = (),
    limit: int = 50,
) -> list[StoredAnswer]:
    """Return the newest first: of all answers, or of those for a lesson or any of the habits."""
    columns = drill_answers.c[tuple(each.name for each in fields(StoredAnswer))]
    query = sa.select(*columns).filter_by(owner=owner)
    if lesson is not None:
        query = query.filter_by(lesson=lesson)
    if habits:
        trained = " " + drill_answers.c.habits + " "
        query = query.where(sa.or_(*(trained.contains(f" {each.value} ") for each in habits)))
    return [
        replace(StoredAnswer(**row._asdict()), habits=tuple(map(Habit, row.habits.split())))
        for row in connection.execute(query.order_by(*_NEWEST_FIRST).limit(limit))
    ]


def by_lesson(connection: sa.Connection, owner: int) -> dict[str, LessonTally]:
    c = drill_answers.c
    sums = sa.func.count(), sa.func.count().filter(c.is_right), sa.func.max(c.at)
    query = sa.select(c.lesson, *sums).where(c.owner == owner, c.lesson != "").group_by(c.lesson)
    return {lesson: LessonTally._make(tally) for lesson, *tally in connection.execute(query)}
