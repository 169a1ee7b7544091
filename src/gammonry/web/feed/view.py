"""A post as the pages take it. See `feed/types.d.ts`."""

from gammonry.store.feed import posts
from gammonry.store.feed.comments import Comment
from gammonry.store.feed.posts import Post
from gammonry.study.answers import Grade
from gammonry.study.feed.access import FeedAccess, PostResults
from gammonry.text import gettext
from gammonry.web.core.access import Person
from gammonry.web.core.services import Services
from gammonry.web.matches.view import Json
from gammonry.web.study.questions import graded_json, question_json


def reader_of(services: Services, person: Person) -> FeedAccess:
    return FeedAccess(services.store, person.number, person.is_administrator, not services.is_club)


def post_json(reader: FeedAccess, number: int) -> Json:
    """Reads the store. Only `outcome` tells anything of the answer."""
    post, outcome = reader.open(number)
    return summary_json(reader, post) | {
        "position": question_json(post.situation),
        "outcome": outcome and _outcome_json(reader, outcome),
    }


def summary_json(reader: FeedAccess, post: Post) -> Json:
    return _written_json(reader, post) | {
        "day": post.day and post.day.isoformat(),
        "question": post.question,
        "answers": post.answers,
        "comments": post.comments,
    }


def _written_json(reader: FeedAccess, written: Post | Comment) -> Json:
    is_unnamed_reader = written.author == reader.number and not written.name
    return {
        "id": written.number,
        "author": gettext("You") if is_unnamed_reader else written.name,
        "posted_at": written.posted_at.isoformat(timespec="seconds"),
        "edited": written.edited,
        "private": written.private,
        "may_share": written.private and not reader.is_alone,
        "may_edit": reader.may_edit(written),
        "may_delete": reader.may_delete(written),
    }


def _outcome_json(reader: FeedAccess, outcome: PostResults) -> Json:
    return graded_json(outcome.own) | {
        "split": [
            {
                "choice": str(judgement.played),
                "count": count,
                "loss": judgement.millipoints,
                "grade": Grade.of(judgement).value,
            }
            for judgement, count in outcome.split
        ],
        "comments": [_written_json(reader, c) | {"text": c.text} for c in outcome.comments],
        "next": reader.store.run(posts.latest_unanswered, reader.number),
    }
