"""What the review's routes take and give. `near` is the player at the bottom."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import Field

from gammonry.engine.panel import Mark
from gammonry.web.analysis.models import Analysis, RolloutPly
from gammonry.web.core.board import Pair, Scene, Side, Step
from gammonry.web.core.models import Body, Model
from gammonry.web.core.settings import Settings

Near = Annotated[int | None, Query(ge=0, le=1, description="The player at the bottom.")]
MarkName = Literal["", "inaccuracy", "mistake", "blunder"]


class ReanalysisRequest(Body):
    depth: Literal[2, 3, 4, "deep", "rollout"]
    ply: RolloutPly = 0


class FileLine(Model):
    label: str
    equity: str
    error: str = Field(default="", description="A rollout's standard error.")
    gap: str
    depth: str = ""
    played: bool = False
    steps: list[Step] | None = Field(default=None, description="Null if the board cannot show it.")


class FileAnalysis(Model):
    """The analysis that another program stored in the match's file."""

    source: str
    is_rollout: bool
    lines: list[FileLine]


class RollLuck(Model):
    equity: str
    name: str


class JudgedChoice(Model):
    played: str
    best: str
    is_choice: bool
    analysis: Analysis


class ReviewedMove(Model):
    """A line of the move list. `id` and `scene` are of the position before the choice."""

    seq: int
    game: int
    by: Side
    id: str
    scene: Scene
    steps: list[Step]
    text: str
    mark: Mark
    grade: MarkName
    loss: str
    finding: str
    attempt: str = Field(description="What the tutor stopped. The verdict is then about that.")
    luck: RollLuck | None
    comment: str
    roll: bool = Field(description="The player rolled where they could have doubled.")
    quiet: bool = Field(description="That roll was right, and is left out of the list.")
    open: bool = Field(description="The file ends before the choice is made.")
    judged: JudgedChoice | None = Field(description="It is null until the review gets here.")
    chance: float | None = Field(description="The chance, from 0 to 1, that `near` then wins.")
    stored: FileAnalysis | None


class ReviewedGame(Model):
    number: int
    score: Pair[int]
    score_after: Pair[int]
    crawford: bool
    practice: bool
    result: str
    pr: Pair[str]
    moments: list[ReviewedMove]


class SummaryRow(Model):
    label: str
    cells: Pair[str]
    notes: Pair[str]
    grade: MarkName = ""
    meaning: str = ""


class GraphPoint(Model):
    """`x` and `y` are in per cent of the graph, from its top left."""

    seq: int
    x: float
    y: float
    grade: MarkName
    text: str


class ChanceGraph(Model):
    title: str
    spots: list[GraphPoint]
    games: list[float] = Field(description="Where each game after the first begins.")


class ReviewProgress(Model):
    text: str = Field(description="It is empty once there is nothing to tell.")
    share: float | None = Field(description="From 0 to 1 while work goes on, and otherwise null.")
    revision: int = Field(description="It rises whenever a verdict changes.")
    network: str | None = Field(description="The fingerprint of the network that judged it all.")


class ReviewChanges(Model):
    """The games whose review has changed, each whole, and the figures of the whole match."""

    progress: ReviewProgress
    games: list[ReviewedGame]
    pr: Pair[str]
    band: Pair[str]
    rows: list[SummaryRow]
    unmade: Analysis | None = Field(
        description="What is kept of the decision at which a file stops, if its game is in `games`."
    )


class MatchReview(ReviewChanges):
    """Every game of a match, with as much of its review as is done."""

    names: Pair[str]
    score: Pair[int]
    graph: ChanceGraph
    start: Scene = Field(description="The board of a match that has no move.")
    over: bool
    outcome: str = Field(description="Who won by a forfeit and why. Otherwise it is empty.")
    cubeless: bool


class ReviewPage(Model):
    id: str
    near: int
    you: int | None = Field(description="The reader's seat, in a match against the computer.")
    review: MatchReview
    settings: Settings
    cubeless: bool = Field(description="No cube is drawn.")
