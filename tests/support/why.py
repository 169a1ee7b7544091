"""Mistakes that any network sees, for the tests of the "why" and of variations."""

from gammonry.analysis.why import summary
from gammonry.rules import Cube, CubeOwner, Position, Situation

START = "24:2 13:5 8:3 6:5"
OWNED = Cube(2, CubeOwner.MOVER)

OPENING_31 = Situation(Position.opening(), "31")

# One checker to bring past an anchor: 13/6 is safe, and 13/9 6/3 not.
LAST_MAN = Situation(Position.parse("13:1 6:5 4:3 3:3 2:3", "20:2 6:3 5:2 4:2 3:2 2:2 1:2"), "43")

# 81 pips against 90.
RACE = Position.parse("10:1 9:1 8:2 6:4 5:3 4:1 1:3", "10:2 9:1 8:2 6:4 5:3 4:1 1:2")

# One checker each: 27 rolls of the 36 win, and the other nine lose.
LAST_ROLL = Position.parse("6:1", "1:1")

BLITZ = Situation(Position.parse("24:2 13:3 8:2 6:4 5:2 4:2", "bar:2 13:5 8:3 6:5"))


def at(own, other, roll=None, **conditions):
    return Situation(Position.parse(own, other), roll, **conditions)


def said(reasons):
    return "".join(phrase.text for phrase in summary(reasons))
