"""Backgammon for Python: the rules, notation, position IDs, match files and an engine.

>>> import gammonry as bg
>>> start = bg.Position.opening()
>>> start.after("8/5 6/5", roll="31").pips
Pips(mover=167, opponent=163)

The names in `__all__` are the library. Every module inside the package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gammonry.formats import gnubg_id, parse_id, position_id, xgid
from gammonry.formats.errors import UnreadableMatchError
from gammonry.rules import (
    AmbiguousPlayError,
    Cube,
    CubeOwner,
    GammonryError,
    IllegalPlayError,
    ImpossiblePositionError,
    MalformedIdError,
    Money,
    Pips,
    Play,
    Position,
    Roll,
    Score,
    Situation,
    Step,
    UnreadablePlayError,
    may_double,
)

if TYPE_CHECKING:
    from gammonry.engine import (
        Cancel,
        Candidate,
        Chances,
        Choices,
        CubeAction,
        CubeDecision,
        Engine,
        RolledOut,
        Rollout,
        SearchCancelled,
    )
    from gammonry.formats.mat import write_mat
    from gammonry.formats.reading import parse_match, read_match
    from gammonry.formats.sgf import write_sgf
    from gammonry.formats.transcript import Transcript
    from gammonry.formats.walking import read_matches

    __version__: str

__all__ = [
    "AmbiguousPlayError",
    "Cancel",
    "Candidate",
    "Chances",
    "Choices",
    "Cube",
    "CubeAction",
    "CubeDecision",
    "CubeOwner",
    "Engine",
    "GammonryError",
    "IllegalPlayError",
    "ImpossiblePositionError",
    "MalformedIdError",
    "Money",
    "Pips",
    "Play",
    "Position",
    "Roll",
    "RolledOut",
    "Rollout",
    "Score",
    "SearchCancelled",
    "Situation",
    "Step",
    "Transcript",
    "UnreadableMatchError",
    "UnreadablePlayError",
    "gnubg_id",
    "may_double",
    "parse_id",
    "parse_match",
    "position_id",
    "read_match",
    "read_matches",
    "write_mat",
    "write_sgf",
    "xgid",
]

_MATCH_FILES = {
    "Transcript": "transcript",
    "parse_match": "reading",
    "read_match": "reading",
    "read_matches": "walking",
    "write_mat": "mat",
    "write_sgf": "sgf",
}

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

    def __getattr__(name: str) -> object:
        """Load the engine, the file readers and the metadata only for those who ask for them."""
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name in _MATCH_FILES:
            return getattr(import_module(f"gammonry.formats.{_MATCH_FILES[name]}"), name)
        if name in __all__:
            return getattr(import_module("gammonry.engine"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
