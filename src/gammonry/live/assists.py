"""What is done for a person without asking: the rolls and plays that hold no decision."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial

from gammonry.engine.levels import Level
from gammonry.jobs.scheduler import EngineFailedError, EngineScheduler, EngineStatus
from gammonry.live import computer
from gammonry.live.tutor import Tutor
from gammonry.rules import MatchState, Phase, Play
from gammonry.rules.actions import Move
from gammonry.rules.steps import HOME, rearmost


class AutoAdvance(Enum):
    """When a person's dice are rolled for them."""

    OFF = "off"
    NO_DOUBLE = "no_double"
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class Assists:
    auto_advance: AutoAdvance = AutoAdvance.NO_DOUBLE
    forced: bool = False
    """Make the only legal play, and pass a turn that has none."""
    bear_off: bool = False
    """Bear off by the engine's best play, once contact is over."""
    tutor: Tutor = Tutor.OFF

    def rolls(self, state: MatchState) -> bool:
        if state.phase is not Phase.ROLL or state.terms.dice_by_hand:
            return False
        if state.may_double:  # the tutor must see the decision, or it could stop no missed double
            return self.auto_advance is AutoAdvance.ALWAYS and self.tutor is Tutor.OFF
        return self.auto_advance is not AutoAdvance.OFF

    async def play(self, state: MatchState, scheduler: EngineScheduler) -> Move | None:
        """The play to make for the side on roll, or None to leave the turn to them."""
        if state.phase is not Phase.PLAY or state.may_double:  # as one may in the classic game
            return None
        assert state.roll
        position, move = state.position, None
        is_bearing_off = self.bear_off and position.is_race and rearmost(position.mover) <= HOME
        if self.forced and len(plays := position.plays(state.roll)) <= 1:
            move = Move.of(state.turn, plays[0] if plays else Play())
        elif is_bearing_off and scheduler.status is EngineStatus.READY:  # nobody should wait for it
            with suppress(EngineFailedError):
                move = await scheduler.move(partial(computer.play, state=state, level=Level.EXPERT))
        return move and replace(move, automatic=True)


def usual_assists(_person: int) -> Assists:
    return Assists()
