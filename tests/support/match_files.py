"""Match files of our own making, and the real ones that lie beside the checkout."""

import random
from pathlib import Path

import pytest

from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import MatchState, Phase, Result, advance
from gammonry.rules.actions import Accept, Beaver, Decline, Double, Drop, Resign, Take, Throw, Undo
from tests.support.matches import random_action

SHARED = Path(__file__).parents[3] / "shared"
REAL_TEXT = sorted((SHARED / "matches" / "mat").glob("*"))
needs_shared = pytest.mark.skipif(not REAL_TEXT, reason="there is no ../shared/matches folder")

SHORT_MATCH = """\
; [Event "Club night"]
; [EventDate "2024.03.09"]

 5 point match

 Game 1
 north : 0                      south : 0
  1)                             62: 24/18 13/11
  2) 61: 13/7* 8/7               43: 25/21 24/21
  3)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 north : 1                      south : 0
  1) 52: 24/22 13/8              55: 8/3* 8/3 6/1* 6/1
  2) 63:                          Doubles => 2
  3)  Takes                      64: 13/7 13/9
                                  Wins 4 points
"""


def played(terms, seed, games=3, start=()):
    """Random play with every kind of offer, and undos, until the match or so many games end."""
    chance, state, actions = random.Random(seed), MatchState(terms), []
    waiting = list(start)
    while state.phase is not Phase.OVER and not (state.end and state.game >= games):
        actions.append(waiting.pop(0) if waiting else _anything(state, chance))
        state = advance(state, actions[-1])
    return Transcript(terms, ("north", "south"), tuple(actions))


def _anything(state, chance):
    by, luck = state.to_act, chance.random()
    if state.phase is Phase.TAKE:
        return chance.choice([Take, Take, Drop] + [Beaver] * 2 * state.may_beaver)(by)
    if state.phase is Phase.ACCEPT:
        return chance.choice([Accept, Decline])(by)
    if state.may_double and luck < 0.04:
        return Double(by)
    if state.may_resign and luck > 0.99:
        return Resign(chance.randrange(2), chance.choice(list(Result)))
    if by is not None and state.may_undo(by) and 0.5 < luck < 0.52:
        return Undo(by)
    if state.phase is Phase.ROLL and state.replay_due:
        return Throw(by, state.replay_due, state.next_origin)
    return random_action(state, chance)
