import random

import pytest

from gammonry import Cube, Money, Position, Roll
from gammonry.engine.levels import Level, choose_play, judge_cube

MONEY = {"cube": Cube(), "score": Money()}


@pytest.fixture(scope="module")
def decisions(engine):
    dice, found, position = random.Random(4), [], Position.opening()
    while len(found) < 400:
        roll = Roll(dice.randint(1, 6), dice.randint(1, 6))
        choices = engine.plays(position, roll, ply=0)
        if len(choices) > 1:
            found.append((position, roll, {each.play: each.equity for each in choices}))
        position = choices.best.position if choices else position.swapped()
        position = Position.opening() if position.is_over else position
    return found


def losses(engine, level, decisions):
    return [
        max(equities.values()) - equities[choose_play(engine, level, position, roll, **MONEY)]
        for position, roll, equities in decisions
    ]


def test_each_level_loses_less_than_the_one_below_and_none_throws_a_game_away(engine, decisions):
    beginner, medium, hard = (losses(engine, level, decisions) for level in list(Level)[:3])
    assert sum(beginner) > 1.4 * sum(medium) > 2 * sum(hard) > 0
    assert max(beginner) <= 0.4
    assert max(medium) <= 0.25
    assert max(hard) <= 0.14


def test_a_level_answers_one_position_the_same_way_every_time(engine, decisions):
    first, again = (losses(engine, Level.BEGINNER, decisions[:60]) for _ in range(2))
    assert first == again


def test_expert_is_the_full_engine(engine, decisions):
    for position, roll, _ in decisions[:20]:
        best = engine.plays(position, roll, ply=2).best.play
        assert choose_play(engine, Level.EXPERT, position, roll, **MONEY) == best
        assert judge_cube(engine, Level.EXPERT, position, **MONEY) == engine.cube(position, ply=2)


@pytest.mark.parametrize("level", Level)
def test_no_level_misjudges_what_is_plain(engine, level):
    assert not judge_cube(engine, level, Position.opening(), **MONEY).should_double
    hopeless = judge_cube(engine, level, Position.parse("2:3", "6:5 5:5"), **MONEY)
    assert not hopeless.should_take
    won = Position.parse("6:1 2:1 1:1", "6:14")
    assert str(choose_play(engine, level, won, Roll(2, 1), **MONEY)) == "2/off 1/off"
