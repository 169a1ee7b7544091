"""The training behind a network. Its weights file carries this, so a run can go on from there."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gammonry.training.blind_spots import BlindSpots, Finding


@dataclass(frozen=True)
class History:
    rounds: int = 0
    positions: int = 0
    core_hours: float = 0.0  # of CPU time, on every machine that took part
    blind_spots: BlindSpots = field(default_factory=BlindSpots)

    def after_round(self, findings: Sequence[Finding], cpu_seconds: float) -> "History":
        return History(
            self.rounds + 1,
            self.positions + sum(finding.turns for finding in findings),
            self.core_hours + cpu_seconds / 3600,
            self.blind_spots.after(findings),
        )

    def notes(self) -> dict[str, str]:
        return {
            "rounds": str(self.rounds),
            "positions": str(self.positions),
            "core_hours": f"{self.core_hours:.4f}",
            "errors": json.dumps(self.blind_spots.errors),
            "reaches": json.dumps(self.blind_spots.reaches),
        }

    @classmethod
    def from_notes(cls, notes: Mapping[str, str]) -> "History":
        """What the notes do not say starts afresh, such as a kind of start that is new."""
        fresh = BlindSpots()
        errors, reaches = (
            {kind: json.loads(notes.get(name, "{}")).get(kind, at) for kind, at in kinds.items()}
            for name, kinds in (("errors", fresh.errors), ("reaches", fresh.reaches))
        )
        counts = int(notes.get("rounds", 0)), int(notes.get("positions", 0))
        return cls(*counts, float(notes.get("core_hours", 0)), BlindSpots(errors, reaches))
