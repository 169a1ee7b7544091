from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gammonry import Candidate, Chances, Choices, Cube, CubeDecision, Money, Play, Position, Score
from gammonry.engine import panel

EVEN = Chances(0.5, 0.1, 0.01, 0.1, 0.01)


def lines_for(*equities):
    made = [Candidate(Play("13/7"), Position.opening(), each, EVEN, 2, None) for each in equities]
    return [(line.equity, line.gap, line.mark) for line in panel.play_lines(Choices(made))]


def test_marks_follow_the_gap_as_it_is_shown():
    assert lines_for(0.1004, 0.1001, 0.0806, 0.0804, 0.061, 0.06, 0.021, 0.02, -0.0003, -1.5) == [
        ("+0.100", "", ""),
        ("+0.100", "0.000", ""),
        ("+0.081", "-0.019", ""),
        ("+0.080", "-0.020", "?!"),
        ("+0.061", "-0.039", "?!"),
        ("+0.060", "-0.040", "?"),
        ("+0.021", "-0.079", "?"),
        ("+0.020", "-0.080", "??"),
        ("+0.000", "-0.100", "??"),
        ("-1.500", "-1.600", "??"),
    ]


@pytest.mark.parametrize(
    ("no_double", "take", "verdict", "gaps"),
    [
        (0.41, 0.22, "No double, take", ["", "-0.190", "-0.780"]),
        (0.55, 0.64, "Double, take", ["-0.090", "", "-0.360"]),
        (0.93, 1.21, "Double, pass", ["-0.070", "-0.210", ""]),
        (1.0, 1.9, "Double, pass", ["0.000", "-0.900", ""]),
        (1.0003, 2.0, "Double, pass", ["0.000", "-1.000", ""]),
        (0.4, 0.4, "Double, take", ["0.000", "", "-0.600"]),
        (1.18, 1.9, "Too good to double, pass", ["", "-0.900", "-0.180"]),
        (1.03, 0.96, "Too good to double, take", ["", "-0.070", "-0.040"]),
    ],
)
def test_each_cube_line_is_charged_to_whoever_would_choose_it(no_double, take, verdict, gaps):
    decision = CubeDecision(no_double, take, EVEN, 2)
    lines = panel.cube_lines(decision, Cube(), Money())
    assert [line.label for line in lines] == ["No double", "Double, Take", "Double, Pass"]
    assert [line.gap for line in lines] == gaps
    assert lines[2].equity == "+1.000"
    assert panel.verdict(decision) == verdict


def test_a_pass_is_worth_the_next_score_in_the_table():
    lines = panel.cube_lines(CubeDecision(0.5, 0.6, EVEN, 2), Cube(), Score((3, 4)))
    assert lines[2].mwc == "66.87%"


def test_a_double_that_would_be_beavered_costs_twice_the_take():
    decision = CubeDecision(0.1, -0.2, EVEN, 2, beavers=True)
    assert panel.verdict(decision) == "No double, beaver"
    _, beaver, drop = panel.cube_lines(decision, Cube(), Money(beavers=True))
    assert (beaver.label, beaver.equity, beaver.gap) == ("Double, Beaver", "-0.400", "-0.500")
    assert drop.gap == "-1.400"


@given(st.floats(0, 1) | st.integers(0, 2000).map(lambda n: n / 2000))
def test_shown_chances_nest_and_add_up(win):
    shown = panel.player_chances(Chances(win, win, win, 1 - win, 1 - win))
    mover, opponent = ([round(10 * float(text[:-1])) for text in astuple(each)] for each in shown)
    assert mover[0] + opponent[0] == 1000
    assert mover == sorted(mover, reverse=True)
    assert opponent == sorted(opponent, reverse=True)
