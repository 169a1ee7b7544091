"""The worker runs rollouts in turns, and none is changed by being stopped."""

import asyncio
from contextlib import closing

import pytest

from gammonry.analysis.bulk import engine_for
from gammonry.jobs import rollouts
from gammonry.jobs.background import background_worker
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.rules import Situation, Terms
from gammonry.store import Store
from gammonry.store.jobs.tables import jobs
from gammonry.store.review.progress import review_progress
from gammonry.store.rollouts import changes, queueing, results
from tests.support.matches import SEATS
from tests.support.networks import nudged_engine, work
from tests.support.reviews import play_here, short_game
from tests.support.rollouts import OPENING_31, OUTSIDE_PRIME, plan

ENGINE = engine_for(0, 1)
PLAYS = "8/5 6/5", "24/20"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(rollouts, "TURN_SECONDS", 0)  # Each turn is one result, of 144 trials.
    with closing(Store.open(tmp_path)) as store:
        yield store


def add(store, owner=0, trials=432, **settings):
    asked = plan(OPENING_31, PLAYS, trials=trials, truncate=1, stop_early=False, **settings)
    number = store.run(queueing.add, owner, [asked])[0].number
    return lambda: store.run(results.find, owner, number)


def straight_through(trials, engine=ENGINE):
    asked = {"score": OPENING_31.score, "truncate": 1, "stop_early": False, "trials": trials}
    plays = plan(OPENING_31, PLAYS).plays
    return engine.rollout(OPENING_31.position, "31", plays=plays, **asked)


def test_one_that_is_paused_restarted_and_extended_equals_one_that_ran_through(store):
    kept = add(store, trials=300)
    work(store, ENGINE, lambda: True)
    store.run(changes.pause, 0)
    work(store, ENGINE)
    assert (kept().state, kept().done) == ("paused", 144)
    store.run(changes.resume, 0)
    with store.transaction() as connection:
        connection.execute(jobs.delete())  # as a repair does
    work(store, ENGINE)
    assert (kept().state, kept().result) == ("done", straight_through(300))
    store.run(changes.extend, 0, kept().number, 720)
    work(store, ENGINE)
    assert kept().verdict.rollout == straight_through(720)


def test_hints_interrupt_it_and_change_nothing(store, monkeypatch):
    async def run_among_hints():
        scheduler = EngineScheduler(lambda: ENGINE)
        await scheduler.warm_up()
        step = asyncio.create_task(background_worker(store, scheduler).step())
        while not step.done():
            await scheduler.hint(lambda *_: None)
            await asyncio.wait([step], timeout=next(pauses))

    monkeypatch.setattr(rollouts, "TURN_SECONDS", 600)
    kept, pauses = add(store, trials=1440), (0.001 * 1.3**count for count in range(99))
    asyncio.run(run_among_hints())
    assert kept().result == straight_through(1440)


def test_members_take_turns_behind_first_reviews_and_a_watched_one_goes_first(store):
    bulk = [add(store, 1, is_bulk=True, seed=seed, trials=144) for seed in range(3)]
    other, watched = add(store, 2, is_bulk=True, trials=288), add(store, 1, seed=9, trials=144)
    match, seen = play_here(store, Terms(5), short_game(Terms(5)), SEATS), []

    def note():
        now = tuple(each().done // 144 for each in (watched, *bulk, other))
        if any(now) and now not in seen:
            assert store.run(review_progress, match).first
            seen.append(now)

    work(store, ENGINE, note)
    assert ["".join(map(str, each)) for each in seen] == [
        *("10000", "10001", "11001", "11002", "11102", "11112")
    ]


def test_a_new_network_begins_afresh_and_the_old_verdict_stands_meanwhile(store, tmp_path):
    kept, old = add(store, trials=1296), nudged_engine(tmp_path)
    work(store, old)
    store.run(changes.extend, 0, kept().number, 1440)
    work(store, ENGINE, lambda: True)
    store.run(changes.pause, 0)
    assert (kept().done, kept().verdict.network) == (144, old.network)
    store.run(changes.cancel, 0)
    assert (kept().done, kept().network) == (1296, old.network)
    store.run(changes.extend, 0, kept().number, 1440)
    work(store, ENGINE)
    verdict = kept().verdict
    assert (verdict.network, verdict.rollout) == (ENGINE.network, straight_through(1440))


def test_one_that_fails_does_not_hold_up_the_next(store, monkeypatch):
    def run(turn, engine, cancel):
        return real(turn, engine, cancel) if turn._plan.settings.seed else 1 / 0

    real = rollouts._Turn.run
    monkeypatch.setattr(rollouts._Turn, "run", run)
    broken, sound = add(store), add(store, seed=1)
    work(store, ENGINE)
    assert (broken().state, sound().state) == ("failed", "done")


def test_one_that_needs_deeper_play_begins_again_and_says_so(store):
    asked = plan(Situation(OUTSIDE_PRIME), (), trials=144)
    number = store.run(queueing.add, 0, [asked])[0].number
    work(store, ENGINE)
    kept = store.run(results.find, 0, number)
    assert (kept.state, kept.result.ply) == ("done", 1)
    assert kept.result == ENGINE.rollout(OUTSIDE_PRIME, trials=144)
    assert [each.number for each in store.run(queueing.add, 0, [asked])] == [number]
