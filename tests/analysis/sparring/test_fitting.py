import pytest

from gammonry.analysis.bulk import engine_for
from gammonry.analysis.habits import Habit
from gammonry.analysis.sparring.calibration import cube_blur, cube_pr
from gammonry.analysis.sparring.fitting import CubeAction, cube_habits
from gammonry.analysis.sparring.games import play_match
from gammonry.analysis.sparring.player import action_for
from gammonry.analysis.sparring.style import Style
from gammonry.rules import MatchState, Phase, Terms
from gammonry.rules.actions import Drop


@pytest.fixture(scope="module")
def cubes():
    """Money positions near a double. Games without a cube pass through many."""
    engine, terms = engine_for(0, 1), Terms(single_game=True, cube=False)
    events = (e for seed in range(90) for e in play_match(engine, terms, (Style(0),) * 2, seed))
    positions = [e.after.position for e in events if e.after.phase is Phase.ROLL]
    judged = [(each, engine.cube(each, ply=0)) for each in positions]
    return [(position, cube) for position, cube in judged if 0.2 < cube.double_take < 1.6]


def habits_of(style, cubes):
    def actions(**doubled):
        for position, cube in cubes:
            state = MatchState(Terms(), game=1, position=position, **doubled)
            action = action_for(engine_for(0, 1), state, style, ply=0)
            yield CubeAction(cube, action not in (None, Drop(1)))

    return cube_habits(list(actions()), list(actions(doubled=True)))


@pytest.mark.parametrize(
    ("style", "habits"),
    [
        (Style(6, doubling=-0.15, taking=0.25), [Habit.DOUBLES_LATE, Habit.TAKES_TOO_MUCH]),
        (Style(6, doubling=0.15, taking=-0.25), [Habit.DOUBLES_EARLY, Habit.PASSES_TOO_MUCH]),
    ],
)
def test_planted_cube_habits_are_recovered(cubes, style, habits):
    found = habits_of(style, cubes)
    assert found.clear == habits
    assert found.doubling.equity == pytest.approx(style.doubling, abs=0.06)
    assert found.taking.equity == pytest.approx(style.taking, abs=0.1)
    assert found.pr == pytest.approx(cube_pr(cube_blur(style)), abs=3)


def test_a_player_who_never_errs_has_no_habit(cubes):
    assert habits_of(Style(0), cubes).clear == []
