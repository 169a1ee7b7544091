import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from gammonry import Cube, CubeOwner, Engine, GammonryError, Money, Position, Score
from gammonry.engine import MAX_PLY, Cancel, SearchCancelled
from gammonry.rules import ROLLS
from tests.support.strategies import positions, situations

MIDDLE_GAME = Position.parse("24:1 21:1 13:4 9:1 8:2 6:4 5:2", "24:2 13:3 10:1 8:3 7:2 6:4")
# Too few checkers for the pruner to be asked, and a shot to leave or avoid.
LATE_SHOT = Position.parse("8:1 6:2 2:1", "22:1 6:2 5:1")


@pytest.mark.parametrize(
    ("roll", "play"),
    [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("53", "8/3 6/3"), ("65", "24/13")],
)
@pytest.mark.parametrize("ply", [0, 2])
def test_the_book_openings_are_found(engine, roll, play, ply):
    assert str(engine.plays(Position.opening(), roll, ply=ply).best.play) == play


@pytest.mark.parametrize("straggler", [7, 8, 9])
def test_where_gammons_do_not_count_the_pruner_keeps_the_safe_play(engine, straggler):
    """For money it is right to attack the lone back checker, and risk a shot for the gammon."""
    position = Position.parse(
        f"{straggler}:1 6:2 5:3 4:4 3:3 2:2", "24:1 12:1 8:1 7:2 6:4 5:3 4:2 3:1"
    )
    score = Score((1, 1))
    searched = engine.cube(position, score=score, ply=1).no_double
    assert searched == pytest.approx(searched_in_python(engine, position, 1, score), abs=0.01)


def searched_in_python(engine, position, ply, score):
    """A plain, recursive search, for a score at which the cube is dead."""
    if ply == 0:
        return engine.cube(position, score=score).no_double
    total = 0
    for roll in ROLLS:
        choices = engine.plays(position, roll, score=score)
        after = choices.best.position if choices else position.swapped()
        if after.is_over:
            equity = choices.best.equity
        else:
            equity = -searched_in_python(engine, after, ply - 1, score.swapped())
        total += equity * (1 if roll.is_double else 2)
    return total / 36


@pytest.mark.parametrize("ply", [1, 2, 3])
def test_the_compiled_tree_agrees_with_a_plain_search(engine, ply):
    score = Score((2, 1), crawford=True)
    expected = searched_in_python(engine, LATE_SHOT, ply, score)
    assert engine.cube(LATE_SHOT, score=score, ply=ply).no_double == pytest.approx(expected)


def test_pruning_changes_a_value_very_little(engine):
    score = Score((2, 1), crawford=True)
    expected = searched_in_python(engine, MIDDLE_GAME, 2, score)
    pruned = engine.cube(MIDDLE_GAME, score=score, ply=2).no_double
    assert pruned == pytest.approx(expected, abs=0.01)


def test_a_play_is_worth_what_the_opponent_then_has_against_it(engine):
    cube, score = Cube(2, CubeOwner.OPPONENT), Score((5, 7))
    best = engine.plays(MIDDLE_GAME, "43", cube=cube, score=score, ply=2).best
    theirs = engine.cube(best.position, cube=cube.swapped(), score=score.swapped(), ply=2)
    assert best.equity == pytest.approx(-theirs.equity)
    assert best.chances == pytest.approx(theirs.chances.swapped())


def test_threads_change_no_answer():
    one, three = (Engine(3, threads).plays(MIDDLE_GAME, "62") for threads in (1, 3))
    assert list(one) == list(three)


def test_one_engine_serves_many_threads(engine):
    def ask(roll):
        return list(engine.plays(MIDDLE_GAME, roll, ply=2))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, ROLLS)) == list(map(ask, ROLLS))


def test_plays_run_best_first_and_breadth_deepens_more_of_them(engine):
    choices = engine.plays(Position.opening(), "31", ply=2, breadth=6)
    assert [candidate.ply for candidate in (*choices[:6], choices[-1])] == [2] * 6 + [0]
    equities = [candidate.equity for candidate in choices]
    assert equities == sorted(equities, reverse=True)


@pytest.mark.parametrize(
    ("position", "rolls"),
    [
        (MIDDLE_GAME, ROLLS),
        # The bare network overrates this one, so that plays which dropped out come to stand first.
        (Position.parse("20:2 19:1 11:1 10:1 8:1 7:1 6:3 5:1 4:2 3:2", "3:1 1:3"), ["11"]),
    ],
)
def test_every_figure_is_that_of_a_search_to_the_depth_shown(engine, position, rolls):
    for roll in rolls:
        choices = engine.plays(position, roll, ply=2, breadth=3)
        assert {each.ply for each in choices[:3]} == {2}
        equities = [each.equity for each in choices]
        assert equities == sorted(equities, reverse=True)
        for each in choices:
            reply = engine.cube(each.position, ply=each.ply)
            assert each.equity == pytest.approx(-reply.equity, abs=1e-6)


def test_a_decided_game_is_finished_by_taking_checkers_off(engine):
    assert str(engine.plays(Position.parse("6:3 2:1 1:1", "1:1"), "21").best.play) == "2/off 1/off"


def test_plays_that_are_all_doubled_out_still_run_best_first(engine):
    behind = Position.parse("9:4 8:4 6:4 5:3", "6:3 5:3 4:3 3:3 2:3")
    choices = engine.plays(behind, "32", score=Money(jacoby=True))
    assert {each.equity for each in choices} == {-1}
    cubeless = [each.chances.cubeless_equity for each in choices]
    assert cubeless == sorted(cubeless, reverse=True)


def test_a_search_that_would_take_hours_can_be_cancelled(engine):
    cancel = Cancel()
    threading.Timer(0.1, cancel.set).start()
    with pytest.raises(SearchCancelled):
        engine.cube(MIDDLE_GAME, ply=MAX_PLY, cancel=cancel)
    assert engine.plays(Position.opening(), "31", ply=2).best.ply == 2


@settings(max_examples=200)
@given(situations())
def test_any_situation_gets_finite_equities_and_nested_chances(engine, situation):
    for ply in (0, 1):
        decision = engine.cube(
            situation.position, cube=situation.cube, score=situation.score, ply=ply
        )
        win, won_gammon, won_backgammon, lost_gammon, lost_backgammon = decision.chances
        assert 0 <= won_backgammon <= won_gammon <= win <= 1
        assert 0 <= lost_backgammon <= lost_gammon <= 1 - win
        assert math.isfinite(decision.no_double + decision.double_take)


@given(positions())
def test_a_checker_off_leaves_no_gammon_chance(engine, position):
    chances = engine.cube(position).chances
    assert not (position.mover[0] and chances.lose_gammon)
    assert not (position.opponent[0] and chances.win_gammon)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Engine(ply=MAX_PLY + 1), "0 to 7 plies"),
        (lambda: Engine().cube(Position.opening(), ply=-1), "plies deep, not -1"),
        (lambda: Engine(threads=0), "1 to 256 threads"),
        (lambda: Engine().cube(Position.parse("6:1", "")), "the game is over"),
    ],
)
def test_what_cannot_be_searched_is_refused(ask, cause):
    with pytest.raises(GammonryError, match=cause):
        ask()


def test_a_score_of_the_wrong_kind_is_named():
    with pytest.raises(TypeError, match=r"a Score or Money here, not \(3, 3\)"):
        Engine().plays(Position.opening(), "31", score=(3, 3))
    with pytest.raises(GammonryError, match="points away, not 5"):
        Score(away=5)
