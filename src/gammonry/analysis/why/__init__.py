"""Why one choice beats another, told only in things computed."""

from gammonry.analysis.why.reasons import CubeReasons, PlayReasons, explain

__all__ = ["CubeReasons", "PlayReasons", "explain"]
