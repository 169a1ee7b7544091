"""The computer's named levels. How it errs at a given PR is in `analysis/sparring`."""

from enum import Enum

from gammonry.text import pgettext


class Level(Enum):
    BEGINNER = "beginner"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    DEEP = "deep"
    """It plays at the engine's deep level, and the others by a search."""

    @property
    def label(self) -> str:
        return {
            Level.BEGINNER: pgettext("level", "Beginner"),
            Level.MEDIUM: pgettext("level", "Medium"),
            Level.HARD: pgettext("level", "Hard"),
            Level.EXPERT: pgettext("level", "Expert"),
            Level.DEEP: pgettext("level", "Deep"),
        }[self]

    @property
    def pr(self) -> float:
        """The PR that it plays at, or 0 for a level that makes no errors on purpose."""
        return {Level.BEGINNER: 25, Level.MEDIUM: 12, Level.HARD: 6}.get(self, 0)

    @property
    def uses_cube_by_default(self) -> bool:
        return self not in (Level.BEGINNER, Level.MEDIUM)
