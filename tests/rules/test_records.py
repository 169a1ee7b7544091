"""Set-up games, forfeits, and what is kept as a record has it."""

import pytest

from gammonry.rules import (
    Cube,
    CubeOwner,
    Ending,
    GameEnd,
    IllegalActionError,
    Money,
    Phase,
    Position,
    Result,
    Roll,
    Score,
    Terms,
    advance,
    replay,
)
from gammonry.rules.actions import (
    Award,
    Beaver,
    Double,
    Forfeit,
    ForfeitCause,
    IllegalMove,
    Move,
    OpeningThrow,
    SetUp,
    Take,
    Undo,
)
from gammonry.store.matches.records import read_action, write_action

LAST_CHECKER = Position.parse("1:1", "6:15")
GAMMON = SetUp(1, LAST_CHECKER, Roll(2, 1), Cube(2, CubeOwner.MOVER), (0, 2)), Move(1, ((1, 0),))
OPENING = OpeningThrow(0, Roll(3, 1))


def test_a_game_begins_where_it_is_set_up_and_leaves_the_last_unfinished():
    state = replay(Terms(5), [OPENING, SetUp(1, LAST_CHECKER, points=(4, 1), crawford=True)])
    assert (state.game, state.turn, state.phase) == (2, 1, Phase.ROLL)
    assert (state.position, state.score) == (LAST_CHECKER, Score((4, 1), crawford=True))


@pytest.mark.parametrize(
    "setup",
    [SetUp(0, points=(5, 0)), SetUp(0, crawford=True), SetUp(0, Position.parse("", "6:15"))],
)
def test_a_game_cannot_be_set_up_where_none_can_begin(setup):
    with pytest.raises(IllegalActionError):
        replay(Terms(5), [setup])


def test_an_illegal_play_passes_the_turn_and_cannot_be_undone():
    after = Position.parse("24:2 13:5 8:2 6:5 2:1", "24:2 13:5 8:3 6:5")
    state = replay(Terms(5), [OPENING, IllegalMove(0, after, ((8, 2),))])
    assert (state.turn, state.position, str(state.last_play)) == (1, after.swapped(), "8/2")
    with pytest.raises(IllegalActionError):
        advance(state, Undo(0))


def test_an_award_ends_a_game_or_overrules_its_end():
    assert replay(Terms(5), [OPENING, Award(1, 2)]).end == GameEnd(
        1, 2, Result.GAMMON, Ending.RESIGNED
    )
    assert replay(Terms(5), GAMMON).points == (0, 6)
    capped = replay(Terms(5), [*GAMMON, Award(1, 3)])
    assert (capped.points, capped.end.how, capped.winner) == ((0, 5), Ending.BORNE_OFF, 1)
    overturned = replay(Terms(5), [*GAMMON, Award(0, 4)])
    assert (overturned.points, overturned.crawford, overturned.winner) == ((4, 2), True, None)


@pytest.mark.parametrize("terms", [Terms(9), Terms()])
@pytest.mark.parametrize(
    ("before", "points"), [((), (0, 0)), ((OPENING,), (1, 0)), (GAMMON, (0, 6))]
)
def test_a_forfeit_ends_the_match_at_any_time(terms, before, points):
    state = replay(terms, [*before, Forfeit(1)])
    assert (state.phase, state.winner, state.points) == (Phase.OVER, 0, points)
    for action in SetUp(0), Award(1, 1), Forfeit(0):
        with pytest.raises(IllegalActionError, match="the match is over"):
            advance(state, action)


def test_a_written_double_needs_only_access_to_the_cube():
    state = replay(Terms(1), [SetUp(0), Double(0, as_written=True), Take(1)])
    with pytest.raises(IllegalActionError, match="the opponent owns the cube"):
        advance(state, Double(0, as_written=True))


def test_a_raccoon_leaves_the_cube_with_the_beaver():
    actions = SetUp(0), Double(0), Beaver(1, raccoon=True)
    assert replay(Terms(money=Money(beavers=True)), actions).cube == Cube(8, CubeOwner.OPPONENT)


@pytest.mark.parametrize(
    ("action", "kind", "detail"),
    [
        (
            SetUp(0, points=(4, 1), crawford=True),
            "setup",
            "4HPwATDgc/ABMA - 1 centred 4 1 crawford",
        ),
        (
            SetUp(1, roll=Roll(6, 6), cube=Cube(2, CubeOwner.MOVER)),
            "setup",
            "4HPwATDgc/ABMA 66 2 mover 0 0",
        ),
        (IllegalMove(0, Position.opening(), ((8, 13),)), "illegal", "4HPwATDgc/ABMA 8/13"),
        (IllegalMove(0, Position.opening()), "illegal", "4HPwATDgc/ABMA"),
        (Award(1, 3), "award", "3"),
        (Forfeit(0), "forfeit", ""),
        (Forfeit(0, ForfeitCause.AWARD), "forfeit", "award"),
        (Double(0, as_written=True), "double", "as written"),
        (Beaver(0, raccoon=True), "beaver", "raccoon"),
    ],
)
def test_their_stored_spelling_never_changes(action, kind, detail):
    row = {"player": action.by, "kind": kind, "detail": detail, "origin": None}
    assert (write_action(action), read_action(**row)) == (row, action)
