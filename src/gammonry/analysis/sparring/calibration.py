"""From a PR to the blur that gives it, by curves that `scripts/calibrate_sparring.py` measures.

They depend on how far apart the choices lie in real games, which is a fact of backgammon. So they
change little with the network.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from gammonry.analysis.phases import GamePhase
from gammonry.analysis.sparring.errors import Floats
from gammonry.analysis.sparring.style import Style
from gammonry.rules import Terms

FILE = Path(__file__).with_name("calibration.json")
BLURS = np.geomspace(0.004, 4.096, 21)
"""A curve is the PR at each of these. There is one for each phase, and the three named below."""
PLAYS, ONE_POINT_PLAYS, CUBE = "plays", "one-point plays", "cube"

# The review looks deeper at close calls, and finds about this much more in anyone's play.
_REVIEWS_OWN = 0.15
# People handle the cube worse than the checkers, so its PR is this many times the whole. But there
# are only two choices, and beyond some PR it would have to be tossing a coin.
_CUBE_WEAKNESS, _WORST_CUBE = 1.5, 27
WORST_CUBE_FROM = _WORST_CUBE / _CUBE_WEAKNESS
_CUBE_DECISIONS = 0.15  # of those that count, which the script prints


def play_blur(style: Style, phase: GamePhase, terms: Terms) -> float:
    pr = _checker_pr(style, terms)
    blur = _blur(curve_of(terms), pr)
    if phase not in style.phases:
        return blur
    return blur / _blur(PLAYS, pr) * _blur(phase.value, style.phases[phase])


def cube_blur(style: Style) -> float:
    return _blur(CUBE, _usual_cube_pr(style.pr) if style.cube_pr is None else style.cube_pr)


def cube_pr(blur: float) -> float:
    return _pr(CUBE, blur)


def usual_pr(phase: GamePhase, pr: float) -> float:
    """Return the PR in this phase of a player whose checker play has that PR in all."""
    return _pr(phase.value, _blur(PLAYS, pr))


def curve_of(terms: Terms) -> str:
    """A one-point match has no gammons, and its PR is weighted."""
    return ONE_POINT_PLAYS if terms.length == 1 else PLAYS


def _usual_cube_pr(pr: float) -> float:
    return min(_CUBE_WEAKNESS * pr, _WORST_CUBE)


def _checker_pr(style: Style, terms: Terms) -> float:
    """Checker play loses what the cube leaves of the whole PR."""
    if style.cube_pr is not None or not terms.cube or terms.length == 1:
        return style.pr
    return (style.pr - _CUBE_DECISIONS * _usual_cube_pr(style.pr)) / (1 - _CUBE_DECISIONS)


def _blur(curve: str, pr: float) -> float:
    return float(np.exp(np.interp(pr, _curves()[curve], np.log(BLURS))))


def _pr(curve: str, blur: float) -> float:
    return float(np.interp(np.log(blur), np.log(BLURS), _curves()[curve]))


@cache
def _curves() -> dict[str, Floats]:
    return {
        name: np.array(prs) + _REVIEWS_OWN for name, prs in json.loads(FILE.read_bytes()).items()
    }
