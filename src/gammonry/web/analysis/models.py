"""What the analysis routes take and give. Figures are sent as text, so that all pages agree."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator
from typing_extensions import TypeAliasType

from gammonry.engine import DEEP, MAX_PLY, CubeAction
from gammonry.engine.panel import Mark, PlayerChances
from gammonry.formats import parse_id
from gammonry.rules import GammonryError, Situation
from gammonry.rules.choices import Choice
from gammonry.study.answers import read_choice
from gammonry.text import Message
from gammonry.web.core.board import Pair, Scene, Side, Step
from gammonry.web.core.models import Body, Model, Omitted

QUICK_PLY = 2  # Deeper answers take seconds, so this one is shown meanwhile.
LONGEST_PASTE = 20_000
PASTE_BYTES = 6 * LONGEST_PASTE + 100  # A character can take six bytes in JSON.

IdInAddress = Annotated[str, Query(alias="id", max_length=1000)]  # An address has less room.
PlayInAddress = Annotated[str, Query(max_length=100)]
ChoiceText = Annotated[
    str, Field(max_length=100, description="A play, or no double, double, take, pass or beaver.")
]
_Plies = Annotated[int, Field(ge=0, le=MAX_PLY)]
RolloutPly = Annotated[int, Field(ge=0, le=2, description="The depth of play within each trial.")]
Cubeless = Annotated[bool, Field(description="The game has no cube, and the ID does not say so.")]


def _one_fault(value: object, check: ValidatorFunctionWrapHandler) -> object:
    """Pydantic would give a fault for each kind of value, and name the kind and not the field."""
    try:
        return check(value)
    except ValidationError:
        raise GammonryError(
            Message('ply is a number from 0 to %(most)s, or "deep"', most=MAX_PLY)
        ) from None


PLY_OR_DEEP = WrapValidator(_one_fault)


class PositionRequest(Body):
    """Any position ID, or text that holds one."""

    id: Annotated[str, Field(max_length=LONGEST_PASTE)]


class ChoiceRequest(PositionRequest):
    played: ChoiceText | None = None

    def read(self) -> tuple[Situation, Choice | None]:
        situation = parse_id(self.id)
        return situation, None if self.played is None else read_choice(situation, self.played)


class AnalysisRequest(ChoiceRequest):
    ply: Annotated[_Plies | Literal["deep"], PLY_OR_DEEP] = QUICK_PLY


def depths_for(asked: int | Literal["deep"]) -> list[int]:
    """Return the depth of each answer: a quick one comes first, if the one asked for is slow."""
    ply = DEEP if asked == "deep" else asked
    return sorted({min(ply, QUICK_PLY), ply})


class PositionView(Model):
    """A position as the side that must decide sees it."""

    id: str
    gnubg_id: str
    decision: Literal["play", "double", "take"] | None
    scene: Scene
    description: str = Field(description="The board in words, for those who cannot see it.")


class AnalysisLine(Model):
    label: str
    equity: str
    gap: str = Field(description="It is empty on the best line.")
    mark: Mark
    mwc: str | None = Field(description="The match-winning chance, or null outside a match.")
    error: Omitted[str] = Field(default=None, description="A rollout's standard error.")


class CandidateLine(AnalysisLine):
    rank: int
    ply: int
    steps: list[Step]
    chances: Pair[PlayerChances]


class PlayedLine(Model):
    """Which line the choice that was made is, and what it cost whoever made it."""

    index: int
    label: str
    gap: str
    mark: Mark


class RolloutProgress(Model):
    trials: int
    clear: Omitted[bool] = None


class _Analysis(Model):
    """What every analysis has. The side that must decide is `near` in it."""

    ply: int = Field(description="The depth of the search, or 8 for the deep level.")
    played: Omitted[PlayedLine] = None
    rollout: Omitted[RolloutProgress] = None
    goal: Omitted[int] = Field(
        default=None, description="The most trials that a running rollout makes."
    )
    kept: Omitted[bool] = Field(
        default=None, description="Whether a rollout is long enough to keep."
    )


class PlayAnalysis(_Analysis):
    kind: Literal["plays"] = "plays"
    candidates: list[CandidateLine]


class CubeAnalysis(_Analysis):
    """The lines are no double, the double taken or beavered, and the double passed."""

    kind: Literal["cube"] = "cube"
    doubler: Side = Field(description="The equities are this side's.")
    lines: list[AnalysisLine]
    wrong_answer: int = Field(description="The line whose gap is the taker's loss.")
    verdict: str
    answer: Literal["take", "pass", "beaver"] | None = Field(description="If `near` is doubled.")
    chances: Pair[PlayerChances]


class PositionAnalysis(_Analysis):
    """What a position is worth where there is no decision to make."""

    kind: Literal["position"] = "position"
    line: AnalysisLine
    chances: Pair[PlayerChances]


Analysis = TypeAliasType(
    "Analysis",
    Annotated[PlayAnalysis | CubeAnalysis | PositionAnalysis, Field(discriminator="kind")],
)


class ScoreCell(Model):
    """The cube decision at one score. Where no double is possible, `action` is null."""

    away: tuple[int, int] = Field(description="The doubler's points to go, then the taker's.")
    crawford: bool
    action: CubeAction | None = None
    verdict: Omitted[str] = None
    equities: Omitted[list[str]] = None
    close: Omitted[bool] = Field(default=None, description="Another choice loses less than 0.020.")


class ScoreRow(Model):
    cells: list[ScoreCell]
