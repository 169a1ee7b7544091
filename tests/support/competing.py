"""Members and finished matches, made straight in a club's store."""

import threading
from concurrent.futures import ThreadPoolExecutor

from gammonry.rules import GammonryError, MatchState, judged
from gammonry.store.accounts import accounts
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.writing import MatchChange, append_actions
from tests.support.matches import game_won_by


def members(store, count):
    names = (f"member {each}" for each in range(count))
    joined = (
        store.run(accounts.add_member, accounts.Membership(n, n, "?"), None, None) for n in names
    )
    return [account.number for account, _ in joined]


def win_games(store, match_id, *winners):
    """Each of these accounts in turn wins a game for one point."""
    match = store.run(find_match, match_id)
    seats, before = [seat.account for seat in match.seats], store.run(load_actions, match)
    added = [action for winner in winners for action in game_won_by(seats.index(winner))]
    store.run(
        append_actions,
        MatchChange(match, judged(MatchState(match.terms), before + added)[len(before) :]),
    )


def race(*calls):
    """What each returned, or the refusal that it raised."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except GammonryError as refusal:
            return refusal

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
