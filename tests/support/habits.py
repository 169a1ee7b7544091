"""A store with enough matches for a diagnosis, of a player who hits whatever can be hit."""

from datetime import date
from functools import cache

from benchmarks.faults import Player, story_of
from gammonry.analysis.bulk import engine_for
from gammonry.analysis.sparring.style import Style
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.library import importing
from gammonry.rules import BAR, Terms
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.library import names
from gammonry.store.review.tables import decisions, reviews
from tests.support.reviews import do_first_passes

NAMES = "Аня", "Юля"
_HITTER = Player(Style(3), bias=lambda play: 0.25 * play.position.mover[BAR])
_ERRATIC = Player(Style(3), bias=lambda play: _whim(play) * play.position.mover[BAR])


def _whim(play):
    """Whether a hit looks good goes by something that has no bearing on it."""
    return 0.5 if play.position.mover[13] % 2 else -0.5


@cache
def _matches(player):
    terms, made = Terms(5), []
    while sum(len(each.actions) for each in made) < 1800:
        story = story_of(engine_for(0, 1), player, terms, str(len(made)))
        actions = tuple(event.action for event in story)
        made.append(Transcript(terms, NAMES, actions, date=date(2025, 1, 1 + len(made))))
    return made


def store_a_hitter(store, owner=0, *, is_erratic=False):
    """Both sides count as the owner, and no job is left. Return the number of matches."""
    made = _matches(_ERRATIC if is_erratic else _HITTER)
    for each in made:
        importing.add(store, each, owner)
    do_first_passes(store)
    with store.transaction() as connection:
        connection.execute(reviews.update().values(second_pass=reviews.c.games))
        queue.cancel_kind(connection, JobKind.SECOND_PASS)
        connection.execute(decisions.update().values(themes=""))
        names.claim(connection, owner, NAMES)
    return len(made)
