"""The clocks of an online match, on a time that the tests set."""

import asyncio
from types import SimpleNamespace

import pytest

from gammonry.engine import Engine
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live import Lobby, StaleError, clocks, heartbeat, secure_dice
from gammonry.rules import BLACK, WHITE, IllegalActionError, MatchState, Result, Roll, Terms, judged
from gammonry.rules.actions import (
    Decline,
    Double,
    Drop,
    Forfeit,
    ForfeitCause,
    Move,
    OpeningThrow,
    Resign,
    Take,
    Throw,
)
from gammonry.store.accounts import accounts
from gammonry.store.matches.queries import load_actions
from gammonry.store.online import online_matches, playing_time
from gammonry.store.online.forfeits import award_match
from gammonry.store.online.online_matches import Clock
from gammonry.store.online.state import OnlineState

OPENING = OpeningThrow(WHITE, Roll(3, 1))
PLAY = Move(WHITE, ((8, 5), (6, 5)))


def timed(*timeline):
    """The online state of a 5-point match after these (time, action) pairs."""
    online, state = OnlineState(Clock(), (600, 600)), MatchState(Terms(5))
    for now, action in timeline:
        events = judged(state, [action])
        online, state = clocks.after(online, events, now), events[-1].after
    return online


def test_the_delay_is_spent_first_and_never_banked():
    quick, slow = timed((0, OPENING), (5, PLAY)), timed((0, OPENING), (20, PLAY))
    assert (quick.left, quick.awaited, quick.deadline) == ((600, 600), BLACK, 617)
    assert slow.left == (592, 600)
    assert clocks.time_left(slow, 25) == clocks.TimeLeft((592, 600), 7)
    assert clocks.time_left(slow, 42) == clocks.TimeLeft((592, 590), 0)


def test_rolling_gives_no_new_delay():
    assert timed((0, OPENING), (0, PLAY), (10, Throw(BLACK, Roll(2, 1)))).deadline == 612


def test_a_double_starts_the_other_clock_and_a_take_restarts_the_doublers():
    doubled = (0, OPENING), (0, PLAY), (15, Double(BLACK))
    assert (timed(*doubled).awaited, timed(*doubled).left) == (WHITE, (600, 597))
    taken = timed(*doubled, (45, Take(WHITE)))
    assert (taken.awaited, taken.left, taken.deadline) == (BLACK, (582, 597), 45 + 12 + 597)


def test_the_clocks_rest_between_games():
    resting = timed((0, OPENING), (0, PLAY), (0, Double(BLACK)), (13, Drop(WHITE)))
    assert not clocks.is_due(resting, 10**6)
    assert clocks.time_left(resting, 10**6).reserves == (599, 600)


@pytest.fixture
def wall(monkeypatch):
    wall = SimpleNamespace(now=1000.0)
    wall.time = lambda: wall.now
    for module in heartbeat, playing_time:
        monkeypatch.setattr(module, "time", wall)
    return wall


@pytest.fixture
def match(store):
    white, black = (store.run(accounts.add_guest, name)[0].number for name in "AB")
    with store.transaction() as connection:
        return online_matches.create_online_match(connection, 3, white, black, Clock(2, 1))


def serve(store, wall, seconds):
    """Time passes with some server up."""
    for _ in range(seconds):
        wall.now += 1
        beat = store.run(playing_time.record_heartbeat, "another", 1.5)
    return beat


async def opened(store, match):
    """As a server that has just started has it."""
    return await Lobby(store, EngineScheduler(Engine), secure_dice).look_at(match.id, match.owner)


async def begun(store, match):
    live = await opened(store, match)
    with live.connected(WHITE):
        await live.roll(1, WHITE)
        assert live.seq == 0
        await live.roll(1, BLACK)
    return live


def outcomes(store):
    with store.transaction() as connection:
        return online_matches.take_results(connection)


def test_an_outage_is_charged_to_nobody_and_then_time_is_called_once(store, wall, match):
    async def play():
        mover = (await begun(store, match)).state.to_act
        assert not serve(store, wall, 3).overdue
        wall.now += 3600
        one, other = await opened(store, match), await opened(store, match)
        assert clocks.time_left(
            one.clock.state, one.clock.heartbeat.last_known_time()
        ).reserves == (3, 3)
        assert not serve(store, wall, 4).overdue  # the two seconds that were left, and the grace
        assert serve(store, wall, 1).overdue == [match.id]
        calls = await asyncio.gather(one.call_time(), other.call_time(), return_exceptions=True)
        assert all(call is None or isinstance(call, StaleError) for call in calls)
        assert one.state.forfeit_cause is other.state.forfeit_cause is ForfeitCause.TIME
        return mover

    loser = asyncio.run(play())
    assert store.run(load_actions, match)[1:] == [Forfeit(loser, ForfeitCause.TIME)]
    assert [outcome.loser for outcome in outcomes(store)] == [match.seats[loser].account]
    assert not outcomes(store)
    assert not serve(store, wall, 1).overdue


def test_an_action_that_comes_too_late_loses_the_match(store, wall, match):
    async def play():
        live = await begun(store, match)
        mover = live.state.to_act
        serve(store, wall, 5)
        with pytest.raises(IllegalActionError, match="time had run out"):
            await live.act(2, Resign(mover, Result.SINGLE))
        assert live.state.winner == 1 - mover

    asyncio.run(play())


def test_offers_to_resign_cannot_buy_time_for_ever(store, wall, match):
    async def play():
        live = await begun(store, match)
        mover = live.state.to_act
        for _ in range(3):
            await live.act(live.seq + 1, Resign(mover, Result.SINGLE))
            await live.act(live.seq + 1, Decline(1 - mover))
        with pytest.raises(IllegalActionError, match="3 times"):
            await live.act(live.seq + 1, Resign(mover, Result.SINGLE))

    asyncio.run(play())


def test_an_award_stops_the_clocks_and_is_one_outcome(store, wall, match):
    asyncio.run(begun(store, match))
    white, black = (seat.account for seat in match.seats)
    assert [store.run(award_match, match.id, white) for _ in range(2)] == [True, False]
    assert not serve(store, wall, 6).overdue
    assert [(each.winner, each.loser) for each in outcomes(store)] == [(black, white)]
