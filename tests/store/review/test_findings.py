from dataclasses import replace

import pytest
import sqlalchemy as sa

from gammonry.analysis import judge, roll_out
from gammonry.analysis.bulk import engine_for, review
from gammonry.formats import parse_id
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.library import importing
from gammonry.rules import CLASSIC, Position, Result, Roll, Terms, judged, replay
from gammonry.rules.actions import Accept, Forfeit, OpeningThrow, Resign
from gammonry.store import Seat, SeatKind
from gammonry.store.jobs import queue
from gammonry.store.jobs.tables import jobs
from gammonry.store.library import listing
from gammonry.store.matches.practice import PracticeReason, mark_practice
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.review import findings, scheduling, tables
from gammonry.store.review.progress import Progress, Stage, review_progress
from tests.support.matches import SEATS, random_actions
from tests.support.reviews import (
    BLUNDER,
    claim,
    do_first_passes,
    let_leases_lapse,
    play_here,
    short_game,
    short_match,
)

MATCH = Terms(5)
NETWORK = engine_for(0, 1).network
FRIENDS = Seat(SeatKind.PERSON, "one", account=1), Seat(SeatKind.PERSON, "two", account=2)


def rows(store, table, **where):
    with store.transaction() as connection:
        return connection.execute(sa.select(table).filter_by(**where)).all()


def imported(store, transcript):
    return store.run(find_match, importing.add(store, transcript).id)


def go_on(store, match, actions):
    so_far = store.run(load_actions, match)
    store.run(
        append_actions,
        MatchChange(match, judged(replay(match.terms, so_far), actions, len(so_far))),
    )


def test_a_stored_review_reads_back_as_it_was_made(store):
    actions = random_actions(MATCH, lambda state: state.end, seed=3)
    transcript = Transcript(MATCH, ("a", "b"), (*short_game(MATCH), *actions))
    match = imported(store, transcript)
    do_first_passes(store)
    made, stored = review(transcript, ply=0), store.run(findings.load, match)

    def facts(decision):
        judgement = decision.judgement
        return repr(decision), decision.counted, judgement.situation, judgement.cube_error

    assert list(map(facts, stored.decisions)) == list(map(facts, made.decisions))
    assert stored.performance(0) == made.performance(0)
    assert store.run(listing.list_matches).entries[0].pr == pytest.approx(made.pr)
    assert store.run(findings.decision, match, BLUNDER) == stored.decisions[0]
    assert store.run(findings.decision, match, 1) is None


def test_each_real_choice_has_a_row_seen_by_whoever_made_it(store):
    match = play_here(store, MATCH, 2 * short_game(MATCH), SEATS)
    store.run(mark_practice, match, 2, PracticeReason.HINT)
    do_first_passes(store)
    (play,), (drop,) = (rows(store, tables.decisions, seq=seq) for seq in (BLUNDER, 12))
    assert (play.played, play.best, play.dice, play.own) == ("6/5 6/3", "8/5 6/5", 31, True)
    assert play.loss > 80
    assert play.counted
    assert not play.practice
    assert play.phase == "opening"
    assert parse_id(play.xgid).position == Position.opening()
    assert list(memoryview(play.board).cast("b"))[:7] == [0, -2, 0, 0, 0, 0, 5]
    assert (drop.kind, drop.cube_error, drop.own) == ("take", "wrong pass", False)
    assert (drop.away, drop.opponent_away, drop.pip_lead, drop.practice) == (5, 4, 3, True)
    (sums,) = rows(store, tables.performances, player=0, practice=False)
    assert (sums.checker_count, sums.cube_count) == (1, 1)
    assert sums.checker_squares == pytest.approx((play.loss / 1000) ** 2)


def test_a_deeper_result_is_kept_and_a_shallower_one_is_not(store):
    match, engine = imported(store, short_match()), engine_for(0, 1)
    do_first_passes(store)
    first = store.run(findings.decision, match, BLUNDER)
    searched = judge(engine, first.judgement.situation, first.played, ply=1)
    rolled = roll_out(engine, searched, trials=36)
    assert store.run(findings.keep, match, NETWORK, first.rejudged(searched))
    assert not store.run(findings.keep, match, NETWORK, first)
    assert store.run(findings.keep, match, NETWORK, first.rejudged(rolled))
    assert not store.run(findings.keep, match, NETWORK, first.rejudged(searched))
    stored = store.run(findings.decision, match, BLUNDER).judgement
    assert (stored.trials, stored.loss) == (36, rolled.loss)
    assert stored.errors == pytest.approx(rolled.errors, abs=1e-5)
    assert rows(store, tables.decisions, seq=BLUNDER)[0].loss == rolled.millipoints
    assert store.run(listing.list_matches).entries[0].pr == pytest.approx(
        store.run(findings.load, match).pr
    )


def test_a_result_for_a_deleted_match_is_not_given_to_its_successor(store):
    match = imported(store, short_match())
    do_first_passes(store)
    first = store.run(findings.decision, match, BLUNDER)
    importing.delete(store, match.id)
    imported(store, short_match(2))
    do_first_passes(store)
    assert not store.run(
        findings.keep, match, NETWORK, first.rejudged(replace(first.judgement, trials=36))
    )


def test_games_are_reviewed_as_they_end_but_never_the_classic_one(store):
    opening = OpeningThrow(1, Roll(3, 1))
    classic = play_here(store, CLASSIC, [opening, Resign(1, Result.SINGLE), Accept(0)], SEATS)
    game = short_game(MATCH)
    match = play_here(store, MATCH, game + game[:3], SEATS)
    assert store.run(review_progress, match) == Progress(1)
    do_first_passes(store)
    assert list(store.run(findings.load, match).games) == [1]
    go_on(store, match, game[3:])
    assert store.run(review_progress, match).stage is Stage.WAITING
    do_first_passes(store)
    assert store.run(review_progress, match) == Progress(2, 2)
    assert store.run(review_progress, classic).stage is Stage.NONE


def test_people_who_play_each_other_both_get_the_review_once_the_match_is_over(store):
    match = play_here(store, MATCH, short_game(MATCH), FRIENDS, owner=1)
    do_first_passes(store)
    assert store.run(review_progress, match).stage is Stage.NONE
    assert not rows(store, tables.findings)
    go_on(store, match, [Forfeit(1)])
    do_first_passes(store)
    copies = rows(store, tables.decisions, seq=BLUNDER)
    assert {(row.owner, row.own) for row in copies} == {(1, True), (2, False)}
    assert store.run(listing.list_matches, 2).entries[0].pr == pytest.approx(
        store.run(findings.load, match).pr
    )


def test_a_lapsed_lease_passes_to_another_worker_who_goes_on_from_the_last_game(store):
    transcript = short_match(2)
    match, games = imported(store, transcript), review(transcript, ply=0).games
    lost = claim(store)
    assert store.run(findings.save, match, lost, 1, games[1].findings)
    assert store.run(queue.renew, lost)
    assert claim(store) is None
    let_leases_lapse(store)
    taken = claim(store)
    assert list(taken.job.steps_left) == [2]
    assert not store.run(queue.renew, lost)
    assert not store.run(findings.save, match, lost, 2, games[2].findings)
    assert store.run(findings.save, match, taken, 2, games[2].findings)
    assert store.run(review_progress, match).stage is Stage.DEEPENING


def test_deleting_a_match_cancels_its_job_but_only_if_its_owner_asks(store):
    transcript = short_match()
    match, lease = imported(store, transcript), claim(store)
    assert not importing.delete(store, match.id, 7)
    assert store.run(queue.renew, lease)
    assert importing.delete(store, match.id)
    assert not rows(store, jobs)
    assert not store.run(findings.save, match, lease, 1, review(transcript, ply=0).findings)


def test_a_failed_review_has_no_job_until_its_file_is_imported_again(store):
    match, lost = imported(store, short_match()), claim(store)
    let_leases_lapse(store)
    lease = claim(store)
    store.run(scheduling.fail, lost, ValueError("too late"))
    assert store.run(review_progress, match).failure is None
    store.run(scheduling.fail, lease, ValueError("100% odd"))
    assert str(store.run(review_progress, match).failure).endswith("error: 100% odd")
    store.run(scheduling.resume, NETWORK)
    assert not rows(store, jobs)
    imported(store, short_match())
    assert claim(store)
