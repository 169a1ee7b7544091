"""What `POST /api/why` takes and gives. Every figure is sent as the text to show."""

from pydantic import Field
from typing_extensions import TypeAliasType

from gammonry.analysis.why.searcher import PLY
from gammonry.analysis.why.sentences import Phrase
from gammonry.web.analysis.models import ChoiceText, Cubeless
from gammonry.web.core.board import Step
from gammonry.web.core.models import Body, Model, Omitted


class WhyRequest(Body):
    """Without `choice`, the best is explained. A play is compared with `best`, or `against`."""

    id: str = Field(max_length=200, description="An ID of the moment before the choice.")
    choice: ChoiceText | None = None
    against: ChoiceText | None = None
    best: ChoiceText | None = Field(
        default=None, description="The verdict of a deeper analysis, which the answer upholds."
    )
    is_clear: bool = Field(
        default=False, description="Whether that analysis calls the worse choice an error."
    )
    ply: int = Field(default=PLY, ge=PLY, le=4, description="The depth of the equities.")
    cubeless: Cubeless = False
    with_change: bool = Field(
        default=True,
        description="If false, `change` has only its title, and `/api/why/change` has the rest.",
    )


class ComparedChoice(Model):
    label: str
    equity: str
    chosen: bool


class FigureRow(Model):
    label: str
    detail: str
    figure: str
    bar: Omitted[float] = Field(default=None, description="From -1 to 1.")


class GapSplit(Model):
    rows: list[FigureRow]
    total: str
    note: str


class RollLine(Model):
    """What is played with a roll. `figure` and `id` may be empty."""

    title: str
    text: str
    figure: str = ""
    id: str = ""


class CauseRow(Model):
    """Something that the engine confirms. `text` may be empty."""

    theme: str
    label: str
    share: float | None = Field(description="Of the gap. A theme's first row has it.")
    text: str
    trial: str
    lines: list[RollLine]


class BoardMarks(Model):
    """Both plays, and the points and blots spoken of, as the side that chooses counts them."""

    better: list[Step]
    worse: list[Step]
    points: list[int]
    blots: list[int]


class RollCell(Model):
    roll: str
    figure: str
    heat: float = Field(description="From -1 to 1.")
    ringed: bool = False
    lines: list[RollLine]


class RollGrid(Model):
    """The 21 rolls, the one that matters most first."""

    headline: str
    note: str
    cells: list[RollCell]


class MarketGrid(RollGrid):
    title: str


class CountCell(Model):
    figure: str
    detail: str = ""


class CountRow(Model):
    label: str
    cells: tuple[CountCell, CountCell]


class WinShare(Model):
    share: float
    figure: str


class TakePointTable(Model):
    title: str
    wins: WinShare
    needed: WinShare
    rows: list[FigureRow]
    note: str


class EquityTable(Model):
    headline: str
    rows: list[FigureRow]
    note: str
    id: str


class ChangedPosition(Model):
    """`before` and `after` are SVG pictures."""

    id: str
    before: str
    after: str


class SmallestChange(Model):
    title: str
    text: str
    found: ChangedPosition | None = None


class ChangeAnswer(Model):
    change: SmallestChange | None


class _Explanation(Model):
    """The better choice comes first. A phrase's `opens` names the field that has its evidence."""

    ply: int
    choices: list[ComparedChoice]
    gap: str
    summary: list[Phrase]
    plain: str = Field(description="The summary for a beginner.")
    reads_plain: bool = Field(default=False, description="Whether the asker's settings prefer it.")
    plan: str = Field(description="The game plan of the side that chooses, if one stands out.")
    causes: list[CauseRow]
    marks: BoardMarks
    change: SmallestChange | None


class PlayExplanation(_Explanation):
    split: GapSplit
    rolls: RollGrid | None
    counts: list[CountRow]


class CubeExplanation(_Explanation):
    take: TakePointTable
    market: MarketGrid | None
    equities: EquityTable


Explanation = TypeAliasType("Explanation", PlayExplanation | CubeExplanation)
