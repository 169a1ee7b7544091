"""Cards and collections to study."""

import time
from contextlib import closing

from gammonry.rules import MatchState, Terms, judged
from gammonry.rules.actions import Double, Drop
from gammonry.store import Store
from gammonry.store.matches.practice import keep_attempt
from gammonry.store.matches.queries import create_match
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.study.repetition import today
from tests.support.matches import PERSON, SEATS
from tests.support.reviews import turns
from tests.support.server import FIRST_COMPILE

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
MARKUP = "<img src=x onerror=alert(1)> & [sound:x.mp3]"


def make_two_mistakes(server, owner=0):
    """A bad 3-1 that the tutor stopped, and a bad double. Waits for the server to review them."""
    terms, deadline = Terms(5), time.monotonic() + FIRST_COMPILE
    _, stopped = turns(terms, PERSON, "31: 6/3 6/5")
    game = [*turns(terms, PERSON, "31: 8/5 6/5", "61: 13/7 8/7"), Double(0), Drop(1)]
    with closing(Store.open(server.home)) as store:
        match = store.run(create_match, terms, SEATS, owner)
        store.run(keep_attempt, match, 2, PERSON, stopped)
        store.run(append_actions, MatchChange(match, judged(MatchState(terms), game)))
        while today(store, owner).due < 2:
            assert time.monotonic() < deadline, "the mistakes did not become cards"
            time.sleep(0.05)
