"""Reviews as rows: which are due, who is working on them, and what they found."""

from gammonry.store.review.decisions import board_bytes
from gammonry.store.review.findings import (
    decision,
    keep,
    keep_unmade,
    load,
    outdated_games,
    outdated_seqs,
    save,
    totals,
    unmade,
)
from gammonry.store.review.games import changed_since, story
from gammonry.store.review.queue import Claim, Progress, Queue, Stage, progress

__all__ = [
    "Claim",
    "Progress",
    "Queue",
    "Stage",
    "board_bytes",
    "changed_since",
    "decision",
    "keep",
    "keep_unmade",
    "load",
    "outdated_games",
    "outdated_seqs",
    "progress",
    "save",
    "story",
    "totals",
    "unmade",
]
