"""Stored matches that have reached the moment a test needs."""

import random
import sqlite3
from contextlib import closing

from gammonry.engine.levels import Level
from gammonry.live import against_computer
from gammonry.rules import ROLLS, MatchState, Phase, Play, Result, Roll, advance, judged
from gammonry.rules.actions import Accept, Move, OpeningThrow, Resign, Throw
from gammonry.store import Store
from gammonry.store.db.sqlite import FILE_NAME
from gammonry.store.matches.queries import create_match
from gammonry.store.matches.writing import MatchChange, append_actions

PERSON, COMPUTER = 0, 1
SEATS = against_computer(Level.EXPERT)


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
    return Move.of(state.turn, play)


def game_won_by(winner, result=Result.SINGLE):
    """The shortest game there is. White opens with 31, and the loser resigns."""
    return [OpeningThrow(0, Roll(3, 1)), Resign(1 - winner, result), Accept(winner)]


def stored_match(home, terms, actions, seats=SEATS):
    """The ID of a new match in that data folder."""
    with closing(Store.open(home)) as store:
        match = store.run(create_match, terms, seats)
        if actions:
            store.run(append_actions, MatchChange(match, judged(MatchState(terms), actions)))
    return match.id


def run_sql(home, statement):
    """Behind the store's back."""
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        return database.execute(statement).fetchall()
