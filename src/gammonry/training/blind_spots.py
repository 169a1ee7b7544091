"""Sends self-play to where the network is most wrong."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from gammonry.training.starts import KINDS

USUAL = "opening"
_USUAL_SHARE = 0.5  # of the games, which is about two thirds of the positions
_REPLAYED_SHARE = 0.25  # of the others: they start from the last round's worst positions
_KEPT = 0.15  # of a kind's games: those whose worst position is kept for that
_MEMORY = 0.95
_NEAREST = 0.2
_STRIDE = 0.01  # the most that a kind's reach grows in a round
_LEARNED = 0.03  # an error in equity at which it grows so fast


class Finding(NamedTuple):
    """How far the bare network was from its targets, along one game."""

    kind: str
    turns: int
    total_error: float
    worst_error: float
    worst_board: bytes


@dataclass(frozen=True)
class BlindSpots:
    errors: dict[str, float] = field(default_factory=lambda: dict.fromkeys(KINDS, _LEARNED))
    reaches: dict[str, float] = field(default_factory=lambda: dict.fromkeys(KINDS, _NEAREST))
    worst: list[tuple[str, bytes]] = field(default_factory=list)

    def choose(self, random: Random) -> tuple[str, bytes | None]:
        """A kind of start, and a position of it if one is to be played again."""
        if random.random() < _USUAL_SHARE:
            return USUAL, None
        if self.worst and random.random() < _REPLAYED_SHARE:
            return random.choice(self.worst)
        # By the root of the error, or the oddest positions would crowd out those that players meet.
        odd = {kind: error**0.5 for kind, error in self.errors.items() if kind != USUAL}
        return random.choices(list(odd), list(odd.values()))[0], None

    def after(self, findings: Iterable[Finding]) -> "BlindSpots":
        errors, reaches, worst = dict(self.errors), dict(self.reaches), []
        games: dict[str, list[Finding]] = {}
        for finding in findings:
            games.setdefault(finding.kind, []).append(finding)
        for kind, found in games.items():
            error = sum(game.total_error for game in found) / sum(game.turns for game in found)
            errors[kind] = _MEMORY * errors[kind] + (1 - _MEMORY) * error
            stride = _STRIDE * (_LEARNED / max(errors[kind], _LEARNED)) ** 2
            reaches[kind] = min(reaches[kind] + stride, 1.0)
            found.sort(key=lambda game: -game.worst_error)
            worst += [(kind, game.worst_board) for game in found[: 1 + int(_KEPT * len(found))]]
        return replace(self, errors=errors, reaches=reaches, worst=worst)
