import asyncio
import sqlite3
from contextlib import closing

import pytest

from gammonry.engine import Engine
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live import Lobby, StaleError, seeded_dice
from gammonry.rules import IllegalActionError, Phase, Roll, Terms
from gammonry.rules.actions import Move, OpeningThrow, Throw
from gammonry.store import Store, StoreError
from gammonry.store.db.sqlite import FILE_NAME
from tests.support.matches import COMPUTER, PERSON, stored_match

STEPS = (8, 5), (6, 5)


@pytest.fixture
def open_match(tmp_path):
    """Each call gives a copy of its own, as another process would have. The computer sleeps."""
    with closing(Store.open(tmp_path)) as store:
        yield lambda match_id, dice=None: Lobby(store, EngineScheduler(Engine), dice).look_at(
            match_id
        )


def test_a_copy_that_loses_the_race_takes_the_stored_action(tmp_path, open_match):
    match_id = stored_match(tmp_path, Terms(5), [OpeningThrow(PERSON, Roll(3, 1))])

    async def scenario():
        first, second = await open_match(match_id), await open_match(match_id)
        await first.act(2, Move(PERSON, STEPS))
        with pytest.raises(StaleError):
            await second.act(2, Move(PERSON, ((13, 10), (10, 9))))
        assert (second.seq, second.state) == (2, first.state)

    asyncio.run(scenario())


def test_what_could_not_be_stored_is_not_told(tmp_path, open_match):
    match_id = stored_match(tmp_path, Terms(5), [OpeningThrow(PERSON, Roll(3, 1))])
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("CREATE TRIGGER full BEFORE INSERT ON actions BEGIN SELECT broken(); END")

    async def scenario():
        match = await open_match(match_id)
        with pytest.raises(StoreError, match="the database failed"):
            await match.act(2, Move(PERSON, STEPS))
        assert (match.seq, match.state.phase) == (1, Phase.PLAY)

    asyncio.run(scenario())


@pytest.mark.parametrize(("length", "phase"), [(5, Phase.ROLL), (1, Phase.PLAY)])
def test_a_person_who_cannot_double_is_rolled_for(tmp_path, open_match, length, phase):
    match_id = stored_match(tmp_path, Terms(length), [OpeningThrow(COMPUTER, Roll(3, 1))])

    async def scenario():
        match = await open_match(match_id, seeded_dice(1))
        await match.act(2, Move(COMPUTER, STEPS))
        assert (match.state.to_act, match.state.phase) == (PERSON, phase)
        assert (await open_match(match_id)).state == match.state

    asyncio.run(scenario())


def test_dice_are_drawn_only_for_a_roll_that_is_due(tmp_path, open_match):
    opened = [OpeningThrow(PERSON, Roll(3, 1)), Move(PERSON, STEPS)]
    match_id, drawn = stored_match(tmp_path, Terms(5), opened), []

    def dice(throw):
        drawn.append(throw)
        return iter([2, 6])

    async def scenario():
        match = await open_match(match_id, dice)
        with pytest.raises(IllegalActionError, match="opponent's turn"):
            await match.roll(3, PERSON)
        await match.roll(3, COMPUTER)
        (event,) = (await anext(match.follow(2))).events
        assert (event.action, drawn) == (Throw(COMPUTER, Roll(6, 2)), [1])

    asyncio.run(scenario())
