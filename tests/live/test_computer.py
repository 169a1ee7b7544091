from unittest import mock

import pytest

from gammonry.engine import DEEP, Cancel, Engine
from gammonry.engine.levels import Level
from gammonry.live.computer import decide, resignation
from gammonry.rules import CLASSIC, MatchState, Money, Position, Result, Roll, Terms, advance
from gammonry.rules.actions import Accept, Beaver, Decline, Double, Drop, Move, Resign, Take

MONEY, BEAVERS = Terms(), Terms(money=Money(beavers=True))
LOST_RACE = Position.parse("6:14", "1:5")


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1)


def decision(engine, position, terms=MONEY, may_resign=True, **state):
    """Player 0 is on roll. Whatever the computer decides, the referee must allow."""
    state = MatchState(terms, game=1, position=position, **state)
    action = decide(engine, Cancel(), state, level=Level.EXPERT, may_resign=may_resign)
    if action:
        advance(state, action)
    return action


def test_it_bears_off_two_checkers_when_it_can(engine):
    move = decision(engine, Position.parse("6:1 2:2", "3:2"), roll=Roll(6, 2))
    assert sorted(move.steps) == [(2, 0), (6, 0)]


@pytest.mark.parametrize("roll", [None, Roll(6, 2)])
@pytest.mark.parametrize(("level", "depth"), [(Level.EXPERT, 2), (Level.DEEP, DEEP)])
def test_each_of_the_top_levels_decides_at_its_own_depth(engine, level, depth, roll):
    state = MatchState(MONEY, game=1, position=Position.parse("6:1 2:2", "3:2"), roll=roll)
    watched = mock.Mock(wraps=engine)
    decide(watched, Cancel(), state, level=level, may_resign=False)
    assert [call.kwargs["ply"] for call in watched.method_calls] == [depth]


def test_it_passes_the_turn_when_it_cannot_move(engine):
    assert decision(engine, Position.parse("bar:1", "6:2"), roll=Roll(6, 6)) == Move(0, ())


# Last-roll positions, where the chances can be counted: 26, 34, 17 and 11 winning rolls in 36.
@pytest.mark.parametrize(
    ("mover", "terms", "on_roll", "doubled"),
    [
        ("2:2", MONEY, Double(0), Take(1)),
        ("3:1 1:1", MONEY, Double(0), Drop(1)),
        ("3:2", MONEY, None, Take(1)),
        ("4:2", BEAVERS, None, Beaver(1)),
    ],
)
def test_its_cube_actions(engine, mover, terms, on_roll, doubled):
    position = Position.parse(mover, "1:1")
    assert decision(engine, position, terms) == on_roll
    assert decision(engine, position, terms, doubled=True) == doubled


def test_without_the_cube_it_rolls_where_it_would_have_doubled(engine):
    assert decision(engine, Position.parse("2:2", "1:1"), Terms(cube=False)) is None


def test_in_the_classic_game_it_never_doubles_and_always_takes(engine):
    won = Position.parse("3:1 1:1", "1:1")
    assert isinstance(decision(engine, won, CLASSIC, roll=Roll(6, 5)), Move)
    assert decision(engine, won, CLASSIC, roll=Roll(6, 5), doubled=True) == Take(1)


def test_it_does_not_double_in_the_crawford_game(engine):
    position = Position.parse("2:2", "1:1")
    assert decision(engine, position, Terms(5), points=(0, 4), crawford=True) is None


@pytest.mark.parametrize(
    ("loser", "offer", "answer"),
    [
        ("6:14", Result.SINGLE, Accept(1)),
        ("13:15", Result.SINGLE, Decline(1)),
        ("13:15", Result.GAMMON, Accept(1)),
    ],
)
def test_it_accepts_only_what_playing_on_would_give(engine, loser, offer, answer):
    assert decision(engine, Position.parse(loser, "1:3"), resignation=Resign(0, offer)) == answer


def test_it_resigns_a_hopeless_race_unless_that_was_declined(engine):
    assert decision(engine, LOST_RACE) == Resign(0, Result.SINGLE)
    assert decision(engine, LOST_RACE, may_resign=False) is None


@pytest.mark.parametrize(
    ("mover", "opponent", "terms", "offer"),
    [
        pytest.param("6:9", "1:5", MONEY, None, id="doubles could still win"),
        pytest.param("6:14", "1:2", MONEY, None, id="it is as quick to play on"),
        pytest.param("9:5 6:10", "1:5", MONEY, None, id="a gammon is possible but not certain"),
        pytest.param("13:15", "1:5", MONEY, Result.GAMMON, id="a gammon is certain"),
        pytest.param("9:5 6:10", "1:5", Terms(1), Result.SINGLE, id="a gammon would add nothing"),
        pytest.param(
            "9:5 6:10", "1:5", Terms(money=Money(jacoby=True)), Result.SINGLE, id="Jacoby"
        ),
        pytest.param("24:1 6:13", "2:5", MONEY, None, id="there is still contact"),
    ],
)
def test_it_resigns_only_when_the_points_are_settled(mover, opponent, terms, offer):
    assert resignation(MatchState(terms, game=1, position=Position.parse(mover, opponent))) is offer
