"""Why one choice beats another, told only in things that were computed.

`explain` gathers the evidence. `play_facts` and `cube_facts` choose what is worth saying of it, and
`sentences` puts each fact into the reader's language.
"""

from gammonry.analysis.why.reasons import CubeReasons, PlayReasons, explain

__all__ = ["CubeReasons", "PlayReasons", "explain"]
