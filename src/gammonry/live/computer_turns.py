"""Takes the computer's turns in a live match, as one of its followers."""

from __future__ import annotations

import asyncio
import logging
from functools import partial
from typing import TYPE_CHECKING

from gammonry.engine.levels import Level
from gammonry.jobs.scheduler import EngineScheduler
from gammonry.live.computer import decide, decide_first_turn, is_first_turn
from gammonry.live.history import StaleError
from gammonry.rules import GammonryError
from gammonry.rules.actions import Action
from gammonry.store import StoreError

if TYPE_CHECKING:
    from gammonry.live.match import LiveMatch

_PAUSE = 1.0  # seconds before the store is tried again

_log = logging.getLogger(__name__)


async def play_for_computer(match: LiveMatch, scheduler: EngineScheduler) -> None:
    """Act whenever the match waits for the computer, until cancelled."""
    async for _ in match.follow(match.seq):
        while match.waits_for_computer:
            try:
                await _act(match, scheduler)
            except StaleError:
                break
            except StoreError as error:
                _log.warning("The computer's turn will be tried again: %s", error)
                await asyncio.sleep(_PAUSE)
            except GammonryError as error:
                _log.error("The computer cannot take its turn: %s", error)
                break


async def _act(match: LiveMatch, scheduler: EngineScheduler) -> None:
    seq, state = match.seq + 1, match.state
    assert state.to_act is not None
    level = match.record.seats[state.to_act].level or Level.EXPERT
    # A person who has declined one offer wants to play the game out.
    may_resign = not match.has_offered_to_resign(state.to_act)
    action: Action | None
    if is_first_turn(state) and (stand_in := await scheduler.stand_in()):
        action = await asyncio.to_thread(decide_first_turn, stand_in, state, level)
    else:
        query = partial(decide, state=state, level=level, may_resign=may_resign)
        action = await scheduler.move(query, is_deep=level is Level.DEEP)
    if action:
        await match.act(seq, action)
    elif not state.terms.dice_by_hand:
        await match.roll(seq, state.to_act)
    elif match.state is state:
        match.ask_for_computers_dice()
