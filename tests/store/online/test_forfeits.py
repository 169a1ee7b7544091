from concurrent.futures import ThreadPoolExecutor

from gammonry.rules import BLACK
from gammonry.rules.actions import Forfeit, ForfeitCause
from gammonry.store.accounts import accounts
from gammonry.store.matches.queries import load_actions
from gammonry.store.online.forfeits import award_match
from gammonry.store.online.online_matches import Clock, create_online_match, take_results
from gammonry.store.online.state import OnlineState, load_state


def test_of_many_awards_at_once_one_ends_the_match_and_keeps_the_reserves(store):
    white, black = (store.run(accounts.add_guest, name)[0].number for name in "AB")
    match = store.run(create_online_match, 3, white, black, Clock(2, 10))
    with ThreadPoolExecutor(8) as pool:
        ended = list(pool.map(lambda _: store.run(award_match, match.id, black), range(8)))
    assert ended.count(True) == 1
    assert store.run(load_actions, match) == [Forfeit(BLACK, ForfeitCause.AWARD)]
    assert [result.winner for result in store.run(take_results)] == [white]
    assert store.run(load_state, match, 1, None) == (OnlineState(Clock(2, 10), (30, 30)), [])
