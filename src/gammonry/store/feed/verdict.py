"""What the engine says of a post, and its JSON, which is spelt as in a review."""

import json
from dataclasses import dataclass, replace
from typing import Self

from gammonry.engine import Candidate, CubeDecision
from gammonry.rules import Situation
from gammonry.store.reviews.spelling import read_cube, read_play, write_cube, write_play


@dataclass(frozen=True, slots=True)
class Verdict:
    plays: tuple[Candidate, ...] = ()
    """Best first, and all searched to one depth."""
    cube: CubeDecision | None = None

    def including(self, play: Candidate) -> Self:
        if any(each.position == play.position for each in self.plays):
            return self
        return replace(self, plays=tuple(sorted([*self.plays, play], key=lambda c: -c.equity)))

    def written(self) -> str:
        plays = [write_play(each) for each in self.plays]
        fields = {"cube": write_cube(self.cube)} if self.cube else {"plays": plays}
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def read(cls, text: str, situation: Situation) -> Self:
        fields = json.loads(text)
        if "cube" in fields:
            return cls(cube=read_cube(fields["cube"]))
        return cls(tuple(read_play(each, situation) for each in fields["plays"]))
