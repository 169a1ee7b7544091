"""A club under load, killed again and again, and cut off from its database."""

import asyncio
import contextlib
import gc
import importlib
import random
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

import psutil
from websockets.exceptions import ConnectionClosed

from benchmarks.common import Row
from benchmarks.crowd import Club, Pair, random_match, seat_two
from gammonry.rules.actions import Action, Move, OpeningThrow, Throw
from gammonry.store.matches.queries import load_actions
from gammonry.store.online.online_matches import Clock
from gammonry.store.review.progress import review_progress

PERIOD = 2.0  # seconds between one match's actions
_LENGTH = 25  # so that no match ends
_MOST_PLAYED = 400  # actions that a match has had when the measuring begins
_TO_REVIEW = 60  # matches
_NO_DELAY = Clock(0, 3600)  # every second that is charged shows in a reserve
_SLACK = 0.25  # seconds by which this program's view of a clock may be out


class Load(NamedTuple):
    actions: int
    median: float
    slow: float
    """The 99th percentile. These are in milliseconds, as is `cpu`."""
    cpu: float
    """The server's, for each action. It leaves out the reviews."""
    megabytes: float
    games_reviewed: int
    reviews_outlasted_it: bool


def measure(matches: int = 500, seconds: int = 60, kills: int = 100) -> Iterator[Row]:
    many, few = (under_load(count, seconds) for count in (matches, matches // 10))
    name = f"{matches} live matches while reviews run"
    is_fair = many.reviews_outlasted_it and many.games_reviewed > 0
    is_fair &= many.actions >= 0.95 * matches * seconds / PERIOD
    yield Row(
        f"{name}: to the opponent", _times(many), "99 % in 100 ms", many.slow < 100 and is_fair
    )
    yield Row(f"{name}: memory", f"{many.megabytes:.0f} MB", "under 1 GB", many.megabytes < 1000)
    yield Row(
        f"The same at {matches // 10} matches",
        f"{_times(few)}; {few.megabytes:.0f} MB",
        "time and memory grow no faster than the load",
        many.slow <= 10 * few.slow and many.megabytes <= 10 * few.megabytes,
    )
    yield killed(kills)
    yield cut_off(10)


def under_load(matches: int, seconds: int, to_review: int = _TO_REVIEW) -> Load:
    chance = random.Random(1)
    stories = [random_match(_LENGTH, _MOST_PLAYED, chance) for _ in range(5)]
    with tempfile.TemporaryDirectory() as home, (club := Club(home)).store() as store:
        pairs = [
            Pair(seat_two(store, _LENGTH, Clock(), story[: chance.randrange(_MOST_PLAYED)]))
            for story in chance.choices(stories, k=matches)
        ]
        over = [
            seat_two(store, 3, Clock(), random_match(3, 10**4, chance)).match
            for _ in range(to_review)
        ]

        def games_left() -> int:
            each = (store.run(review_progress, match) for match in over)
            return sum(2 * progress.games - progress.first - progress.second for progress in each)

        async def play() -> Load:
            server, peak = psutil.Process(club.process.pid), 0
            both = [server, *server.children()]  # the reviews have a process of their own
            async with _all_connected(club, pairs):
                gc.freeze()  # or this program's own pauses would be counted
                left, cpu = games_left(), sum(server.cpu_times()[:2])
                playing = asyncio.gather(*(_play(pair, PERIOD, seconds) for pair in pairs))
                while not playing.done():
                    peak = max(peak, sum(each.memory_info().rss for each in both))
                    await asyncio.wait([playing], timeout=0.5)
                cpu = sum(server.cpu_times()[:2]) - cpu
            times = sorted(1000 * each for taken in playing.result() for each in taken)
            count, still = len(times), games_left()
            median, slow = times[count // 2], times[count * 99 // 100]
            return Load(
                count, median, slow, 1000 * cpu / count, peak / 1e6, left - still, still > 0
            )

        with club.serving():
            while club.engine() == "warming up":
                time.sleep(0.2)
            return asyncio.run(play())


def killed(kills: int, matches: int = 10) -> Row:
    async def play() -> float:
        """The most that a match was charged for one kill, beyond the server's time up."""
        most, before = 0.0, dict[Pair, float]()
        for kill in range(kills + 1):
            back_at = time.perf_counter()
            async with _all_connected(club, pairs):
                for pair, reserves in before.items():
                    up = pair.players[0].told_at - back_at
                    most = max(most, reserves - up - pair.reserves())
                await asyncio.gather(*(_goes_on(pair) for pair in pairs))
                if kill == kills:
                    break
                playing = [asyncio.create_task(_play(pair, 0.1, 60)) for pair in pairs]
                await asyncio.sleep(random.uniform(0, 1))
                club.kill()
                now = time.perf_counter()
                await asyncio.sleep(0.05)  # for what was on its way
                before = {
                    each: each.reserves() - max(0, now - each.players[0].told_at) for each in pairs
                }
                for task in playing:
                    task.cancel()
                    with contextlib.suppress(asyncio.CancelledError, ConnectionClosed):
                        await task
            club.start()
        return most

    with tempfile.TemporaryDirectory() as home, (club := Club(home)).store() as store:
        pairs = [Pair(seat_two(store, _LENGTH, _NO_DELAY, [])) for _ in range(matches)]
        for pair in pairs:
            for player in pair.players:
                player.events = []
        with club.serving():
            charged = asyncio.run(play())
        faults = sum(_faults(pair, store.run(load_actions, pair.match)) for pair in pairs)
    actions = sum(pair.players[0].seq for pair in pairs)
    return Row(
        f"{kills} kills of the server while {matches} matches are played",
        f"{faults} of {actions:,} actions lost or doubled; every match resumed each time; "
        f"at most {charged:.2f} s of a downtime charged",
        "none lost or doubled; all resume; no downtime charged",
        not faults and charged < _SLACK,
    )


def cut_off(seconds: int, matches: int = 10) -> Row:
    async def play() -> tuple[set[str], float, float]:
        async with _all_connected(club, pairs):
            await asyncio.gather(*(_play(pair, 0.1, 1) for pair in pairs))
            await asyncio.to_thread(postgres.stop)
            gone_at = time.perf_counter()
            before = [pair.reserves() for pair in pairs]
            try:
                while time.perf_counter() < gone_at + seconds:
                    assert not any(await asyncio.gather(*(pair.act() for pair in pairs)))
                    await asyncio.sleep(1)
            finally:
                await asyncio.to_thread(postgres.start)
            back_at = time.perf_counter()
            await asyncio.gather(*(_goes_on(pair) for pair in pairs))
            taken = time.perf_counter() - back_at
            charged = max(old - each.reserves() for old, each in zip(before, pairs, strict=True))
        said = {text for pair in pairs for player in pair.players for text in player.refusals}
        return said, taken, max(0, charged - taken)

    # The tests' own cluster. They carry no types, so it is not imported by name.
    cluster = importlib.import_module("tests.support.postgres").Postgres()
    with tempfile.TemporaryDirectory() as home, cluster as postgres:
        club = Club(home, postgres.new_database())
        with club.store() as store:
            pairs = [Pair(seat_two(store, _LENGTH, _NO_DELAY, [])) for _ in range(matches)]
        with club.serving():
            said, taken, charged = asyncio.run(play())
    return Row(
        f"PostgreSQL stopped for {seconds} s",
        f"players are told “{'”, “'.join(sorted(said))}”; all {matches} matches go on "
        f"{taken:.1f} s after it is back; {charged:.2f} s charged",
        "clear errors, then play goes on",
        bool(said) and all("database" in text for text in said) and charged < _SLACK,
    )


@contextlib.asynccontextmanager
async def _all_connected(club: Club, pairs: list[Pair]) -> AsyncIterator[None]:
    async with contextlib.AsyncExitStack() as stack:
        for pair in pairs:
            await stack.enter_async_context(pair.connected(club))
        yield


async def _play(pair: Pair, period: float, seconds: float) -> list[float]:
    """Keeps to its times however late an answer is, so that slowness cannot lighten the load."""
    began, times = time.perf_counter() + random.uniform(0, period), []
    for turn in range(round(seconds / period)):
        await asyncio.sleep(began + turn * period - time.perf_counter())
        taken = await pair.act()
        assert taken is not None, [player.refusals for player in pair.players]
        times.append(taken)
    return times


async def _goes_on(pair: Pair) -> None:
    async with asyncio.timeout(30):
        while await pair.act() is None:
            await asyncio.sleep(0.1)


def _faults(pair: Pair, stored: list[Action]) -> int:
    """Actions that a player was shown and are not stored so, or that are stored and never sent."""
    faults = 0
    for player in pair.players:
        assert player.events is not None
        faults += [event["seq"] for event in player.events] != list(range(1, len(stored) + 1))
        for event, action in zip(player.events, stored, strict=False):
            if isinstance(action, Move):
                sent = pair.sent.get(event["seq"], {})
                for told in event, sent:
                    steps = tuple((step["from"], step["to"]) for step in told.get("steps", ()))
                    faults += (told.get("kind"), steps) != ("play", action.steps)
            else:
                assert isinstance(action, OpeningThrow | Throw)
                dice = event["dice"].values() if event["kind"] == "opening" else event["dice"]
                faults += sorted(dice) != [action.roll.low, action.roll.high]
    return faults


def _times(load: Load) -> str:
    return (
        f"median {load.median:.0f} ms, 99 % in {load.slow:.0f} ms, of {load.actions:,} actions; "
        f"{load.games_reviewed} games reviewed meanwhile"
    )
