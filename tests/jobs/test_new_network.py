"""What becomes of stored verdicts when the network is replaced."""

from contextlib import closing
from dataclasses import replace
from itertools import groupby

import pytest
import sqlalchemy as sa

from gammonry.analysis import Decision, judge, roll_out
from gammonry.analysis.bulk import engine_for
from gammonry.engine import DEEP, Cancel
from gammonry.formats.matches.pasted import read_position
from gammonry.jobs import reviews
from gammonry.library import importing
from gammonry.rules import Position, Situation, Terms, judged, replay
from gammonry.store import Store
from gammonry.store.feed import posts
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.library import listing, names
from gammonry.store.matches.queries import find_match
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.review import findings, tables
from gammonry.store.review.progress import review_progress
from gammonry.store.search import hits as search_hits
from gammonry.store.search import progress
from gammonry.store.search.filters import Filter
from gammonry.store.study import cards
from gammonry.store.study.cards import CardStatus
from gammonry.store.study.tables import cards as card_rows
from gammonry.study.feed import verdicts
from gammonry.study.feed.access import FeedAccess
from tests.support.matches import SEATS
from tests.support.networks import nudged_engine, work
from tests.support.released import FOUNDER
from tests.support.reviews import (
    BLUNDER,
    claim,
    do_first_passes,
    play_here,
    short_game,
    short_match,
)

NEW = engine_for(0, 1)
RACE = "XGID=-BBBBBB------------bbbbbb-:0:0:1:31:0:0:0:0:10"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return nudged_engine(tmp_path_factory.mktemp("networks"))


@pytest.fixture
def sqlite(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        yield store


def imported(store, transcript):
    return store.run(find_match, importing.add(store, transcript).id)


def rows(store, table):
    with store.transaction() as connection:
        return connection.execute(sa.select(table).order_by(*table.primary_key)).all()


def stages(store, *matches):
    return [store.run(review_progress, each).stage.value for each in matches]


def hits(store):
    return store.run(search_hits.first, 0, Filter.parse(""), 1000)


def test_each_network_has_a_fingerprint_of_its_own(old, tmp_path):
    assert NEW.network != old.network == nudged_engine(tmp_path).network


def test_a_redone_review_is_the_one_that_the_new_network_would_make(
    store, old, tmp_path, monkeypatch
):
    match = imported(store, short_match(3))
    store.run(names.claim, 0, ["White"])
    work(store, old)
    assert store.run(review_progress, match).network == old.network
    before, numbers = store.run(findings.totals, match), {hit.number for hit in hits(store)}

    def nothing_is_missing_or_doubled():
        found, sums = hits(store), store.run(progress.progress, 0)
        assert sorted(hit.number for hit in found) == sorted(numbers)
        review = store.run(findings.load, match)
        assert {hit.seq: hit.loss for hit in found} == {
            each.seq: each.judgement.millipoints for each in review.decisions if each.is_choice
        }
        assert sums.overall.pr == pytest.approx(review.pr[0])
        assert store.run(findings.totals, match)[0].pr == pytest.approx(review.pr[0])
        assert sum(each.lost for each in sums.checker_by_phase) == pytest.approx(sums.checker.lost)
        return True

    monkeypatch.setattr(reviews, "_GAMES_AT_ONCE", 1)
    for game in 1, 2, 3:  # The server is restarted after each game.
        work(store, NEW, nothing_is_missing_or_doubled)
        assert store.run(review_progress, match).redone == game
    work(store, NEW)
    assert store.run(review_progress, match).network == NEW.network
    assert store.run(findings.totals, match) != before

    monkeypatch.delenv("GAMMONRY_DATABASE", raising=False)
    with closing(Store.open(tmp_path / "fresh")) as fresh:
        imported(fresh, short_match(3))
        work(fresh, NEW)
        assert rows(store, tables.findings) == rows(fresh, tables.findings)


def test_new_work_comes_first_then_the_newest_and_second_passes_last(sqlite, old):
    first, second = imported(sqlite, short_match()), imported(sqlite, short_match(length=7))
    work(sqlite, old)
    new, seen = imported(sqlite, short_match(length=9)), []
    work(sqlite, NEW, lambda: seen.append(stages(sqlite, first, second, new)))
    assert [each for each, _ in groupby(seen)][:4] == [
        ["redoing", "redoing", "deepening"],
        ["redoing", "deepening", "deepening"],
        ["deepening", "deepening", "deepening"],
        ["deepening", "deepening", "done"],
    ]
    assert seen[-1] == ["done"] * 3
    work(sqlite, NEW, lambda: pytest.fail("A restart must find nothing to do."))


def test_a_session_that_goes_on_under_the_new_network_ends_with_only_its_verdicts(sqlite, old):
    game = short_game(terms := Terms())
    match = play_here(sqlite, terms, game, SEATS)
    work(sqlite, old)
    sqlite.run(append_actions, MatchChange(match, judged(replay(terms, game), game, len(game))))
    do_first_passes(sqlite)
    assert sqlite.run(review_progress, match).network is None
    work(sqlite, NEW)
    assert {row.network for row in rows(sqlite, tables.findings)} == {NEW.network}
    assert stages(sqlite, match) == ["done"]


def test_two_servers_with_different_networks_do_not_undo_each_other(sqlite, old):
    match = imported(sqlite, short_match())
    work(sqlite, old)
    work(sqlite, NEW, lambda: True)
    assert not claim(sqlite, *JobKind, network=old.network)
    work(sqlite, NEW)
    assert not claim(sqlite, *JobKind, network=old.network)
    assert sqlite.run(review_progress, match).network == NEW.network


def test_a_rollout_stays_until_it_has_been_done_again_as_long(sqlite, old):
    match = imported(sqlite, short_match())
    work(sqlite, old)
    first = sqlite.run(findings.decision, match, BLUNDER)
    rolled = roll_out(old, first.judgement, trials=36)
    sqlite.run(findings.keep, match, old.network, first.rejudged(rolled))
    work(sqlite, NEW, lambda: True)
    assert sqlite.run(findings.decision, match, BLUNDER).judgement.equity == pytest.approx(
        rolled.equity
    )
    assert sqlite.run(review_progress, match).network is None
    work(sqlite, NEW)
    again = sqlite.run(findings.decision, match, BLUNDER).judgement
    assert again.trials == 36
    assert again.equity != pytest.approx(rolled.equity)
    assert sqlite.run(review_progress, match).network == NEW.network


def test_a_deep_verdict_stays_until_the_new_network_has_made_its_own(store, old):
    match = imported(store, short_match())
    work(store, old)
    first = store.run(findings.decision, match, BLUNDER)
    deep = judge(old, first.situation, first.played, ply=DEEP)
    assert store.run(findings.keep, match, old.network, first.rejudged(deep))
    assert not store.run(findings.keep, match, old.network, first)
    seen = []
    work(store, NEW, lambda: seen.append(store.run(findings.decision, match, BLUNDER).judgement))
    assert all(each.ply is DEEP for each in seen)
    assert seen[0].equity == pytest.approx(deep.equity)
    assert seen[-1].equity != pytest.approx(deep.equity)
    assert store.run(review_progress, match).network == NEW.network


def test_a_saved_position_is_judged_again(sqlite, old):
    transcript = read_position(RACE)
    match, seq = imported(sqlite, transcript), len(transcript.actions) + 1
    state = replay(transcript.terms, transcript.actions)
    situation = state.situation(state.turn)
    first = judge(old, situation, situation.position.plays(situation.roll)[0], ply=1)
    sqlite.run(findings.keep_unmade, match, old.network, Decision.unmade(seq, state, first))
    work(sqlite, NEW)
    assert sqlite.run(findings.unmade, match, seq, state).ply == 1
    assert sqlite.run(review_progress, match).network == NEW.network


def test_no_card_is_lost_when_its_mistake_turns_out_to_be_none(store):
    match = play_here(store, Terms(5), short_game(Terms(5), "61: 13/7 8/7"), SEATS)
    do_first_passes(store)
    right = store.run(findings.decision, match, BLUNDER)
    plays = [
        replace(c, equity=1.0) if c.play == right.played else c for c in right.judgement.candidates
    ]
    plays.sort(key=lambda each: -each.equity)
    store.run(cards.add_new_mistakes, 0)
    before = rows(store, card_rows)
    vindicated = right.rejudged(replace(right.judgement, candidates=tuple(plays)))
    assert store.run(findings.keep, match, "another", vindicated)
    store.run(cards.add_new_mistakes, 0)
    after = rows(store, card_rows)
    assert [(row.number, row.standing) for row in after] == [(r.number, r.standing) for r in before]
    assert [row.loss for row in after if row.kind == "play"] == [0]

    [card] = (each for each in store.run(cards.listing, 0, CardStatus.WAITING, 9) if not each.loss)
    store.run(cards.set_status, card, CardStatus.UNCLEAR)
    assert store.run(findings.keep, match, "a third", right)
    revived = store.run(cards.find, 0, card.number)
    assert (revived.status, revived.loss) == (CardStatus.WAITING, right.judgement.millipoints)


@pytest.mark.parametrize("status", [CardStatus.WAITING, CardStatus.SCHEDULED])
def test_a_card_shows_the_loss_that_the_second_pass_finds(store, status):
    match = play_here(store, Terms(5), short_game(Terms(5)), SEATS)
    do_first_passes(store)
    store.run(cards.add_new_mistakes, 0)
    [card] = (
        each for each in store.run(cards.listing, 0, CardStatus.WAITING, 9) if "/" in each.mistake
    )
    store.run(cards.set_status, card, status)
    work(store, NEW)
    store.run(cards.add_new_mistakes, 0)
    loss = store.run(findings.decision, match, BLUNDER).judgement.millipoints
    assert (
        store.run(cards.find, 0, card.number)
        == replace(card, loss=loss, status=status)
        != replace(card, status=status)
    )


def test_a_post_is_judged_again_with_every_answer_that_it_has_had(sqlite, old, monkeypatch):
    monkeypatch.setattr(verdicts, "PLY", 1)
    situation = Situation(Position.opening(), "31")
    verdict = verdicts.search(old, Cancel(), situation=situation)
    early, late = (sqlite.run(posts.add, 0, situation, "", verdict) for _ in range(2))
    worst, bad = (each.play for each in list(NEW.plays(situation.position, "31"))[:-3:-1])

    def answer(engine, number, person, play):
        post = sqlite.run(posts.find, number, person)
        more = verdicts.search_play(engine, Cancel(), post=post, choice=play)
        assert sqlite.run(posts.answer, number, person, str(play), more)

    for number in early, late:
        answer(old, number, 1, worst)
    answer(NEW, early, 2, bad)  # Before the background has come to it.
    assert sqlite.run(posts.outdated, NEW.network) == [late]
    work(sqlite, NEW)
    assert sqlite.run(posts.outdated, NEW.network) == []
    for number in early, late:
        _, outcome = FeedAccess(sqlite, 1).open(number)
        assert outcome.own.loss == judge(NEW, situation, worst, ply=1).loss


def test_the_releases_reviews_are_summed_by_game_and_redone(released, old):
    key, sums = "match_number, owner, player, practice", "checker_count, cube_lost, checker_squares"
    added = ", ".join(f"sum({name})" for name in sums.split(", "))
    summed = f"SELECT {key}, {added} FROM performances GROUP BY {key} ORDER BY {key}"
    before, kept = released.run(summed), [row["number"] for row in released.rows("cards")]
    with released.open() as store:
        assert [tuple(map(float, row)) for row in released.run(summed)] == [
            pytest.approx(tuple(map(float, row))) for row in before
        ]
        assert {row["game"] for row in released.rows("performances")} >= {1, 2}
        matches = [
            store.run(find_match, entry.id)
            for entry in store.run(listing.list_matches, FOUNDER).entries
        ]
        for match in matches:
            assert store.run(findings.totals, match)[0].pr == pytest.approx(
                store.run(findings.load, match).pr[0]
            )
        work(store, old)
        store.run(cards.add_new_mistakes, FOUNDER)
    for table in "findings", "posts":
        assert {row["network"] for row in released.rows(table)} == {old.network}
    assert set(kept) <= {row["number"] for row in released.rows("cards")}
