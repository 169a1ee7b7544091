"""A library with enough reviewed matches for every sparring partner."""

from contextlib import closing
from functools import cache

import sqlalchemy as sa

from gammonry.analysis.bulk import engine_for
from gammonry.analysis.phases import GamePhase
from gammonry.analysis.sparring.games import play_match
from gammonry.analysis.sparring.style import Style
from gammonry.live import two_people
from gammonry.rules import Terms
from gammonry.store import Store
from gammonry.store.jobs.tables import jobs
from gammonry.store.library import names
from gammonry.store.review.tables import reviews
from tests.support.reviews import do_first_passes, play_here, short_game

TERMS = Terms(7)
TIMID = Style(6, {GamePhase.OPENING: 22}, doubling=-0.2, taking=-0.35)
BOLD = Style(6, doubling=0.2, taking=0.35)


@cache
def timid_against_bold(matches=8):
    played = (play_match(engine_for(0, 1), TERMS, (TIMID, BOLD), n) for n in range(matches))
    return [[event.action for event in match] for match in played]


def fill_library(home, timid, bold, rare):
    """The owner is `bold`, and has met `rare` once."""
    with closing(Store.open(home)) as store:
        for actions in timid_against_bold():
            play_here(store, TERMS, actions, two_people(timid, bold))
        play_here(store, TERMS, short_game(TERMS), two_people(rare, bold))
        do_first_passes(store)
        store.run(names.claim, 0, [bold])
        with store.transaction() as connection:  # Or a server would spend a minute looking deeper.
            connection.execute(reviews.update().values(second_pass=reviews.c.games))
            connection.execute(sa.delete(jobs))
