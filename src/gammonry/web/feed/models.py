"""What the feed's routes take and give, and what its pages carry."""

from datetime import date
from typing import Any, Self

from gammonry.formats.transcripts.default_names import DefaultName
from gammonry.store.feed.comments import Comment
from gammonry.store.feed.posts import Post
from gammonry.study.answers import Grade
from gammonry.study.feed.access import FeedAccess, PostResults
from gammonry.study.feed.texts import CommentText, QuestionText
from gammonry.web.analysis.models import ChoiceText, PositionRequest
from gammonry.web.core.models import Body, Model
from gammonry.web.core.settings import Settings
from gammonry.web.study.models import AskedPosition, GradedAnswer


class NewPost(PositionRequest):
    question: QuestionText = ""


class PostChange(Body):
    question: QuestionText


class PostAnswer(Body):
    answer: ChoiceText


class NewComment(Body):
    text: CommentText


class PostOrCommentId(Model):
    id: int


class Authored(Model):
    """What posts and comments have in common. Only its author sees one that is `private`.

    `author` is null for a daily problem, and "You" without a club.
    """

    id: int
    author: str | None
    posted_at: str
    edited: bool
    private: bool
    may_share: bool
    may_edit: bool
    may_delete: bool

    @classmethod
    def of(cls, reader: FeedAccess, written: Post | Comment, **more: Any) -> Self:
        is_own = written.author == reader.number
        return cls(
            id=written.number,
            author=written.name or (DefaultName.YOU if is_own else None),
            posted_at=written.posted_at.isoformat(timespec="seconds"),
            edited=written.edited,
            private=written.private,
            may_share=written.private and not reader.is_alone,
            may_edit=reader.may_edit(written),
            may_delete=reader.may_delete(written),
            **more,
        )


class FeedComment(Authored):
    text: str


class AnswerCount(Model):
    """How many gave one answer. The loss is in millipoints."""

    choice: str
    count: int
    loss: int
    grade: Grade


class PostOutcome(GradedAnswer):
    """`split` has the best answer first. `next` is a post that the reader has yet to answer."""

    split: list[AnswerCount]
    comments: list[FeedComment]
    next: int | None


class FeedPost(Authored):
    """Only `outcome` tells anything of the answer, and it is null until the reader has answered."""

    day: date | None
    question: str
    answers: int
    comments: int
    position: AskedPosition
    outcome: PostOutcome | None

    @classmethod
    def read(cls, reader: FeedAccess, number: int, **more: Any) -> Self:
        """It reads the store, so keep it off the event loop."""
        post, results = reader.open(number)
        return cls.of(
            reader,
            post,
            day=post.day,
            question=post.question,
            answers=post.answers,
            comments=post.comments,
            position=AskedPosition.of(post.situation),
            outcome=results and _outcome(reader, results),
            **more,
        )


class AnsweredPost(FeedPost):
    """If `counted` is false, an earlier answer stands."""

    counted: bool


class FeedPostPage(Model):
    post: FeedPost
    is_club: bool
    settings: Settings


class NewPostPage(Model):
    settings: Settings


def _outcome(reader: FeedAccess, results: PostResults) -> PostOutcome:
    split = [
        AnswerCount(choice=str(each.played), count=n, loss=each.millipoints, grade=Grade.of(each))
        for each, n in results.split
    ]
    comments = [FeedComment.of(reader, each, text=each.text) for each in results.comments]
    return PostOutcome.of(results.own, split=split, comments=comments, next=results.unanswered)
