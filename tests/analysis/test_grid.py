import pytest

from gammonry.analysis import grid
from gammonry.engine import CubeAction, Engine
from gammonry.rules import Cube, CubeOwner, Position, Score, Situation


@pytest.fixture(scope="module")
def actions():
    engine = Engine(ply=0)

    def actions(situation):
        return {
            cell.score: cell.decision and cell.decision.action
            for row in grid.scores(situation)
            for cell in grid.cells(engine, situation=situation, row=row)
        }

    return actions


def test_nobody_doubles_in_the_crawford_game_and_the_trailer_does_at_once_after_it(actions):
    found = actions(Situation(Position.opening()))
    assert {found[Score((away, 1), crawford=True)] for away in range(2, 10)} == {None}
    assert found[Score((3, 1))] is CubeAction.DOUBLE_TAKE
    assert found[Score((2, 1))] is CubeAction.DOUBLE_PASS  # the free drop
    assert found[Score((7, 7))] is CubeAction.NO_DOUBLE


def test_the_last_roll_is_passed_or_taken_by_the_score(actions):
    # The taker wins 10 times in 36: enough at an even, long score, and not at 2-away 2-away.
    found = actions(Situation(Position.parse("2:2", "1:1")))
    assert found[Score((9, 9))] is CubeAction.DOUBLE_TAKE
    assert found[Score((2, 2))] is CubeAction.DOUBLE_PASS


def test_a_cube_that_already_wins_the_match_is_dead(actions):
    found = actions(Situation(Position.parse("2:2", "1:1"), cube=Cube(4, CubeOwner.MOVER)))
    assert [away for away in range(2, 10) if found[Score((away, 5))] is None] == [2, 3, 4]


def test_a_long_match_adds_its_own_score():
    rows = grid.scores(Situation(Position.opening(), score=Score((15, 4))))
    assert [row[0].away[0] for row in rows] == [*range(2, 10), 15]
    assert Score((15, 4)) in rows[-1]
