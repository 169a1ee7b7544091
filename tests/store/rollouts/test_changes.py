"""A kept rollout is its owner's verdict on a position, wherever that is met."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest
import sqlalchemy as sa

from gammonry.analysis.bulk import engine_for
from gammonry.engine import Cancel
from gammonry.jobs.rollouts import RolloutUpdateHandler
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.jobs.worker import Worker
from gammonry.library import importing
from gammonry.live.tutor import Tutor, objection
from gammonry.rules import GammonryError, MatchState, Score, Terms, judged, replay
from gammonry.rules.actions import Forfeit
from gammonry.rules.choices import CubeChoice
from gammonry.store.accounts import accounts
from gammonry.store.feed import posts
from gammonry.store.feed.verdict import Verdict
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.jobs.tables import jobs
from gammonry.store.matches.queries import find_match
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.online import online_matches
from gammonry.store.review import findings, tables
from gammonry.store.review.blocks import FACTS
from gammonry.store.review.progress import review_progress
from gammonry.store.rollouts import changes, listing, planning, queueing, results, updates
from gammonry.store.study import cards
from gammonry.store.study.cards import CardStatus
from gammonry.study.feed.access import FeedAccess
from gammonry.study.repetition import choose_question
from tests.support.matches import SEATS
from tests.support.reviews import (
    BLUNDER,
    claim,
    do_first_passes,
    play_here,
    short_game,
    short_match,
)
from tests.support.rollouts import OPENING_31, VINDICATION, keep_rollout, plan


def reviewed(store, owner=0):
    match = play_here(store, Terms(5), short_game(Terms(5)), SEATS, owner)
    do_first_passes(store)
    return match


def losses(store, match, owner=0):
    """Each decision's loss, once the review and the rows that are searched agree on it."""
    query = sa.select(*tables.decisions.c["seq", "loss"])
    with store.transaction() as connection:
        rows = dict(
            connection.execute(query.filter_by(match_number=match.number, owner=owner)).all()
        )
        review = findings.load(connection, match, owner=owner)
        assert findings.totals(connection, match, owner)[0].pr == pytest.approx(review.pr[0])
    assert rows == {e.seq: e.judgement.millipoints for e in review.decisions if e.is_choice}
    return rows


def everything(store, match):
    store.run(cards.add_new_mistakes, 0)
    waiting = store.run(cards.listing, 0, CardStatus.WAITING, 9)
    with store.transaction() as connection:
        sums = sorted(connection.execute(tables.performances.select()))
        blocks = connection.scalars(sa.select(tables.blocks.c.facts)).all()
    packed = sorted(np.frombuffer(b"".join(blocks), FACTS).tolist())
    return losses(store, match), sums, packed, sorted(card.mistake for card in waiting)


def test_a_rollout_changes_every_figure_and_deleting_it_puts_them_back(store):
    match = reviewed(store)
    before, revision = everything(store, match), store.run(review_progress, match).revision
    number = keep_rollout(store, OPENING_31, VINDICATION)
    after = everything(store, match)
    assert (before[0][BLUNDER] > 80, after[0][BLUNDER]) == (True, 0)
    assert all(old != new for old, new in zip(before, after, strict=True))
    assert store.run(review_progress, match).revision > revision
    rolled = store.run(findings.load, match).decisions[0].judgement
    assert [str(each.play) for each in rolled.candidates] == ["6/5 6/3", "8/5 6/5"]
    assert (rolled.trials, rolled.errors) == (1296, pytest.approx((0.01, 0.01), abs=1e-4))
    store.run(changes.delete, 0, number)
    assert everything(store, match) == before


def test_a_common_position_reaches_its_reviews_one_at_a_time_even_after_a_repair(
    store, monkeypatch
):
    def trials():
        query = sa.select(tables.decisions.c.trials).filter_by(seq=BLUNDER)
        with store.transaction() as connection:
            return sorted(connection.scalars(query))

    def step():
        return asyncio.run(Worker(store, [RolloutUpdateHandler(store)], lambda: "any").step())

    monkeypatch.setattr(updates, "MOST_AT_ONCE", 2)
    asked_from, *others = (reviewed(store) for _ in range(3))
    store.run(queueing.add, 0, [replace(plan(OPENING_31, VINDICATION), match_id=asked_from.id)])
    number = keep_rollout(store, OPENING_31, VINDICATION)
    assert (losses(store, asked_from)[BLUNDER], trials()) == (0, [0, 0, 1296])
    lease = claim(store, JobKind.ROLLOUT_UPDATE)
    first, second = store.run(updates.remaining, lease)[:2]
    store.run(updates.advance, lease, *first)
    assert store.run(updates.remaining, lease)[0] == second
    with store.transaction() as connection:
        connection.execute(jobs.delete())
    assert step()
    assert [losses(store, each)[BLUNDER] for each in others] == [0, 0]
    store.run(changes.delete, 0, number)
    assert [step(), step()] == [True, False]
    assert trials() == [0, 0, 0]


def test_the_tutor_and_the_feed_go_by_the_readers_own_rollout(store):
    async def stopped(person, play):
        scheduler = EngineScheduler(lambda: engine_for(0, 1))
        await scheduler.warm_up()
        state = replay(Terms(5), short_game(Terms(5))[:1])
        choice = OPENING_31.position.parse_play(play, "31")
        return bool(await objection(store, scheduler, person, Tutor.BLUNDER, state, choice))

    keep_rollout(store, OPENING_31, VINDICATION)
    tries = (0, "6/3 6/5"), (0, "8/5 6/5"), (1, "6/3 6/5")
    assert [asyncio.run(stopped(*each)) for each in tries] == [False, True, True]

    best = OPENING_31.position.parse_play("8/5 6/5", "31")
    verdict = Verdict("any", engine_for(0, 1).plays(OPENING_31)[:2])
    post = FeedAccess(store, 0).post(OPENING_31, "", verdict)
    store.run(posts.answer, post, 0, str(best), None)
    _, seen = FeedAccess(store, 0).open(post)
    assert [(str(each.played), each.millipoints, count) for each, count in seen.split] == [
        ("6/5 6/3", 0, 0),
        ("8/5 6/5", 100, 1),
    ]


def test_it_judges_later_matches_of_any_length_at_that_score_and_outlasts_a_new_network(store):
    keep_rollout(store, replace(OPENING_31, points=(2, 2), bottom_on_roll=False), VINDICATION)
    match = reviewed(store)
    elsewhere = store.run(find_match, importing.add(store, short_match(length=7), owner=0).id)
    do_first_passes(store)
    assert (losses(store, match)[BLUNDER], losses(store, elsewhere)[BLUNDER] > 80) == (0, True)
    assert store.run(findings.keep, match, "another", store.run(findings.decision, match, BLUNDER))
    assert losses(store, match)[BLUNDER] == 0


def test_a_card_is_asked_or_not_as_its_rollout_says(store):
    reviewed(store)
    store.run(cards.add_new_mistakes, 0)
    (card,) = (c for c in store.run(cards.listing, 0, CardStatus.WAITING, 9) if "/" in c.mistake)

    def asked():
        verdicts = store.run(results.verdicts, 0, OPENING_31)
        return choose_question(engine_for(0, 1), Cancel(), card=card, verdicts=verdicts)

    keep_rollout(store, OPENING_31, {"6/3 6/5": 0.15, "8/5 6/5": 0.2})
    assert (asked(), store.run(cards.find, 0, card.number).loss) == (("original", card.xgid), 50)
    keep_rollout(store, OPENING_31, VINDICATION, ply=1)
    assert asked() is None


def test_one_rollout_judges_the_double_and_its_answer(store):
    match = reviewed(store)
    *_, double, drop = store.run(findings.load, match).decisions
    assert drop.played is CubeChoice.PASS
    keep_rollout(store, double.judgement.situation, (0.9, 0.75), ply=1)
    assert [losses(store, match)[each.seq] for each in (double, drop)] == [150, 250]


def test_a_play_that_was_not_rolled_out_keeps_its_search_and_is_queued(store):
    keep_rollout(store, OPENING_31, {"8/5 6/5": -0.9, "24/20": -0.95})
    match = reviewed(store)
    assert store.run(findings.load, match) == store.run(findings.searched, match)
    (again,) = store.run(listing.unfinished, 0, 9)
    assert [str(play) for play in again.plan.plays] == ["8/5 6/5", "24/20", "6/5 6/3"]
    (asked,) = store.run(planning.with_plays_made, 0, [plan(OPENING_31, ["8/5 6/5", "13/9"])])
    assert str(asked.plays[-1]) == "6/5 6/3"


def test_the_strongest_counts_and_one_too_short_does_not(store):
    match = reviewed(store)
    searched = losses(store, match)[BLUNDER]
    keep_rollout(store, OPENING_31, VINDICATION, made=144, trials=144, ply=2)
    assert losses(store, match)[BLUNDER] == searched
    deeper = keep_rollout(store, OPENING_31, {"6/3 6/5": 0.1, "8/5 6/5": 0.2}, ply=1)
    keep_rollout(store, OPENING_31, VINDICATION, made=5184, trials=5184)
    assert losses(store, match)[BLUNDER] == 100
    store.run(changes.delete, 0, deeper)
    assert losses(store, match)[BLUNDER] == 0


@pytest.mark.parametrize(("made", "is_kept"), [(144, False), (1296, True)])
def test_a_cancelled_rollout_is_kept_only_if_it_is_long_enough(store, made, is_kept):
    number = keep_rollout(store, OPENING_31, VINDICATION, made=made, trials=5184, stop_early=False)
    totals = store.run(listing.totals, 0)
    assert totals.seconds_left == pytest.approx(2.0 * (5184 - made) / made)
    store.run(changes.cancel, 0)
    assert bool(store.run(results.find, 0, number)) == is_kept
    assert len(store.run(results.verdicts, 0, OPENING_31)) == is_kept
    assert not store.run(
        results.verdicts, 0, replace(OPENING_31, score=Score((4, 5)), points=(0, 0))
    )


def test_each_player_of_a_match_has_only_their_own(store):
    joining = (accounts.Membership(name, name, "?") for name in ("Anna", "Ben"))
    anna, ben = (store.run(accounts.add_member, each, None, None)[0].number for each in joining)
    match = store.run(online_matches.create_online_match, 5, anna, ben, None)
    actions = [*short_game(Terms(5)), Forfeit(1)]
    store.run(append_actions, MatchChange(match, judged(MatchState(match.terms), actions)))
    do_first_passes(store)
    keep_rollout(store, OPENING_31, VINDICATION, owner=anna)
    match = store.run(find_match, match.id)
    assert (losses(store, match, anna)[BLUNDER], losses(store, match, ben)[BLUNDER] > 80) == (
        0,
        True,
    )


def test_asking_again_adds_nothing_and_too_many_are_refused_whole(store, monkeypatch):
    number = keep_rollout(store, OPENING_31, VINDICATION)
    (same,) = store.run(queueing.add, 0, [plan(OPENING_31, reversed(VINDICATION))])
    assert (same.number, same.state) == (number, "done")
    monkeypatch.setattr(queueing, "MOST_UNFINISHED", 1)
    with pytest.raises(GammonryError, match="the limit on unfinished rollouts is 1"):
        store.run(queueing.add, 0, [plan(OPENING_31, VINDICATION, seed=n) for n in (1, 2)])
    assert not store.run(listing.totals, 0).unfinished
