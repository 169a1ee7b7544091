import itertools
import math

import numba
import numpy as np
import pytest

from gammonry import (
    Cube,
    CubeAction,
    CubeOwner,
    Money,
    Position,
    Score,
    Situation,
    may_double,
    xgid,
)
from gammonry.engine.boards import board_of
from gammonry.engine.kernels.cube import apply_formula
from gammonry.engine.layout import CHANCES, VALUE, WORK, allocate
from gammonry.engine.stakes import stakes_for
from gammonry.engine.tables import bearoff_table
from gammonry.rules import MAX_CUBE, MAX_MATCH_LENGTH
from gammonry.rules.match_equity import after_game, before_crawford
from tests.support import gnubg

BLITZ = Position.parse("24:2 13:3 8:2 6:4 5:2 3:2", "bar:2 13:5 8:3 6:5")
CLOSED_OUT = Position.parse("8:1 7:2 6:2 5:2 4:2 3:2 2:2 1:2", "bar:3 13:4 8:3 6:5")
RACE = Position.parse("10:2 8:3 6:4 5:3 4:3", "11:2 9:3 6:4 5:4 4:1 3:1")
POSITIONS = [Position.opening(), BLITZ, BLITZ.swapped(), CLOSED_OUT, CLOSED_OUT.swapped(), RACE]


@numba.njit
def _apply(tables, stakes, works, board, chances, value):
    apply_formula(tables[0], stakes[0], works[0], 0, board, chances, value)


def formula(situation, chances):
    """Our no-double and double-take equities, for chances that someone else supplies."""
    stakes, value = stakes_for(situation.cube, situation.score), np.empty(VALUE)
    board = board_of(situation.position)
    _apply(bearoff_table(), stakes, allocate(WORK), board, np.array(chances), value)
    return value[CHANCES], value[CHANCES + 2]


@gnubg.needs_gnubg
def test_the_formula_gives_gnu_backgammons_equities_from_its_chances(tmp_path):
    scores = [
        Money(),
        Money(jacoby=True),
        *map(Score, itertools.product((1, 2, 3, 5, 9), repeat=2)),
    ]
    cubes = [Cube(), Cube(2, CubeOwner.MOVER), Cube(4, CubeOwner.MOVER)]
    situations = [
        Situation(position, cube=cube, score=score)
        for position, cube, score in itertools.product(POSITIONS, cubes, scores)
        if may_double(cube, score)
    ]
    answers = gnubg.evaluate([xgid(situation) for situation in situations], tmp_path)
    assert len(answers) > 200
    for situation, (chances, equities) in zip(situations, answers, strict=True):
        riskless = stakes_for(situation.cube, situation.score)[0]["riskless"]
        for level, ours in enumerate(formula(situation, chances)):
            if not riskless[level]:  # there it counts only part of an automatic redouble
                assert ours == pytest.approx(equities[level], abs=1e-3), xgid(situation)


@pytest.mark.parametrize("score", [Money(), Score((7, 7)), Score((3, 5)), Score((4, 3))])
def test_the_learned_cube_knows_a_last_roll_from_a_long_race(engine, score):
    # The formula gives any bear-off a cube that is 60 % live. After this roll it is worth nothing.
    last_roll = Position.parse("4:1 3:1", "1:2")
    for owner in (CubeOwner.MOVER, CubeOwner.OPPONENT):
        terms = {"cube": Cube(2, owner), "score": score}
        bare, exact = (engine.cube(last_roll, ply=ply, **terms).no_double for ply in (0, 2))
        assert bare == pytest.approx(exact, abs=0.04)


@pytest.mark.parametrize("score", [Money(), Money(jacoby=True), Score((7, 7)), Score((5, 9))])
def test_with_no_gammon_to_win_no_position_is_too_good(engine, score):
    for checkers, ply in itertools.product(range(5, 13), (0, 2)):
        position = Position.parse("7:1 5:2 4:3", f"8:2 6:{checkers}")
        assert engine.cube(position, score=score, ply=ply).no_double <= 1 + 1e-9


@pytest.mark.parametrize(("cube", "away"), [(Cube(), (2, 5)), (Cube(2, CubeOwner.MOVER), (4, 9))])
def test_the_bare_network_sees_the_trailers_automatic_redouble(engine, cube, away):
    race, score = Position.parse("8:3 6:4 5:4 4:4", "9:4 6:4 5:4 4:3"), Score(away)
    bare, searched = (engine.cube(race, cube=cube, score=score, ply=ply) for ply in (0, 2))
    assert bare.double_take == pytest.approx(searched.double_take, abs=0.05)


@pytest.mark.parametrize(
    ("cube", "away"), [(Cube(), (4, 1)), (Cube(), (2, 1)), (Cube(2, CubeOwner.MOVER), (5, 2))]
)
def test_the_bare_network_sees_what_a_trailer_loses_by_waiting(engine, cube, away):
    costs = []
    for rear in range(7, 16):
        race = Position.parse(f"{rear}:3 6:4 5:4 4:4", "9:4 6:4 5:4 4:3")
        both = (engine.cube(race, cube=cube, score=Score(away), ply=ply) for ply in (0, 2))
        costs.append([each.doubled - each.no_double for each in both])
    bare, searched = zip(*costs, strict=True)
    assert min(bare) > 0
    assert 1 / 3 < max(bare) / max(searched) < 1.5  # It takes every position's swing to be alike.


@pytest.mark.parametrize(
    ("mine", "wins", "action"),
    [
        ("6:1", 27, CubeAction.DOUBLE_TAKE),
        ("5:1 2:1", 19, CubeAction.DOUBLE_TAKE),
        ("4:1 3:1", 17, CubeAction.NO_DOUBLE),
        ("5:1", 31, CubeAction.DOUBLE_PASS),
    ],
)
def test_last_roll_decisions_are_exact(engine, mine, wins, action):
    decision = engine.cube(Position.parse(mine, "1:1"), ply=2)
    equity = 2 * wins / 36 - 1
    assert decision.chances.win == pytest.approx(wins / 36)
    assert (decision.no_double, decision.double_take) == pytest.approx((equity, 2 * equity))
    assert decision.action is action


def test_a_certain_gammon_is_too_good_unless_the_jacoby_rule_applies(engine):
    position = Position.parse("2:2 1:2", "13:15")
    assert engine.cube(position, ply=3).action is CubeAction.TOO_GOOD
    assert engine.cube(position, ply=3).no_double == pytest.approx(2, abs=0.002)
    last_roll = Position.parse("1:2", "13:15")
    assert engine.cube(last_roll, ply=1, score=Money(jacoby=True)).no_double == pytest.approx(1)
    owned = Cube(2, CubeOwner.MOVER)
    assert engine.cube(last_roll, ply=1, cube=owned, score=Money(jacoby=True)).no_double == 2


def test_the_trailer_doubles_at_once_after_the_crawford_game_and_never_in_it(engine):
    start = Position.opening()
    for ply in (0, 2):
        assert engine.cube(start, score=Score((3, 1)), ply=ply).action is CubeAction.DOUBLE_TAKE
    crawford = engine.cube(start, score=Score((3, 1), crawford=True))
    assert (crawford.available, crawford.action) == (False, CubeAction.NO_DOUBLE)
    assert not engine.cube(BLITZ, score=Score((1, 3))).should_double


@pytest.mark.parametrize("score", [Money(), Score((7, 7))])
def test_a_race_that_is_won_is_cashed(engine, score):
    for mine in ("2:2 1:2", "6:3 5:3 4:3 3:3 2:3"):
        position = Position.parse(mine, "8:4 6:5 5:4 4:1")
        assert engine.cube(position, score=score, ply=2).action is CubeAction.DOUBLE_PASS


def test_at_double_match_point_only_the_win_counts(engine):
    decision = engine.cube(BLITZ, score=Score((1, 1)), ply=1)
    assert decision.no_double == pytest.approx(2 * decision.chances.win - 1)


def test_a_cube_at_its_limit_is_dead(engine):
    decision = engine.cube(BLITZ, cube=Cube(4, CubeOwner.MOVER), score=Money(cube_limit=4), ply=1)
    assert not decision.available
    assert decision.no_double == pytest.approx(decision.chances.cubeless_equity)


def test_without_a_cube_the_equity_is_the_cubeless_one(engine):
    decision = engine.cube(BLITZ, cube=None, ply=2)
    assert not decision.available
    assert decision.equity == pytest.approx(decision.chances.cubeless_equity)


def test_a_bad_double_is_beavered_only_where_beavers_are_played(engine):
    assert engine.cube(BLITZ.swapped(), score=Money(beavers=True)).should_beaver
    assert not engine.cube(BLITZ.swapped()).should_beaver
    assert not engine.cube(BLITZ, score=Money(beavers=True)).should_beaver


@pytest.mark.parametrize("away", [(1, 64), (64, 1), (64, 64), (2, 64), (33, 17)])
@pytest.mark.parametrize("value", [1, 32, MAX_CUBE])
def test_extreme_scores_and_cubes_give_sane_chances(engine, away, value):
    for position in (BLITZ, RACE):
        best = engine.plays(position, "43", cube=Cube(value), score=Score(away), ply=1).best
        assert math.isfinite(best.equity)
        assert after_game(Score(away), -3 * value) < best.mwc < after_game(Score(away), 3 * value)


def test_the_match_equity_table_has_its_published_figures():
    assert [before_crawford(*away) for away in ((1, 2), (2, 3), (4, 5))] == [
        0.67736,
        0.59947,
        0.57732,
    ]
    assert after_game(Score((3, 2)), -1) == pytest.approx(1 - 0.75076)  # Crawford comes next
    assert after_game(Score((4, 1), crawford=True), 1) == 0.32264  # and then post-Crawford
    assert after_game(Score((1, 4)), -2) == pytest.approx(1 - 0.48803)
    assert (after_game(Score((2, 5)), 4), after_game(Score((2, 5)), -6)) == (1, 0)


def test_every_point_won_helps_up_to_the_longest_match():
    for mine, theirs in itertools.product(range(1, MAX_MATCH_LENGTH + 1), repeat=2):
        score = Score((mine, theirs))
        assert after_game(score, 1) > after_game(score, -1), score
        assert after_game(score, 2) >= after_game(score, 1), score


@pytest.mark.parametrize(
    ("loser", "accepted"), [("6:14", [1, 2, 3]), ("13:15", [2, 3]), ("24:6 13:9", [3])]
)
def test_a_resignation_is_accepted_only_if_playing_on_is_no_better(engine, loser, accepted):
    winning = Position.parse("2:2", loser)
    for position, resigner_on_roll in ((winning, False), (winning.swapped(), True)):
        assert accepted == [
            multiple
            for multiple in (1, 2, 3)
            if engine.accepts_resignation(position, multiple, resigner_on_roll=resigner_on_roll)
        ]


def test_a_single_is_enough_where_a_gammon_would_add_nothing(engine):
    for score in (Score((1, 5)), Money(jacoby=True)):
        assert engine.accepts_resignation(CLOSED_OUT, 1, resigner_on_roll=False, score=score)
    assert not engine.accepts_resignation(CLOSED_OUT, 1, resigner_on_roll=False, roll="21")
