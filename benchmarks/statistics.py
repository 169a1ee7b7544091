"""How long the statistics page takes with many stored games."""

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.common import Row
from benchmarks.server import serving
from gammonry.engine.levels import Level
from gammonry.live import against_computer, seeded_dice
from gammonry.live.dice import next_throw
from gammonry.rules import Event, MatchState, Play, Terms, judged
from gammonry.rules.actions import Action, Move
from gammonry.store import Store
from gammonry.store.matches.queries import create_match
from gammonry.store.matches.writing import MatchChange, append_actions

GAMES = 10_000
_DIFFERENT_GAMES = 100  # the page's work is the same whether or not games repeat
_REQUESTS = 20
_TERMS = Terms(single_game=True)  # a match for each game makes the largest tables


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        _fill(Path(home))
        with serving(home) as (client, _):
            while client.get("/api/engine").json()["status"] == "warming up":
                time.sleep(0.1)
            times = []
            for _ in range(_REQUESTS):
                started = time.perf_counter()
                page = client.get("/stats").raise_for_status().text
                times.append(1000 * (time.perf_counter() - started))
                assert f"{GAMES:,}" in page
    yield Row(
        f"Statistics page, {GAMES:,} games",
        f"{sorted(times)[_REQUESTS // 2]:.0f} ms at the median, {max(times):.0f} ms at worst",
        "under 200 ms",
        max(times) < 200,
    )


def _fill(home: Path) -> None:
    games = [_game(seed) for seed in range(_DIFFERENT_GAMES)]
    chance = random.Random(1)
    with closing(Store.open(home)) as store:
        for _ in range(GAMES):
            seats = against_computer(chance.choice(list(Level)), chance.randrange(2))
            store.run(
                append_actions,
                MatchChange(store.run(create_match, _TERMS, seats), chance.choice(games)),
            )


def _game(seed: int) -> list[Event]:
    """Both sides run their rearmost checkers, which gives games of a usual length or longer."""
    dice, state = seeded_dice(seed), MatchState(_TERMS)
    events: list[Event] = []
    while not state.end:
        action: Action
        if state.roll:
            action = Move.of(state.turn, (state.position.plays(state.roll) or [Play()])[0])
        else:
            action = next_throw(state, dice(len(events)))
        events += judged(state, [action], len(events))
        state = events[-1].after
    return events
