"""Matches being played: seats, dice and the computer's turns. No HTTP and no terminal. Private."""

from gammonry.live.dice import DiceSource, secure_dice, seeded_dice
from gammonry.live.lobby import Lobby, NoSuchMatchError
from gammonry.live.match import Event, LiveMatch
from gammonry.live.thinker import EngineStatus, Thinker

__all__ = [
    "DiceSource",
    "EngineStatus",
    "Event",
    "LiveMatch",
    "Lobby",
    "NoSuchMatchError",
    "Thinker",
    "secure_dice",
    "seeded_dice",
]
