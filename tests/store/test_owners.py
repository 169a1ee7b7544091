"""What is private, and what is kept beside a match's actions, on both databases."""

from gammonry.rules import MatchState, Terms, judged
from gammonry.rules.actions import Double
from gammonry.store import Topic
from gammonry.store.matches.practice import (
    Aid,
    first_attempts,
    keep_attempt,
    mark_practice,
    practice_games,
)
from gammonry.store.matches.seeds import Seeds, add_seed, seal
from tests.support.matches import PERSON, SEATS, game_won_by

A_GAME = judged(MatchState(Terms(5)), game_won_by(PERSON))


def test_matches_settings_and_statistics_are_their_owners(store):
    ours, theirs = (store.create_match(Terms(5), SEATS, owner) for owner in (0, 7))
    for match in ours, theirs:
        store.append(match, A_GAME)
    store.save_settings({"pips": False}, 7)
    before = store.tallies()
    for topic in Topic:
        store.reset(topic, 7)
    assert [games.count for games in before.games] == [1]
    assert (store.tallies(), store.tallies(7).games, store.tallies(7).throws) == (before, [], [])
    assert (store.settings(), store.settings(7)) == ({}, {"pips": False})
    assert (list(store.unfinished(9, 7)), store.discard(theirs.id)) == ([theirs.id], False)
    assert (store.match_for(theirs.id, 0), store.match_for(theirs.id, 7)) == (None, theirs)


def test_a_mark_of_practice_and_a_first_attempt_outlast_what_follows(store):
    match = store.create_match(Terms(5), SEATS)
    store.append(match, A_GAME[:1])
    for attempt in None, Double(PERSON):
        mark_practice(store, match, 1, Aid.TUTOR)
        keep_attempt(store, match, 2, PERSON, attempt)
    store.append(match, A_GAME[1:])
    assert (practice_games(store, match), first_attempts(store, match)) == ({1}, {2: None})
    store.rebuild_summaries(match.id)
    assert practice_games(store, match) == {1}


def test_sealed_seeds_never_change(store):
    match = store.create_match(Terms(5), SEATS, secret="00")
    add_seed(store, match, 0, "first")
    add_seed(store, match, 0, "second")
    assert (
        seal(store, match) == add_seed(store, match, 1, "late") == Seeds("00", ("first", ""), True)
    )
