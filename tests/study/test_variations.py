import pytest

from gammonry.engine import Engine
from gammonry.rules import Position, Situation
from gammonry.study.variations import CLEAR, holds, reversal, variation
from tests.support.why import LAST_MAN, LAST_ROLL, OPENING_31, RACE

ENGINE = Engine(threads=1)


def ranking(situation, **options):
    table = {"cube": situation.cube, "score": situation.score} | options
    choices = ENGINE.plays(situation.position, situation.roll, breadth=20, **table)
    return {str(each.play): each.equity for each in choices}


def checkers_moved(before, after):
    pairs = zip(before.mover + before.opponent, after.mover + after.opponent, strict=True)
    return sum(abs(old - new) for old, new in pairs) // 2


@pytest.mark.parametrize(
    ("situation", "mistake", "best"),
    [(OPENING_31, "24/20", "8/5 6/5"), (LAST_MAN, "13/9 6/3", "13/6")],
)
def test_the_same_play_wins_clearly_in_a_position_that_looks_different(situation, mistake, best):
    found = variation(ENGINE, situation, mistake, seed=1)
    equities = ranking(found.situation)
    assert (found.best, found.tempting, next(iter(equities))) == (best, mistake, best)
    assert equities[best] - equities[mistake] == pytest.approx(found.margin, abs=1e-6)
    assert found.margin >= CLEAR
    assert checkers_moved(situation.position, found.situation.position) >= 2


def test_a_seed_gives_one_variation_and_another_seed_another():
    first, again, other = (variation(ENGINE, OPENING_31, "24/20", seed=n) for n in (1, 1, 2))
    assert first == again
    assert first.situation != other.situation


def test_a_game_without_the_cube_is_varied_without_it():
    found = variation(ENGINE, OPENING_31.without_cube(), "24/20", seed=1)
    equities = ranking(found.situation, cube=None)
    assert equities["8/5 6/5"] - equities["24/20"] == pytest.approx(found.margin, abs=1e-6)


def test_a_wrong_pass_comes_back_as_a_take_or_as_a_right_pass():
    situation = Situation(RACE, doubled=True)
    for vary, best in (variation, "take"), (reversal, "pass"):
        found = vary(ENGINE, situation, "pass", seed=3)
        taken = ENGINE.cube(found.situation.position).double_take
        assert (found.best, found.situation.doubled) == (best, True)
        assert (1 - taken if best == "take" else taken - 1) >= CLEAR


def test_a_double_that_is_too_early_is_not_varied_into_too_good():
    found = variation(ENGINE, Situation(Position.opening()), "double", seed=1)
    assert ENGINE.cube(found.situation.position).action.value == found.best == "no double"


def test_in_a_reversal_the_mistake_is_the_best_play():
    bearing_off = Situation(Position.parse("6:1 4:1 1:1", "2:1 1:2"), "21")
    assert next(iter(ranking(bearing_off))) != "6/4 1/off"
    found = reversal(ENGINE, bearing_off, "6/4 1/off", seed=1)
    assert found.best == next(iter(ranking(found.situation))) == "6/4 1/off"
    assert found.situation != bearing_off


def test_there_is_none_of_a_right_choice_or_where_no_neighbour_passes():
    assert variation(ENGINE, OPENING_31, "8/5 6/5", seed=1) is None
    assert reversal(ENGINE, OPENING_31, "8/5 6/5", seed=1) is None
    bearing_off = Situation(Position.parse("5:1 1:1", "1:1"), "51")
    assert reversal(ENGINE, bearing_off, "5/4 4/off", seed=1) is None


def test_a_card_needs_a_choice_that_holds_one_ply_deeper():
    assert holds(ENGINE, OPENING_31)
    assert not holds(ENGINE, Situation(LAST_ROLL, "66"))
