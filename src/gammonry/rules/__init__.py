"""The rules of backgammon as frozen values in plain Python. Private: import from `gammonry`."""

from gammonry.rules.actions import BLACK, COLOURS, WHITE, colour_label
from gammonry.rules.cube import (
    MAX_CUBE,
    MAX_MATCH_LENGTH,
    Cube,
    CubeOwner,
    Money,
    Score,
    may_beaver,
    may_double,
)
from gammonry.rules.dice import ROLLS, Roll, RollLike
from gammonry.rules.errors import (
    AmbiguousPlayError,
    GammonryError,
    IllegalActionError,
    IllegalPlayError,
    ImpossiblePositionError,
    MalformedIdError,
    UnreadablePlayError,
)
from gammonry.rules.events import Event, judged
from gammonry.rules.match import Ending, GameEnd, MatchState, Phase
from gammonry.rules.play import Play
from gammonry.rules.position import Pips, Position, play_unchecked
from gammonry.rules.referee import advance, replay
from gammonry.rules.result import Result, certain_loss, points_for, result_against
from gammonry.rules.situation import Situation
from gammonry.rules.steps import BAR, CHECKERS, OFF, Step
from gammonry.rules.terms import CLASSIC, Terms

__all__ = [
    "BAR",
    "BLACK",
    "CHECKERS",
    "CLASSIC",
    "COLOURS",
    "MAX_CUBE",
    "MAX_MATCH_LENGTH",
    "OFF",
    "ROLLS",
    "WHITE",
    "AmbiguousPlayError",
    "Cube",
    "CubeOwner",
    "Ending",
    "Event",
    "GameEnd",
    "GammonryError",
    "IllegalActionError",
    "IllegalPlayError",
    "ImpossiblePositionError",
    "MalformedIdError",
    "MatchState",
    "Money",
    "Phase",
    "Pips",
    "Play",
    "Position",
    "Result",
    "Roll",
    "RollLike",
    "Score",
    "Situation",
    "Step",
    "Terms",
    "UnreadablePlayError",
    "advance",
    "certain_loss",
    "colour_label",
    "judged",
    "may_beaver",
    "may_double",
    "play_unchecked",
    "points_for",
    "replay",
    "result_against",
]
