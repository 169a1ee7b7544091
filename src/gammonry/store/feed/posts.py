"""Posts, and the answers to them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import Enum
from typing import Any

import sqlalchemy as sa

from gammonry.formats import parse_id, xgid
from gammonry.rules import GammonryError, Situation
from gammonry.store.accounts.tables import accounts
from gammonry.store.db.database import upsert
from gammonry.store.feed.tables import post_answers, post_comments, posts
from gammonry.store.feed.verdict import Verdict
from gammonry.text import Message

PAGE_SIZE = 12
_NO_POST = Message("there is no such post: it may have been deleted")


class NotInFeedError(GammonryError):
    """There is no such post or comment."""


class PostFilter(Enum):
    ALL = "all"
    UNANSWERED = "unanswered"
    MINE = "mine"


@dataclass(frozen=True, slots=True)
class Post:
    """A post, as one reader sees it."""

    number: int
    author: int | None
    name: str | None
    """The author's name, if they have an account."""
    day: date | None
    """A daily problem has this, and no author."""
    situation: Situation
    question: str
    posted_at: datetime
    edited: bool
    private: bool
    """Only its author sees it."""
    answers: int
    comments: int
    choice: str | None
    """The reader's answer."""
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class PostPage:
    posts: list[Post]
    page: int
    pages: int


def add(
    connection: sa.Connection,
    author: int,
    situation: Situation,
    question: str,
    verdict: Verdict,
    *,
    private: bool = False,
) -> int:
    row = _row(situation, question, verdict) | {"author": author, "private": private}
    number: int = connection.execute(posts.insert().returning(posts.c.number), row).scalar_one()
    return number


def add_daily(connection: sa.Connection, day: date, situation: Situation, verdict: Verdict) -> int:
    """Return the number of the day's problem. If another process came first, theirs stands."""
    row = _row(situation, "", verdict) | {"day": day}
    connection.execute(upsert(connection, posts).values(row).on_conflict_do_nothing())
    number: int = connection.execute(sa.select(posts.c.number).filter_by(day=day)).scalar_one()
    return number


def find(connection: sa.Connection, number: int, reader: int) -> Post:
    for post in _read(connection, reader, posts.c.number == number):
        return post
    raise NotInFeedError(_NO_POST)


def daily(connection: sa.Connection, day: date, reader: int) -> Post | None:
    return next(iter(_read(connection, reader, posts.c.day == day)), None)


def latest_unanswered(connection: sa.Connection, reader: int) -> int | None:
    query = sa.select(posts.c.number).where(_unanswered(reader), is_seen_by(posts, reader))
    number: int | None = connection.scalar(query.order_by(posts.c.number.desc()).limit(1))
    return number


def listing(
    connection: sa.Connection, reader: int, shown: PostFilter, page: int, but: date | None = None
) -> PostPage:
    """Return a page, the latest first, without the problem of the day `but`.

    A page beyond the last is the last.
    """
    wanted = {
        PostFilter.ALL: sa.true(),
        PostFilter.UNANSWERED: _unanswered(reader),
        PostFilter.MINE: posts.c.author == reader,
    }[shown]
    if but:
        wanted &= posts.c.day.is_distinct_from(but)
    numbers = sa.select(posts.c.number).where(wanted, is_seen_by(posts, reader))
    total = connection.scalar(sa.select(sa.func.count()).select_from(numbers.subquery())) or 0
    pages = max(-(-total // PAGE_SIZE), 1)
    page = min(max(page, 1), pages)
    numbers = numbers.order_by(posts.c.number.desc()).offset((page - 1) * PAGE_SIZE)
    listed = connection.scalars(numbers.limit(PAGE_SIZE)).all()
    return PostPage(_read(connection, reader, posts.c.number.in_(listed)), page, pages)


def edit(connection: sa.Connection, number: int, question: str) -> None:
    changed = posts.update().where(posts.c.number == number, posts.c.question != question)
    connection.execute(changed.values(question=question, edited=True))


def share(connection: sa.Connection, number: int) -> None:
    connection.execute(posts.update().filter_by(number=number).values(private=False))


def delete(connection: sa.Connection, number: int) -> None:
    lock_post(connection, number)
    for table in post_comments, post_answers:
        connection.execute(table.delete().filter_by(post=number))
    connection.execute(posts.delete().filter_by(number=number))


def answer(
    connection: sa.Connection, number: int, person: int, choice: str, more: Verdict | None
) -> bool:
    """Store an answer, or return False if the person has answered before.

    `more` has the engine's figures for a choice that the post's verdict lacks.
    """
    row = {"post": number, "person": person, "choice": choice, "answered_at": datetime.now(UTC)}
    post = lock_post(connection, number)
    adding = upsert(connection, post_answers).values(row).on_conflict_do_nothing()
    if not connection.execute(adding.returning(post_answers.c.post)).first():
        return False
    if more:
        _merge_verdict(connection, post, more)
    return True


def outdated(connection: sa.Connection, network: str) -> list[int]:
    """Return the numbers of the posts that another network judged, the oldest first."""
    query = sa.select(posts.c.number).where(posts.c.network != network).order_by(posts.c.number)
    return list(connection.scalars(query))


def verdict_of(connection: sa.Connection, number: int) -> tuple[Situation, Verdict]:
    """Return the post's position and verdict, without checking who may see it."""
    return _read_verdict(lock_post(connection, number))


def rejudge(connection: sa.Connection, number: int, verdict: Verdict) -> None:
    """Replace the verdict. The answers stand, and are graded by the new one."""
    _merge_verdict(connection, lock_post(connection, number), verdict)


def answer_counts(connection: sa.Connection, number: int) -> dict[str, int]:
    """Return how many gave each answer."""
    choice = post_answers.c.choice
    query = sa.select(choice, sa.func.count()).filter_by(post=number).group_by(choice)
    return dict(connection.execute(query).all())


def lock_post(connection: sa.Connection, number: int) -> Any:
    """Return the post's row, which no other transaction can change until this one ends."""
    locking = posts.update().filter_by(number=number).values(edited=posts.c.edited)
    if row := connection.execute(locking.returning(posts)).first():
        return row
    raise NotInFeedError(_NO_POST)


def is_seen_by(written: sa.Table, reader: int) -> sa.ColumnElement[bool]:
    """Return the condition that this reader may see a row of posts or of comments."""
    return ~written.c.private | (written.c.author == reader)


def _read_verdict(post: Any) -> tuple[Situation, Verdict]:
    situation = parse_id(post.xgid)
    return situation, Verdict.read(post.verdict, situation, post.network)


def _merge_verdict(connection: sa.Connection, post: Any, newer: Verdict) -> None:
    verdict = _read_verdict(post)[1].joined(newer)
    change = posts.update().filter_by(number=post.number)
    connection.execute(change.values(verdict=verdict.written(), network=verdict.network))


def _row(situation: Situation, question: str, verdict: Verdict) -> dict[str, object]:
    return {
        "xgid": xgid(situation),
        "question": question,
        "verdict": verdict.written(),
        "network": verdict.network,
        "posted_at": datetime.now(UTC),
        "edited": False,
    }


def _answer_of(reader: int) -> sa.Select[Any]:
    return sa.select(post_answers.c.choice).filter_by(post=posts.c.number, person=reader)


def _unanswered(reader: int) -> sa.ColumnElement[bool]:
    return ~_answer_of(reader).exists()


def _read(connection: sa.Connection, reader: int, wanted: sa.ColumnElement[bool]) -> list[Post]:
    def count(table: sa.Table, *which: sa.ColumnElement[bool]) -> sa.ScalarSelect[int]:
        counted = sa.select(sa.func.count()).where(table.c.post == posts.c.number, *which)
        return counted.scalar_subquery()

    query = (
        sa.select(
            posts,
            accounts.c.name,
            count(post_answers).label("answers"),
            count(post_comments, is_seen_by(post_comments, reader)).label("comments"),
            _answer_of(reader).scalar_subquery().label("choice"),
        )
        .outerjoin_from(posts, accounts, accounts.c.number == posts.c.author)
        .where(wanted, is_seen_by(posts, reader))
        .order_by(posts.c.number.desc())
    )
    return [_post(row._asdict()) for row in connection.execute(query)]


def _post(row: dict[str, Any]) -> Post:
    row["situation"] = situation = parse_id(row.pop("xgid"))
    row["verdict"] = Verdict.read(row["verdict"], situation, row.pop("network"))
    return Post(**row)
