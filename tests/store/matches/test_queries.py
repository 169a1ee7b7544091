from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gammonry.engine.levels import Level
from gammonry.rules import CLASSIC, Event, MatchState, Money, Result, Roll, Terms, actions, judged
from gammonry.rules.actions import Origin
from gammonry.store import Seat, SeatKind, Store, StoreError
from gammonry.store.matches.queries import (
    create_match,
    discard_match,
    find_match,
    load_actions,
    unfinished_matches,
)
from gammonry.store.matches.writing import MatchChange, NumberTakenError, append_actions
from gammonry.store.settings.queries import load_settings, save_settings
from gammonry.store.stats.summaries import load_tallies
from tests.support.matches import game_won_by, run_sql

SEATS = Seat(SeatKind.PERSON, "Zoë"), Seat(SeatKind.COMPUTER, "Computer", Level.MEDIUM)
ONE_OF_EACH = [
    actions.OpeningThrow(1, Roll(6, 1)),
    actions.Move(1, ((25, 19), (1, 0))),
    actions.Throw(0, Roll(4, 4)),
    actions.Move(0, ()),
    actions.Double(1),
    actions.Take(0),
    actions.Beaver(0),
    actions.Drop(0),
    actions.Resign(1, Result.GAMMON),
    actions.Decline(0),
    actions.Accept(0),
    actions.Undo(1),
    actions.Throw(0, Roll(2, 1), Origin.REPLAYED),
    actions.OpeningThrow(0, Roll(2, 1), Origin.BY_HAND),
    actions.Move(0, ((6, 5),), automatic=True),
]
A_WHOLE_GAME = game_won_by(1)


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        yield store


def unjudged(some_actions):
    """The store takes the referee's word, so any actions will do."""
    state = MatchState(Terms())
    return [Event(seq, action, state, state) for seq, action in enumerate(some_actions, 1)]


@pytest.mark.parametrize(
    "terms",
    [Terms(0, True, Money(True, True, 8)), Terms(3, cube=False, dice_by_hand=True), CLASSIC],
)
def test_a_match_and_every_kind_of_action_read_back_in_another_store(store, tmp_path, terms):
    match = store.run(create_match, terms, SEATS)
    store.run(append_actions, MatchChange(match, unjudged(ONE_OF_EACH)))
    with closing(Store.open(tmp_path)) as other:
        assert other.run(find_match, match.id) == match
        assert other.run(load_actions, match) == ONE_OF_EACH
        assert other.run(load_actions, match, after=9) == ONE_OF_EACH[9:]
        assert other.run(find_match, "unknown") is None


def test_a_taken_number_stores_nothing(store):
    match = store.run(create_match, Terms(5), SEATS)
    store.run(append_actions, MatchChange(match, unjudged(ONE_OF_EACH[:1])))
    before = store.run(load_tallies)
    with pytest.raises(NumberTakenError):
        store.run(append_actions, MatchChange(match, judged(MatchState(Terms(1)), A_WHOLE_GAME)))
    assert store.run(load_actions, match) == ONE_OF_EACH[:1]
    assert (list(store.run(unfinished_matches, 9)), store.run(load_tallies)) == ([match.id], before)


def test_of_many_writers_one_gets_the_number(store):
    match = store.run(create_match, Terms(5), SEATS)
    with ThreadPoolExecutor(8) as pool:
        writes = [
            pool.submit(
                lambda each: store.run(append_actions, MatchChange(match, unjudged([each]))), action
            )
            for action in ONE_OF_EACH
        ]
    errors = [write.exception() for write in writes]
    assert sum(isinstance(error, NumberTakenError) for error in errors) == len(errors) - 1
    assert store.run(load_actions, match) == [ONE_OF_EACH[errors.index(None)]]


def test_matches_to_resume_are_unfinished_standard_and_not_discarded(store):
    played, idle, finished, discarded = (store.run(create_match, Terms(1), SEATS) for _ in range(4))
    store.run(create_match, CLASSIC, SEATS)
    for match, count in (played, 1), (finished, 3), (discarded, 1):
        store.run(
            append_actions, MatchChange(match, judged(MatchState(Terms(1)), A_WHOLE_GAME[:count]))
        )
    assert (store.run(discard_match, discarded.id), store.run(discard_match, "unknown")) == (
        True,
        False,
    )
    assert list(store.run(unfinished_matches, 9)) == [played.id, idle.id]
    assert list(store.run(unfinished_matches, 1)) == [played.id]
    assert store.run(load_actions, discarded) == A_WHOLE_GAME[:1]


def test_settings_are_merged_and_an_unreadable_one_is_none(store, tmp_path):
    store.run(save_settings, {"home": "left", "pips": True, "theme": "dark"})
    store.run(save_settings, {"pips": False})
    run_sql(tmp_path, "UPDATE settings SET value = '{' WHERE name = 'theme'")
    assert store.run(load_settings) == {"home": "left", "pips": False, "theme": None}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET detail = '99' WHERE seq = 1",
        "UPDATE actions SET kind = 'juggle' WHERE seq = 2",
        "DELETE FROM actions WHERE seq = 3",
    ],
)
def test_a_damaged_row_is_reported(store, tmp_path, damage):
    match = store.run(create_match, Terms(5), SEATS)
    store.run(append_actions, MatchChange(match, unjudged(ONE_OF_EACH)))
    run_sql(tmp_path, damage)
    with pytest.raises(StoreError, match=f"match {match.id} is damaged"):
        store.run(load_actions, match)
