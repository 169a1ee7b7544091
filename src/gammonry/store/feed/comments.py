"""Comments on posts."""

from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from gammonry.rules import GammonryError
from gammonry.store.accounts.tables import accounts
from gammonry.store.feed.posts import NotInFeedError, is_seen_by, lock_post
from gammonry.store.feed.tables import post_comments
from gammonry.text import Message, PluralMessage

MOST_COMMENTS = 500
"""The limit for one post, whose page shows them all."""


@dataclass(frozen=True, slots=True)
class Comment:
    number: int
    post: int
    author: int
    name: str | None
    text: str
    posted_at: datetime
    edited: bool
    private: bool
    """Only its author sees it."""


def add(
    connection: sa.Connection, post: int, author: int, text: str, *, private: bool = False
) -> int:
    row = {"post": post, "author": author, "text": text, "posted_at": datetime.now(UTC)}
    row |= {"edited": False, "private": private}
    adding = post_comments.insert().values(row).returning(post_comments.c.number)
    lock_post(connection, post)
    count = sa.select(sa.func.count()).where(post_comments.c.post == post)
    if connection.execute(count).scalar_one() >= MOST_COMMENTS:
        raise GammonryError(
            PluralMessage(
                "this post has %(num)s comment, and can take no more",
                "this post has %(num)s comments, and can take no more",
                MOST_COMMENTS,
            )
        )
    number: int = connection.execute(adding).scalar_one()
    return number


def of_post(connection: sa.Connection, post: int, reader: int) -> list[Comment]:
    """Return the comments that this reader may see, the earliest first."""
    return _read(connection, reader, post=post)


def find(connection: sa.Connection, post: int, number: int, reader: int) -> Comment:
    for comment in _read(connection, reader, post=post, number=number):
        return comment
    raise NotInFeedError(Message("there is no such comment: it may have been deleted"))


def edit(connection: sa.Connection, number: int, text: str) -> None:
    changed = post_comments.update().where(
        post_comments.c.number == number, post_comments.c.text != text
    )
    connection.execute(changed.values(text=text, edited=True))


def share(connection: sa.Connection, number: int) -> None:
    connection.execute(post_comments.update().filter_by(number=number).values(private=False))


def delete(connection: sa.Connection, number: int) -> None:
    connection.execute(post_comments.delete().filter_by(number=number))


def _read(connection: sa.Connection, reader: int, **wanted: int) -> list[Comment]:
    query = (
        sa.select(post_comments, accounts.c.name)
        .outerjoin_from(post_comments, accounts, accounts.c.number == post_comments.c.author)
        .where(*(post_comments.c[name] == value for name, value in wanted.items()))
        .where(is_seen_by(post_comments, reader))
        .order_by(post_comments.c.number)
    )
    return [Comment(**row._asdict()) for row in connection.execute(query)]
