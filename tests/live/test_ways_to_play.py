import asyncio
from contextlib import closing

import pytest

from gammonry.engine import Engine
from gammonry.engine.levels import Level
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live import (
    Assists,
    AutoAdvance,
    Lobby,
    against_computer,
    person_at,
    seeded_dice,
    two_people,
)
from gammonry.rules import BLACK, CLASSIC, WHITE, GammonryError, Phase, Play, Roll, Terms, replay
from gammonry.rules.actions import Double, Move, OpeningThrow, Origin, Take, Throw, Undo
from gammonry.rules.steps import BAR, HOME, rearmost
from gammonry.store import Store
from gammonry.store.matches.queries import load_actions
from tests.support.matches import SEATS, random_actions, stored_match

GAME = Terms(single_game=True, cube=False)


@pytest.fixture
def play(tmp_path):
    """Runs a scenario at a match, with the computer awake, and returns the stored actions."""

    def play(scenario, terms=GAME, seats=SEATS, actions=(), **assists):
        async def visit():
            scheduler = EngineScheduler(lambda: Engine(threads=1))
            await scheduler.warm_up()
            lobby = Lobby(store, scheduler, seeded_dice(5), lambda _: Assists(**assists))
            async with lobby.visit(stored_match(tmp_path, terms, actions, seats)) as match:
                await asyncio.wait_for(scenario(match), 300)
            return store.run(load_actions, match.record)

        return asyncio.run(visit())

    with closing(Store.open(tmp_path)) as store:
        yield play


async def persons_turn(match):
    async for update in match.follow(match.seq):
        if update.state.to_act in (None, person_at(match.record.seats, update.state)):
            return update.state
    raise AssertionError


async def make_plays(match, count, pick=0):
    """Rolls when asked to, and stops at the person's next turn to play."""
    while not (state := await persons_turn(match)).end:
        if state.phase is not Phase.PLAY:
            await match.roll(match.seq + 1, state.turn)
        elif count:
            chosen = (state.position.plays(state.roll) or [Play()])[pick]
            await match.act(match.seq + 1, Move.of(state.turn, chosen))
            count -= 1
        else:
            return


def throws(actions, origin=Origin.RANDOM):
    thrown = (each for each in actions if isinstance(each, OpeningThrow | Throw))
    return [(each.by, each.roll) for each in thrown if each.origin is origin]


def test_one_seed_gives_the_same_dice_at_every_level(play):
    quick = [level for level in Level if level is not Level.DEEP]
    games = [
        play(lambda match: make_plays(match, 8), seats=against_computer(level)) for level in quick
    ]
    deep = throws(play(lambda match: make_plays(match, 1), seats=against_computer(Level.DEEP)))
    assert len(deep) >= 3
    assert deep == throws(games[0])[: len(deep)]
    assert len(throws(games[0])) >= 17
    assert all(throws(game) == throws(games[0]) for game in games)
    assert games[0] != games[-1], "Beginner played just as Expert did"


def test_an_undo_buys_no_new_dice(play):
    async def with_undos(match):
        await make_plays(match, 2)
        await match.act(match.seq + 1, Undo(WHITE))
        await match.act(match.seq + 1, Undo(WHITE))
        await make_plays(match, 3, pick=-1)

    straight, undone = play(lambda match: make_plays(match, 3)), play(with_undos)
    assert throws(undone) == throws(straight)
    assert throws(undone, Origin.REPLAYED) == throws(straight)[-6:-2]


def test_two_people_cannot_undo(play):
    async def scenario(match):
        await make_plays(match, 1)
        with pytest.raises(GammonryError, match="only against the computer"):
            await match.act(match.seq + 1, Undo(1 - match.state.turn))

    play(scenario, seats=two_people())


@pytest.mark.parametrize(
    ("auto_advance", "cube", "phase"),
    [
        (AutoAdvance.OFF, False, Phase.ROLL),
        (AutoAdvance.NO_DOUBLE, False, Phase.PLAY),
        (AutoAdvance.NO_DOUBLE, True, Phase.ROLL),
        (AutoAdvance.ALWAYS, True, Phase.PLAY),
    ],
)
def test_auto_advance(play, auto_advance, cube, phase):
    terms, opened = Terms(5, cube=cube), [OpeningThrow(BLACK, Roll(3, 1))]
    actions = play(persons_turn, terms, actions=opened, auto_advance=auto_advance)
    assert replay(terms, actions).phase is phase


def automatic_plays(actions):
    """For each play: whether it was automatic, and the state before it."""
    return [
        (action.automatic, replay(GAME, actions[:n]))
        for n, action in enumerate(actions)
        if isinstance(action, Move)
    ]


def test_forced_plays_and_no_others_are_made_automatically(play):
    def is_likely_to_dance(state):
        points = sum(count > 1 for count in state.position.opponent[1 : HOME + 1])
        return state.position.mover[BAR] and points >= 4 and not state.roll

    start = random_actions(GAME, is_likely_to_dance, seed=1)
    actions = play(lambda m: make_plays(m, 999), seats=two_people(), actions=start, forced=True)
    plays = automatic_plays(actions)[len(start) // 2 :]
    choices = [(automatic, len(state.position.plays(state.roll))) for automatic, state in plays]
    assert {count for automatic, count in choices if automatic} == {0, 1}
    assert min(count for automatic, count in choices if not automatic) == 2


def test_the_bear_off_is_the_engines_and_begins_only_when_all_are_home(play):
    race = random_actions(GAME, lambda state: state.position.is_race, seed=2)
    actions = play(lambda m: make_plays(m, 999), seats=two_people(), actions=race, bear_off=True)
    plays = automatic_plays(actions)
    for automatic, state in plays:
        assert automatic == (state.position.is_race and rearmost(state.position.mover) <= HOME)
    first = next(n for n, each in enumerate(actions) if getattr(each, "automatic", False))
    before = replay(GAME, actions[:first])
    best = Engine().plays(before.position, before.roll, cube=None).best
    assert replay(GAME, actions[: first + 1]).position == best.position


def test_a_classic_game_against_the_computer(play):
    async def scenario(match):
        await make_plays(match, 0)
        await match.act(match.seq + 1, Double(BLACK))
        await make_plays(match, 1)

    actions = play(scenario, CLASSIC, against_computer(Level.HARD, BLACK))
    assert [(type(action), action.by) for action in actions] == [
        (OpeningThrow, BLACK),
        (Double, BLACK),
        (Take, WHITE),
        (Move, BLACK),
        (Throw, WHITE),
        (Move, WHITE),
        (Throw, BLACK),
    ]
