"""What the players agree on before the first throw."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field

from gammonry.rules.cube import MAX_MATCH_LENGTH, Money
from gammonry.rules.errors import ImpossiblePositionError
from gammonry.rules.situation import Situation
from gammonry.rules.variant import CLASSIC_RULES, STANDARD, Variant, variant_starting_at
from gammonry.text import Message


@dataclass(frozen=True, slots=True)
class Terms:
    """A match to `length` points; with length 0, money play without end or for a single game."""

    length: int = 0
    single_game: bool = False
    money: Money = field(default_factory=Money)
    _: KW_ONLY
    cube: bool = True
    dice_by_hand: bool = False
    variant: Variant = STANDARD

    def __post_init__(self) -> None:
        has_options = self.money != Money()
        if not 0 <= self.length <= MAX_MATCH_LENGTH:
            raise ImpossiblePositionError(
                Message(
                    "a match is 1 to %(limit)s points long, or 0 for money, not %(length)s",
                    limit=MAX_MATCH_LENGTH,
                    length=self.length,
                )
            )
        if self.length and self.single_game:
            raise ImpossiblePositionError(Message("a single game has no match length"))
        if self.length and has_options:
            raise ImpossiblePositionError(
                Message("Jacoby, beavers and a cube limit are not for matches")
            )
        if has_options and not self.cube:
            raise ImpossiblePositionError(Message("Jacoby, beavers and a cube limit need the cube"))
        if self.variant.terminal_only and (has_options or not self.single_game):
            raise ImpossiblePositionError(
                Message(
                    "the classic game is a single game, without Jacoby, beavers or a cube limit"
                )
            )

    @classmethod
    def of(cls, situation: Situation) -> Terms:
        """Return the terms under which the situation arose. A starting position shows a variant."""
        money = situation.score if isinstance(situation.score, Money) else Money()
        variant = variant_starting_at(situation.position)
        return cls(situation.length, money=money, cube=not situation.cubeless, variant=variant)


CLASSIC = Terms(single_game=True, variant=CLASSIC_RULES)
