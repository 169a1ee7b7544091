"""The kinds of job, and which goes before which. Their values are in users' databases."""

from enum import StrEnum


class JobKind(StrEnum):
    FIRST_PASS = "first pass"
    SECOND_PASS = "second pass"
    ROLLOUT = "rollout"
    """One that its owner may be watching."""
    BACKGROUND_ROLLOUT = "background rollout"
    ROLLOUT_UPDATE = "rollout update"
    """Brings a rollout's verdict into the reviews that have its position."""
    FIND_HABITS = "find habits"
    FIND_THEMES = "find themes"
    REDO_POST = "redo post"
    REDO_GAMES = "redo games"
    REDO_DEEP_ANALYSES = "redo deep analyses"


PRIORITIES = {
    JobKind.FIRST_PASS: 50,
    JobKind.ROLLOUT: 45,
    JobKind.ROLLOUT_UPDATE: 44,
    JobKind.FIND_HABITS: 42,
    JobKind.REDO_POST: 30,
    JobKind.REDO_GAMES: 20,
    JobKind.FIND_THEMES: 15,
    JobKind.BACKGROUND_ROLLOUT: 12,  # It may run for days, and must not hold up the work above.
    JobKind.SECOND_PASS: 11,  # A large import's takes many hours, and nobody has asked for it.
    JobKind.REDO_DEEP_ANALYSES: 10,
}
WATCHED_REVIEW = 43
"""The least priority of a review that someone is looking at."""
