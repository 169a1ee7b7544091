"""Reviews as rows: which are due, who is working on them, and what they found."""

from gammonry.store.reviews.decisions import board_bytes
from gammonry.store.reviews.findings import decision, keep, keep_unmade, load, save, unmade
from gammonry.store.reviews.queue import Claim, Progress, Queue, Stage, progress

__all__ = [
    "Claim",
    "Progress",
    "Queue",
    "Stage",
    "board_bytes",
    "decision",
    "keep",
    "keep_unmade",
    "load",
    "progress",
    "save",
    "unmade",
]
