"""Short matches with known mistakes, and their reviews."""

from datetime import UTC, datetime, timedelta

from gammonry.analysis.bulk import engine_for
from gammonry.analysis.passes import first_pass
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import MatchState, Roll, Terms, advance, judged
from gammonry.rules.actions import Double, Drop, Move, OpeningThrow, Throw
from gammonry.rules.events import story_of
from gammonry.store.jobs import queue
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.jobs.queue import Claimant
from gammonry.store.jobs.tables import jobs
from gammonry.store.matches.queries import create_match, find_match, load_actions
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.review import findings, scheduling

BLUNDER = 2
"""The number of White's play in `short_game`."""


def turns(terms, first, *plays):
    """A game's opening, from plays written like "31: 8/5 6/5"."""
    state, actions = MatchState(terms), []
    for count, text in enumerate(plays):
        by, (roll, play) = (first + count) % 2, text.split(":")
        throw = (Throw if count else OpeningThrow)(by, Roll.of(roll))
        state = advance(state, throw)
        move = Move.of(by, state.position.parse_play(play, roll))
        state = advance(state, move)
        actions += throw, move
    return actions


def short_game(terms, reply="61: 13/7 8/7"):
    """White plays 31 badly and Black replies. White doubles far too early, and Black passes."""
    return [*turns(terms, 0, "31: 6/3 6/5", reply), Double(0), Drop(1)]


def short_match(games=1, length=5, **facts):
    terms = Terms(length)
    return Transcript(terms, ("White", "Black"), tuple(games * short_game(terms)), **facts)


def play_here(store, terms, actions, seats, owner=0):
    match = store.run(create_match, terms, seats, owner)
    store.run(append_actions, MatchChange(match, judged(MatchState(terms), actions)))
    return match


def claim(store, *kinds, network=None):
    """Take a job as a new worker would: by default a first pass, with the bundled network."""
    claimant = Claimant(kinds or [JobKind.FIRST_PASS], network or engine_for(0, 1).network)
    return store.run(queue.claim, claimant)


def let_leases_lapse(store):
    with store.transaction() as connection:
        past = datetime.now(UTC) - timedelta(seconds=1)
        connection.execute(jobs.update().values(held_until=past))


def do_first_passes(store, ply=0):
    store.run(scheduling.discover)
    while lease := claim(store):
        match, games = (
            store.run(find_match, scheduling.match_id_of(lease.job)),
            lease.job.steps_left,
        )
        story = story_of(match.terms, store.run(load_actions, match))
        due = [event for event in story if event.after.game in games]
        found = first_pass(due, ply=ply).run(engine_for(0, 1))
        assert store.run(findings.save, match, lease, games[-1], found)
        store.run(queue.release, lease)
