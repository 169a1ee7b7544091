"""What the routes for quizzes, cards and collections take and give."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gammonry.analysis import Judgement
from gammonry.rules import Situation
from gammonry.store.search.filters import MAX_QUERY
from gammonry.study.answers import Grade
from gammonry.study.collections import CollectionName, InvalidTextError, Note, Tags
from gammonry.study.quizzes import QuizItem
from gammonry.study.repetition import CardForm
from gammonry.study.wording import conditions, task
from gammonry.text import Message
from gammonry.web.analysis.models import Analysis, ChoiceText, Cubeless, PositionView
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.analysis.position_view import position_json
from gammonry.web.core.models import Body, Model, Omitted
from gammonry.web.core.parameters import Number
from gammonry.web.core.settings import Settings

_Id = Annotated[str, Field(max_length=200)]
_Roll = Annotated[str, Field(pattern="^[1-6]{2}$")]


class QuestionRequest(Body, use_attribute_docstrings=True):
    """It has one of `id`, `rolls` and `seed`."""

    id: _Id | None = None
    rolls: tuple[_Roll, _Roll] | None = None
    """An opening roll, which the engine plays, and the roll that replies."""
    seed: Number | None = None
    """It chooses a problem from the engine's own games."""
    cubeless: Cubeless = False
    neighbour_of: Number | None = None
    """With `id`, a decision of yours. A position near it is asked, where your choice is right."""


class Answer(Body):
    """`id` is the position that was asked."""

    id: _Id
    answer: ChoiceText


class QuizAnswer(Answer, use_attribute_docstrings=True):
    cubeless: Cubeless = False
    entry: Number | None = None
    """A position in one of your collections, whose note comes with the grade."""
    decision: Number | None = None
    """A decision of yours. What was chosen there comes with the grade."""


class AskedPosition(PositionView):
    """All that is needed to answer, and nothing that the engine thinks."""

    task: str
    conditions: str
    cubeless: bool

    @classmethod
    def of(cls, situation: Situation, **more: Any) -> Self:
        return cls(
            **dict(position_json(situation)),
            task=task(situation),
            conditions=conditions(situation),
            cubeless=situation.cubeless,
            **more,
        )


class QuizQuestion(AskedPosition):
    """`lead` tells of the opponent's opening play, and `changes` how a neighbour differs."""

    lead: str
    changes: list[str]


class GradedAnswer(Model):
    """A choice is a play in notation or a cube action. The loss is in millipoints."""

    choice: str
    best: str
    loss: int
    grade: Grade
    right: bool
    analysis: Analysis

    @classmethod
    def of(cls, judgement: Judgement, **more: Any) -> Self:
        return cls(
            choice=str(judgement.played),
            best=str(judgement.best),
            loss=judgement.millipoints,
            grade=Grade.of(judgement),
            right=Grade.of(judgement).is_right,
            analysis=judgement_json(judgement),
            **more,
        )


class SourceDecision(Model):
    """The decision in a match that a question was made from."""

    form: CardForm
    name: str
    played: str
    loss: int
    address: str


class GradedQuizAnswer(GradedAnswer):
    origin: Omitted[SourceDecision] = None
    note: Omitted[str] = None


class NextCard(Model):
    """`due` counts this card too. If it is 0, the other fields are absent."""

    due: int
    card: Omitted[int] = None
    question: Omitted[AskedPosition] = None


class AnsweredCard(Model):
    """`mistake` was made in the position `original`. The card comes again in `days`."""

    number: int
    form: CardForm
    changes: list[str]
    original: str
    mistake: str
    days: int


class GradedCardAnswer(GradedAnswer):
    card: AnsweredCard


class CardChange(Body):
    dropped: bool


# With that option on, every key of an item would be described as required.
class QuizPage(Model, json_schema_serialization_defaults_required=False):
    """What a quiz's page carries. Without `items`, the quiz is of today's cards."""

    items: list[QuizItem] | None
    round_size: int
    settings: Settings


class CollectionChange(Body):
    name: CollectionName


class PositionNotes(Body):
    """The tags have spaces or commas between them."""

    note: Note = ""
    tags: Tags = ""


class NewPositions(PositionNotes, use_attribute_docstrings=True):
    """It has one of `id` and `search`."""

    id: _Id | None = None
    search: Annotated[str, Field(max_length=MAX_QUERY)] | None = None
    """As in the address of the search page. Its first 200 positions are added."""
    collection: CollectionName
    """Its name. A collection that is not there yet is made."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.id is None) == (self.search is None):
            raise InvalidTextError(Message("give one of id and search"))
        return self


class CollectionNumber(Model):
    collection: int
