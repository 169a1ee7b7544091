"""What is private, and what is kept beside a match's actions, on both databases."""

from gammonry.rules import MatchState, Terms, judged
from gammonry.rules.actions import Double
from gammonry.store import Topic
from gammonry.store.matches.practice import (
    PracticeReason,
    first_attempts,
    keep_attempt,
    mark_practice,
    practice_games,
)
from gammonry.store.matches.queries import (
    create_match,
    discard_match,
    find_own_match,
    unfinished_matches,
)
from gammonry.store.matches.seeds import Seeds, add_seed, seal
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.settings.queries import load_settings, save_settings
from gammonry.store.stats.summaries import load_tallies, rebuild_summaries, reset_statistics
from tests.support.matches import PERSON, SEATS, game_won_by

A_GAME = judged(MatchState(Terms(5)), game_won_by(PERSON))


def test_matches_settings_and_statistics_are_their_owners(store):
    ours, theirs = (store.run(create_match, Terms(5), SEATS, owner) for owner in (0, 7))
    for match in ours, theirs:
        store.run(append_actions, MatchChange(match, A_GAME))
    store.run(save_settings, {"pips": False}, 7)
    before = store.run(load_tallies)
    for topic in Topic:
        store.run(reset_statistics, topic, 7)
    assert [games.count for games in before.games] == [1]
    assert (
        store.run(load_tallies),
        store.run(load_tallies, 7).games,
        store.run(load_tallies, 7).throws,
    ) == (before, [], [])
    assert (store.run(load_settings), store.run(load_settings, 7)) == ({}, {"pips": False})
    assert (list(store.run(unfinished_matches, 9, 7)), store.run(discard_match, theirs.id)) == (
        [theirs.id],
        False,
    )
    assert (store.run(find_own_match, theirs.id, 0), store.run(find_own_match, theirs.id, 7)) == (
        None,
        theirs,
    )


def test_a_mark_of_practice_and_a_first_attempt_outlast_what_follows(store):
    match = store.run(create_match, Terms(5), SEATS)
    store.run(append_actions, MatchChange(match, A_GAME[:1]))
    for attempt in None, Double(PERSON):
        store.run(mark_practice, match, 1, PracticeReason.TUTOR)
        store.run(keep_attempt, match, 2, PERSON, attempt)
    store.run(append_actions, MatchChange(match, A_GAME[1:]))
    assert (store.run(practice_games, match), store.run(first_attempts, match)) == ({1}, {2: None})
    store.run(rebuild_summaries, match.id)
    assert store.run(practice_games, match) == {1}


def test_sealed_seeds_never_change(store):
    match = store.run(create_match, Terms(5), SEATS, secret="00")
    store.run(add_seed, match, 0, "first")
    store.run(add_seed, match, 0, "second")
    assert (
        store.run(seal, match)
        == store.run(add_seed, match, 1, "late")
        == Seeds("00", ("first", ""), True)
    )
