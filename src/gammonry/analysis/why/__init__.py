"""Why one choice beats another, told only in things that were computed.

`play_causes` and `cube_causes` read themes from the board and have the engine try each. `explain`
gathers them with the other evidence, `main_reason` orders a play's causes, `play_facts` and
`cube_facts` choose what is worth saying, and `sentences` puts each fact into the reader's language.
"""

from gammonry.analysis.why.answers import Why, summary, themes_of, why
from gammonry.analysis.why.reasons import CubeReasons, PlayReasons, explain

__all__ = ["CubeReasons", "PlayReasons", "Why", "explain", "summary", "themes_of", "why"]
