import pytest

from gammonry.rules import (
    BLACK,
    CLASSIC,
    WHITE,
    GammonryError,
    IllegalActionError,
    Phase,
    Result,
    Roll,
    Terms,
    advance,
    replay,
)
from gammonry.rules.actions import (
    Accept,
    Double,
    Drop,
    Move,
    OpeningThrow,
    Resign,
    Take,
    Throw,
)

OPENED = [OpeningThrow(BLACK, Roll(3, 1))]
PLAY = Move(BLACK, ((8, 5), (6, 5)))


def test_the_classic_double_follows_the_roll_and_keeps_it():
    doubled = replay(CLASSIC, [*OPENED, Double(BLACK)])
    assert (doubled.phase, doubled.to_act) == (Phase.TAKE, WHITE)
    assert doubled.situation(bottom=BLACK).doubled
    taken = advance(doubled, Take(WHITE))
    assert (taken.to_act, taken.roll, taken.cube.value) == (BLACK, Roll(3, 1), 2)
    dropped = advance(doubled, Drop(WHITE))
    assert (dropped.winner, dropped.points) == (BLACK, (0, 1))


@pytest.mark.parametrize(
    ("terms", "actions", "cause"),
    [
        (CLASSIC, [OpeningThrow(WHITE, Roll(3, 1))], "Black starts"),
        (CLASSIC, [*OPENED, PLAY, Double(WHITE)], "waiting for a roll"),
        (
            CLASSIC,
            [*OPENED, Double(BLACK), Take(WHITE), PLAY, Throw(WHITE, Roll(2, 1)), Double(WHITE)],
            "only one double",
        ),
        (Terms(5, cube=False), [*OPENED, PLAY, Double(WHITE)], "without the cube"),
        (Terms(5, dice_by_hand=True), OPENED, "by hand, not random"),
    ],
)
def test_what_the_terms_forbid(terms, actions, cause):
    state = replay(terms, actions[:-1])
    with pytest.raises(IllegalActionError, match=cause):
        advance(state, actions[-1])


def test_the_classic_rules_are_not_for_matches():
    with pytest.raises(GammonryError, match="a single game"):
        Terms(5, variant=CLASSIC.variant)


@pytest.mark.parametrize("cube", [True, False])
def test_only_a_match_with_the_cube_has_a_crawford_game(cube):
    state = replay(Terms(2, cube=cube), [*OPENED, Resign(BLACK, Result.SINGLE), Accept(WHITE)])
    assert state.crawford is cube
