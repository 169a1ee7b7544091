import pytest
from hypothesis import given

from gammonry.rules import ROLLS, Play, Position, Roll, Step, play_unchecked
from gammonry.rules.steps import step_graph
from tests.support.strategies import positions, rolls


def texts(mover, opponent, roll):
    return {str(play) for play in Position.parse(mover, opponent).plays(roll)}


def board(position):
    return position.mover, position.opponent


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "expected"),
    [
        pytest.param("9:1", "1:2", "21", {"9/6"}, id="two routes to one result are one play"),
        pytest.param("9:1", "18:1", "21", {"9/6", "9/7*/6"}, id="a hit on the way is another play"),
        pytest.param("9:1", "18:2 17:2", "21", set(), id="both routes are blocked"),
        pytest.param("20:1", "1:2", "33", {"20/8"}, id="doubles are four steps"),
        pytest.param("20:1", "14:2", "33", {"20/14"}, id="doubles stop at a block"),
        pytest.param("20:1 17:1", "9:2", "44", {"17/1"}, id="doubles do not jump a block"),
        pytest.param("3:6", "1:2", "33", {"3/off(4)"}, id="doubles bear off four"),
        pytest.param("bar:1 8:1", "5:2 3:2", "53", set(), id="a dance"),
        pytest.param("bar:2 8:1", "5:2", "53", {"bar/22"}, id="one left on the bar stops the rest"),
        pytest.param("bar:1 8:1", "5:2 3:1", "53", {"bar/22*/17", "bar/22* 8/3"}, id="entering"),
        pytest.param("16:1 2:3", "16:2", "43", {"16/12"}, id="the larger die if only one plays"),
        pytest.param("16:1 2:3", "16:2 13:2", "43", {"16/13"}, id="or the smaller if it must"),
        pytest.param("20:1 7:1", "11:2 12:2", "61", {"20/19 7/1"}, id="both dice if both play"),
        pytest.param("7:1 2:1", "1:2", "21", {"7/4", "7/5 2/1", "7/6 2/off"}, id="coming home"),
        pytest.param("6:1 2:1", "1:2", "42", {"6/off"}, id="a gap"),
        pytest.param("4:1 2:2", "1:2", "65", {"4/off 2/off"}, id="larger dice take the highest"),
        pytest.param("5:1 3:2", "24:2", "44", set(), id="a blocked high point stops bearing off"),
        pytest.param("4:1", "22:1", "61", {"4/off", "4/3*/off"}, id="the last checker may just go"),
        pytest.param("4:1", "", "61", set(), id="nothing moves once the game is over"),
    ],
)
def test_legal_plays(mover, opponent, roll, expected):
    assert texts(mover, opponent, roll) == expected


def test_the_number_of_opening_plays_for_each_roll():
    counts = {str(roll): len(Position.opening().plays(roll)) for roll in ROLLS}
    assert counts == {
        "11": 42, "22": 75, "33": 73, "44": 52, "55": 4, "66": 11, "21": 15,
        "31": 16, "32": 17, "41": 14, "42": 18, "43": 17, "51": 8, "52": 8,
        "53": 9, "54": 9, "61": 10, "62": 14, "63": 14, "64": 14, "65": 7,
    }  # fmt: skip


def successors(position):
    return {
        play_unchecked(position, [step[:2] for step in play.steps])[1]
        for roll in ROLLS
        for play in position.plays(roll) or [Play()]
    }


@pytest.mark.parametrize(
    ("position", "counts"),
    [
        (Position.opening(), [406]),
        (Position.parse("bar:1 13:2 6:2", "bar:1 8:1 6:2 4:2"), [76, 9285]),
        (Position.parse("6:2 4:1 1:2", "23:1 22:2 3:2"), [41, 3889]),
    ],
)
def test_perft_counts_distinct_positions_over_all_rolls(position, counts):
    level, found = {position}, []
    for _ in counts:
        level = set().union(*map(successors, level))
        found.append(len(level))
    assert found == counts


def paths(graph, node=0):
    if not graph[node]:
        yield ()
    for edge in graph[node]:
        yield from ((edge.step, *rest) for rest in paths(graph, edge.node))


@given(positions(), rolls())
def test_every_path_through_the_graph_is_a_legal_play_with_one_text(position, roll):
    walked = {
        play_unchecked(position, [step[:2] for step in path])
        for path in paths(step_graph(board(position), roll))
    }
    plays = position.plays(roll) or [Play()]
    assert walked == {(play, position.after(str(play), roll)) for play in plays}
    assert len(walked) == len(plays)


def test_the_graph_offers_no_step_that_would_waste_a_die():
    position = Position.parse("20:1 9:1 1:2", "11:2 18:2")
    first = step_graph(board(position), Roll(6, 2))[0]
    assert {(edge.step, edge.die) for edge in first} == {(Step(20, 18), 2), (Step(9, 3), 6)}


def test_the_graph_says_which_die_bears_off():
    first = step_graph(board(Position.parse("2:2", "1:2")), Roll(5, 2))[0]
    assert {(edge.step, edge.die) for edge in first} == {(Step(2, 0), 5), (Step(2, 0), 2)}
