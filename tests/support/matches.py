"""Stored matches that have reached the moment a test needs."""

import random
from contextlib import closing

from gammonry.rules import ROLLS, MatchState, Phase, Play, Roll, advance
from gammonry.rules.actions import Move, OpeningThrow, Throw
from gammonry.store import Seat, SeatKind, Store

PERSON, COMPUTER = 0, 1
SEATS = Seat(SeatKind.PERSON, "You"), Seat(SeatKind.COMPUTER, "Computer")


def random_actions(terms, until, seed):
    """Random throws and plays with no cube action, up to the first state that `until` accepts."""
    chance = random.Random(seed)
    while True:
        state, actions = MatchState(terms), []
        while not state.end:
            actions.append(random_action(state, chance))
            state = advance(state, actions[-1])
            if until(state):
                return actions


def random_action(state, chance):
    if state.phase is Phase.OPENING:
        return OpeningThrow(chance.randrange(2), Roll(*chance.sample(range(1, 7), 2)))
    if state.phase is Phase.ROLL:
        return Throw(state.turn, chance.choice(ROLLS))
    play = chance.choice(state.position.plays(state.roll) or [Play()])
    return Move(state.turn, tuple(step[:2] for step in play.steps))


def stored_match(home, terms, actions):
    """The ID of a new match in that data folder."""
    with closing(Store.open(home)) as store:
        match = store.create_match(terms, SEATS)
        store.append(match, 1, actions, finished=False)
    return match.id
