"""What the engine says of a post. Its JSON is written as a review's is."""

import json
from dataclasses import dataclass, replace
from typing import Self

from gammonry.engine import Candidate, CubeDecision
from gammonry.rules import Position, Situation
from gammonry.store.review.decision_json import read_cube, read_play, write_cube, write_play


@dataclass(frozen=True, slots=True)
class Verdict:
    network: str
    plays: tuple[Candidate, ...] = ()
    """Best first, and all searched to one depth."""
    cube: CubeDecision | None = None

    @property
    def positions(self) -> list[Position]:
        return [each.position for each in self.plays]

    def joined(self, newer: Self) -> Self:
        """Return this verdict with a later search's plays. Another network's figures win.

        No play is dropped, since someone may have answered with it.
        """
        first, second = (self, newer) if newer.network == self.network else (newer, self)
        rest = [each for each in second.plays if each.position not in first.positions]
        plays = tuple(sorted([*first.plays, *rest], key=lambda each: -each.equity))
        return replace(first, plays=plays, network=(self if rest else newer).network)

    def written(self) -> str:
        plays = [write_play(each) for each in self.plays]
        fields = {"cube": write_cube(self.cube)} if self.cube else {"plays": plays}
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def read(cls, text: str, situation: Situation, network: str) -> Self:
        fields = json.loads(text)
        if "cube" in fields:
            return cls(network, cube=read_cube(fields["cube"]))
        return cls(network, tuple(read_play(each, situation) for each in fields["plays"]))
