"""Money play in which no game is worth more than the cube's limit."""

import pytest

from gammonry import Cube, CubeOwner, ImpossiblePositionError, Money, Position, Situation
from gammonry.analysis.why import explain
from gammonry.rules import MAX_CUBE, Result, Roll, Terms, replay
from gammonry.rules.actions import Accept, Award, Resign, SetUp

CAPPED = Money(jacoby=True, cube_limit=16, capped=True)
BLITZ = Position.parse("24:2 13:3 8:2 6:4 5:2 3:2", "bar:2 13:5 8:3 6:5")
CLOSED_OUT = Position.parse("8:1 7:2 6:2 5:2 4:2 3:2 2:2 1:2", "bar:3 13:4 8:3 6:5")


def owned(value):
    return Cube(value, CubeOwner.MOVER)


@pytest.mark.parametrize(
    ("cube", "points"), [(4, [4, 8, 12]), (8, [8, 16, 16]), (16, [16, 16, 16])]
)
def test_the_referee_pays_no_more_than_the_cap(cube, points):
    def won(*actions):
        return replay(Terms(money=CAPPED), [SetUp(0, cube=owned(cube)), *actions]).points[1]

    assert [won(Resign(0, result), Accept(1)) for result in Result] == points
    assert [won(Award(1, cube * result)) for result in Result] == points


def test_gammons_count_only_as_far_as_the_cap(engine):
    at_limit = engine.cube(BLITZ, cube=owned(16), score=CAPPED, ply=1)
    assert at_limit.no_double == pytest.approx(2 * at_limit.chances.win - 1)
    last = engine.cube(BLITZ, cube=owned(8), score=CAPPED, ply=0)
    assert last.double_take == pytest.approx(2 * (2 * last.chances.win - 1))


def test_a_redouble_that_throws_gammons_away_can_be_taken(engine):
    uncapped = Money(jacoby=True, cube_limit=16)
    taken = [engine.cube(BLITZ, cube=owned(8), score=s, ply=1) for s in (CAPPED, uncapped)]
    assert taken[0].double_take < taken[1].double_take - 0.3


@pytest.mark.parametrize("limit", [64, MAX_CUBE])
def test_a_distant_cap_changes_little(engine, limit):
    far, plain = (
        engine.cube(BLITZ, score=score, ply=0)
        for score in (Money(cube_limit=limit, capped=True), Money())
    )
    assert far.double_take == pytest.approx(plain.double_take, abs=0.05)


def test_a_single_game_resigned_at_the_cap_is_accepted(engine):
    for score, is_enough in (CAPPED, True), (Money(cube_limit=16), False):
        offer = {"resigner_on_roll": False, "cube": owned(16), "score": score}
        assert engine.accepts_resignation(CLOSED_OUT, 1, **offer) == is_enough


def test_why_gives_gammons_no_weight_at_the_cap(engine):
    split = explain(engine, Situation(BLITZ, Roll(6, 1), cube=owned(16), score=CAPPED)).split
    assert (split.wins.weight, split.gammons_won.weight, split.gammons_lost.weight) == (2, 0, 0)


def test_a_cap_needs_a_limit_and_allows_no_beavers():
    for options in {}, {"cube_limit": 8, "beavers": True}:
        with pytest.raises(ImpossiblePositionError, match="a capped game"):
            Money(capped=True, **options)


def test_the_text_that_saved_positions_are_known_by_is_unchanged():
    assert repr(Money(jacoby=True)) == "Money(jacoby=True, beavers=False, cube_limit=None)"
    assert repr(CAPPED).endswith("cube_limit=16, capped=True)")
