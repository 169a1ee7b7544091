"""Cards and collections to study."""

from contextlib import closing

from gammonry.rules import Terms
from gammonry.store import Store
from tests.support.matches import SEATS
from tests.support.reviews import do_first_passes, play_here, short_game

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
MARKUP = "<img src=x onerror=alert(1)> & [sound:x.mp3]"


def make_two_mistakes(home, owner=0):
    """A bad 3-1 and a bad double, against the computer."""
    with closing(Store.open(home)) as store:
        play_here(store, Terms(5), short_game(Terms(5)), SEATS, owner)
        do_first_passes(store)
