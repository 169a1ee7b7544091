import random
from dataclasses import replace

import pytest

from gammonry.rules import (
    Cube,
    CubeOwner,
    Ending,
    GameEnd,
    IllegalActionError,
    IllegalPlayError,
    MatchState,
    Money,
    Phase,
    Play,
    Position,
    Result,
    Roll,
    Terms,
    advance,
    replay,
)
from gammonry.rules.actions import (
    Accept,
    Beaver,
    Decline,
    Double,
    Drop,
    Move,
    OpeningThrow,
    Resign,
    Take,
    Throw,
)
from tests.support.matches import random_action

OPENED = [OpeningThrow(0, Roll(3, 1)), Move(0, ((8, 5), (6, 5)))]  # and player 1 is on roll
BEAVERS = Terms(money=Money(beavers=True))


def won_by(player, result=Result.SINGLE):
    return [*OPENED, Resign(1 - player, result), Accept(player)]


def last_checker(terms, loser, **state):
    position = Position.parse("1:1", loser)
    before = MatchState(terms, game=1, position=position, roll=Roll(2, 1), **state)
    return advance(before, Move(0, ((1, 0),)))


def test_the_opening_throw_is_played_by_whoever_won_it():
    state = replay(Terms(5), [OpeningThrow(1, Roll(6, 2))])
    assert (state.phase, state.to_act, state.roll, state.game) == (Phase.PLAY, 1, Roll(6, 2), 1)


def test_a_take_doubles_the_stake_and_gives_the_taker_the_cube():
    state = replay(Terms(5), [*OPENED, Double(1), Take(0)])
    assert (state.to_act, state.cube, state.may_double) == (1, Cube(2, CubeOwner.OPPONENT), False)
    state = advance(advance(state, Throw(1, Roll(6, 5))), Move(1, ((24, 18), (18, 13))))
    assert (state.to_act, state.cube, state.may_double) == (0, Cube(2, CubeOwner.MOVER), True)
    assert state.last_play == Play("24/13")


def test_a_drop_ends_the_game_at_the_old_stake():
    state = replay(Terms(5), [*OPENED, Double(1), Drop(0)])
    assert state.end == GameEnd(1, 1, Result.SINGLE, Ending.DROPPED)
    assert (state.points, state.phase) == ((0, 1), Phase.OPENING)


def test_a_beaver_doubles_again_and_keeps_the_cube():
    actions = [*OPENED, Double(1), Beaver(0)]
    assert replay(BEAVERS, actions).cube == Cube(4, CubeOwner.OPPONENT)
    assert replay(BEAVERS, [*actions, Resign(1, Result.GAMMON), Accept(0)]).points == (8, 0)


def test_a_declined_resignation_changes_nothing():
    rolled = [*OPENED, Throw(1, Roll(4, 2))]
    declined = [*rolled, Resign(1, Result.SINGLE), Decline(0)]
    assert replay(Terms(5), declined) == replay(Terms(5), rolled)


def test_a_closed_out_player_may_double_and_must_still_roll():
    position = Position.parse("bar:1 6:5", "6:2 5:2 4:2 3:2 2:2 1:2")
    state = MatchState(Terms(), game=1, position=position)
    assert state.may_double
    assert advance(advance(state, Throw(0, Roll(6, 6))), Move(0, ())).position == position.swapped()


@pytest.mark.parametrize(
    ("terms", "loser", "cube", "points"),
    [
        (Terms(), "6:14", Cube(), 1),
        (Terms(), "6:15", Cube(2, CubeOwner.OPPONENT), 4),
        (Terms(), "20:1 6:14", Cube(4, CubeOwner.MOVER), 12),
        (Terms(money=Money(jacoby=True)), "20:1 6:14", Cube(), 1),
        (Terms(money=Money(jacoby=True)), "6:15", Cube(2, CubeOwner.MOVER), 4),
    ],
)
def test_points_for_bearing_off(terms, loser, cube, points):
    assert last_checker(terms, loser, cube=cube).points == (points, 0)


def test_winning_a_game_is_not_winning_the_match():
    state = {"points": (2, 4), "cube": Cube(2, CubeOwner.MOVER)}
    single, gammon = (
        last_checker(Terms(5), "6:14", **state),
        last_checker(Terms(5), "6:15", **state),
    )
    assert (single.points, single.winner, single.crawford) == ((4, 4), None, False)
    assert (gammon.points, gammon.winner, gammon.phase) == ((6, 4), 0, Phase.OVER)


def test_a_single_game_ends_and_money_play_goes_on():
    assert replay(Terms(single_game=True), won_by(1)).winner == 1
    assert replay(Terms(), won_by(1)).phase is Phase.OPENING


def test_there_is_one_crawford_game():
    games = [won_by(0), won_by(0, Result.BACKGAMMON), won_by(1), won_by(1, Result.BACKGAMMON)]
    actions, seen = [], []
    for game in games:
        actions += game
        state = replay(Terms(5), actions + OPENED)
        seen.append((state.points, state.crawford, state.may_double))
    assert seen == [
        ((1, 0), False, True),
        ((4, 0), True, False),
        ((4, 1), False, True),
        ((4, 4), False, False),
    ]


@pytest.mark.parametrize(
    ("terms", "before", "action", "cause"),
    [
        (Terms(5), [], OpeningThrow(0, Roll(4, 4)), "thrown again"),
        (Terms(5), [], Throw(0, Roll(4, 1)), "waiting for the opening throw"),
        (Terms(5), [], Resign(0, Result.SINGLE), "waiting for the opening throw"),
        (Terms(5), [], OpeningThrow(2, Roll(4, 1)), "0 and 1"),
        (Terms(5), OPENED[:1], Double(0), "waiting for a play"),
        (Terms(5), OPENED, Throw(0, Roll(4, 1)), "opponent's turn"),
        (Terms(5), OPENED, Move(1, ()), "waiting for a roll"),
        (Terms(5), [*OPENED, Double(1)], Take(1), "opponent's turn"),
        (Terms(5), [*OPENED, Double(1)], Resign(0, Result.SINGLE), "answer to the double"),
        (Terms(5), [*OPENED, Double(1)], Beaver(0), "not allowed"),
        (Terms(5), [*OPENED, Double(1), Take(0)], Double(1), "opponent owns"),
        (Terms(5), [*OPENED, Resign(1, Result.SINGLE)], Accept(1), "opponent's turn"),
        (Terms(2), won_by(0) + OPENED, Double(1), "Crawford"),
        (Terms(1), OPENED, Double(1), "gain nothing"),
        (Terms(1), won_by(0), OPENED[0], "match is over"),
        (
            replace(BEAVERS, money=Money(beavers=True, cube_limit=2)),
            [*OPENED, Double(1)],
            Beaver(0),
            "not allowed",
        ),
    ],
)
def test_refused_actions(terms, before, action, cause):
    state = replay(terms, before)
    with pytest.raises(IllegalActionError, match=cause):
        advance(state, action)


@pytest.mark.parametrize(
    ("mover", "roll", "steps", "cause"),
    [
        ("13:2", "31", (), "must be"),
        ("13:2", "31", ((13, 10),), "both dice"),
        ("13:2", "31", ((13, 9),), "one die at a time"),
        ("13:2", "31", ((10, 9), (13, 10)), "in order"),
        ("13:2", "31", ((99, 96), (13, 12)), "not on the board"),
        ("13:2", "31", ((13, 10), (13, 12), (12, 11)), "does not fit"),
        ("6:1 3:2", "61", ((6, 0),), "leaves a die"),
    ],
)
def test_a_move_is_judged_die_by_die(mover, roll, steps, cause):
    state = MatchState(Terms(), game=1, position=Position.parse(mover, "1:2"), roll=Roll.of(roll))
    with pytest.raises(IllegalPlayError, match=cause):
        advance(state, Move(0, steps))


def test_a_match_of_random_plays_ends_with_the_points_of_its_games():
    chance, state, won = random.Random(1), MatchState(Terms(3)), [0, 0]
    while state.phase is not Phase.OVER:
        action = random_action(state, chance)
        state = advance(state, action)
        if state.end:
            won[action.by] += state.end.points
    assert state.points == tuple(won)
    assert won[state.winner] >= 3 > won[1 - state.winner]
