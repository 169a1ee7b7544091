import pytest

from gammonry import Transcript, parse_id, parse_match, write_mat, write_sgf, xgid
from gammonry.rules import MatchState, Position, Result, Roll, Score, Situation, Terms, replay
from gammonry.rules.actions import Accept, OpeningThrow, Resign, SetUp
from gammonry.rules.variant import NACKGAMMON, STANDARD, VARIANTS
from gammonry.store import Store
from gammonry.store.matches.queries import find_match, load_actions, unfinished_matches
from gammonry.web.matches.setup import NewMatch
from tests.support.matches import stored_match
from tests.support.whole_matches import lively_actions

NEXT_GAME = Resign(0, Result.SINGLE), Accept(1), OpeningThrow(1, Roll(2, 1))
ID = xgid(Situation(NACKGAMMON.start, score=Score((5, 5))))


def starts(match):
    return [story[0].after.position for story in match.stories()]


def test_the_stored_names_stay():
    assert list(VARIANTS) == ["standard", "nackgammon", "classic"]


def test_the_board_shows_the_variants_start_before_the_first_throw():
    assert MatchState(Terms(5, variant=NACKGAMMON)).position == NACKGAMMON.start


def test_a_match_begun_from_nackgammons_position_begins_every_game_there(tmp_path):
    terms, first = NewMatch(id=ID).beginning()
    match_id = stored_match(tmp_path, terms, [*first, *NEXT_GAME])
    store = Store.open(tmp_path)
    match = store.run(find_match, match_id)
    state = replay(match.terms, store.run(load_actions, match))
    assert (state.game, state.position) == (2, NACKGAMMON.start)
    assert list(store.run(unfinished_matches, 5)) == [match_id]
    store.close()


def test_a_standard_match_that_was_set_up_there_goes_on_from_the_usual_start():
    assert replay(Terms(5), [SetUp.of(0, parse_id(ID)), *NEXT_GAME]).position == Position.opening()


@pytest.mark.parametrize("write", [write_mat, write_sgf])
@pytest.mark.parametrize(
    ("variant", "first"),
    [(NACKGAMMON, None), (NACKGAMMON, STANDARD.start), (STANDARD, NACKGAMMON.start)],
)
def test_a_file_keeps_the_variant_and_the_start_of_each_game(write, variant, first):
    terms = Terms(25, variant=variant)
    set_up = [SetUp(0, first, Roll(3, 1))] if first else []
    match = Transcript(terms, ("Ann", "Bob"), lively_actions(terms, 1, 2, set_up))
    again = parse_match(write(match))
    assert (again.terms, again.warnings) == (terms, ())
    assert starts(again) == [first or variant.start, variant.start]
    assert isinstance(again.stories()[1][0].action, OpeningThrow)
