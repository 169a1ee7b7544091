"""Acts on finished matches. Every process runs this, and whichever comes first does the work."""

import asyncio
import logging

from gammonry.club import ratings
from gammonry.club.locking import locked_transaction
from gammonry.club.tournaments import advance
from gammonry.rules import GammonryError
from gammonry.store import Store
from gammonry.store.club import results, tournaments
from gammonry.store.club.changes import NEWS
from gammonry.store.club.tournaments import TournamentStage
from gammonry.store.online import online_matches
from gammonry.store.online.forfeits import award_match
from gammonry.store.online.online_matches import RESULTS

_AFTER_A_FAILURE = 2  # seconds

_log = logging.getLogger(__name__)


def count_results(store: Store) -> None:
    """Count the matches that have ended, and move the tournaments on."""
    # A result is taken and counted in one transaction, so a crash neither loses nor repeats it.
    with locked_transaction(store) as connection:
        for outcome in online_matches.take_results(connection):
            if results.competitors(connection, [outcome.loser])[outcome.loser].is_suspended:
                results.leave_unrated(connection, outcome.match_number)  # They could not play.
            ratings.count(connection, outcome)
        running = tournaments.at_stage(connection, TournamentStage.RUNNING)
        given_up = [each for tournament in running for each in advance(connection, tournament)]
    for match_id, loser, cause in given_up:
        store.run(award_match, match_id, loser, cause)


async def count_results_forever(store: Store) -> None:
    """Count results whenever a match ends or the club changes, until cancelled."""
    with store.wakeups.subscribe(RESULTS, NEWS) as woken:
        while True:
            try:
                await asyncio.to_thread(count_results, store)
            except GammonryError as error:
                _log.warning("The club's results must wait: %s", error)
                await asyncio.sleep(_AFTER_A_FAILURE)
            else:
                await woken()
