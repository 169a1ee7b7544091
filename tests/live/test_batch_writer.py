import asyncio

from gammonry.live.batch_writer import BatchWriter
from gammonry.rules import MatchState, Terms, judged
from gammonry.store.matches.queries import create_match, load_actions
from gammonry.store.matches.writing import MatchChange, NumberTakenError, append_actions
from tests.support.matches import SEATS, game_won_by


def test_a_stale_change_fails_alone(store):
    game = game_won_by(0)
    events = judged(MatchState(Terms(5)), game)
    matches = [store.run(create_match, Terms(5), SEATS) for _ in range(3)]
    store.run(append_actions, MatchChange(matches[1], events[:1]))

    async def write_together():
        writer = BatchWriter(store)
        writes = (writer.write(MatchChange(match, events)) for match in matches)
        return await asyncio.gather(*writes, return_exceptions=True)

    first, stale, last = asyncio.run(write_together())
    assert (first, type(stale), last) == (None, NumberTakenError, None)
    assert [store.run(load_actions, match) for match in matches] == [game, game[:1], game]
