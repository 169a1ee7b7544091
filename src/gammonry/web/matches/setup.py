"""What is chosen to start a match, to and from terms and seats."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Self

from pydantic import Field, model_validator

from gammonry.analysis.sparring.style import Sparring
from gammonry.engine.levels import Level
from gammonry.formats import parse_id
from gammonry.live import against_computer, two_people
from gammonry.rules import BLACK, WHITE, GammonryError, Money, Situation, Terms
from gammonry.rules.actions import Action, Double, SetUp
from gammonry.rules.variant import NACKGAMMON, STANDARD
from gammonry.store import SeatKind, Seats
from gammonry.store.matches.records import seat_names
from gammonry.text import Message
from gammonry.web.core.models import Model, Omitted, StrictBody
from gammonry.web.core.view import terms_json
from gammonry.web.matches.sparring import SparringChoice, SparringSetup

SAVED_SETUP = "setup"  # The last choice is stored among the settings, under this name.
_MONEY_OPTIONS = "jacoby", "beavers", "cube_limit", "capped"


class ChosenNames(StrictBody):
    """Names are kept exactly, so they must be shown as plain text. A blank one is the colour."""

    white: str = ""
    black: str = ""


class PlayerNames(ChosenNames, Model):
    """Both names, as the server sends them."""


class _Choices(StrictBody):
    length: int = 7
    single_game: bool = False
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int | None = None
    capped: bool = False
    cube: bool = True
    dice_by_hand: bool = False
    nackgammon: bool = False
    opponent: Literal["computer", "person"] = "computer"
    level: Literal["beginner", "medium", "hard", "expert", "deep"] = "expert"
    colour: Literal["white", "black"] = "white"
    names: ChosenNames = ChosenNames()
    sparring: SparringChoice | None = None

    def terms(self) -> Terms:
        given = self.model_fields_set
        money = Money(self.jacoby, self.beavers, self.cube_limit, self.capped)
        has_options = money != Money()
        length = 0 if "length" not in given and (self.single_game or has_options) else self.length
        follows_level = "cube" not in given and self.opponent == "computer" and not has_options
        cube = Level(self.level).uses_cube_by_default if follows_level else self.cube
        variant = NACKGAMMON if self.nackgammon else STANDARD
        return Terms(
            length,
            self.single_game,
            money,
            cube=cube,
            dice_by_hand=self.dice_by_hand,
            variant=variant,
        )

    def seats(self, partner: Sparring | None = None) -> Seats:
        # The names are saved even against the computer, so they are always checked.
        people = two_people(self.names.white, self.names.black)
        if self.opponent == "person":
            return people
        return against_computer(
            partner or Level(self.level), WHITE if self.colour == "white" else BLACK
        )


class Setup(_Choices, Model):
    """All that was chosen to start a match. It can be posted as a `NewMatch`."""

    names: PlayerNames = PlayerNames()
    sparring: Omitted[SparringSetup] = None

    @classmethod
    def of(cls, terms: Terms, seats: Seats) -> Setup:
        white, black = seats
        players: dict[str, object]
        if white.kind is black.kind:
            first, second = map(str, seat_names(seats))
            players = {"opponent": "person", "names": PlayerNames(white=first, black=second)}
        else:
            players = {"colour": "white" if white.kind is SeatKind.PERSON else "black"}
            level = white.level or black.level or Level.EXPERT
            if isinstance(level, Sparring):
                players["sparring"] = SparringSetup.of(level)
            else:
                players["level"] = level.value
        return cls.model_validate({**terms_json(terms), **players})


def last_setup(stored: Mapping[str, object]) -> Setup | None:
    """Return the choice kept among these stored settings, or None if it is damaged."""
    try:
        setup = Setup.model_validate(stored.get(SAVED_SETUP, {}))
        setup.terms()
        setup.seats()
    except (ValueError, GammonryError):
        return None
    return setup


class NewMatch(_Choices):
    """A match to `length` points, or money play with length 0.

    Left out, `length` is 0 if a money option is on, and `cube` is the level's default.
    `level` and `colour` are for the computer as opponent, and `names` for two people.
    `sparring` takes the place of `level`.

    With `id`, an XGID or a GNU Backgammon ID, play goes on from that position.
    The ID then gives the length and the money options, and money play is a single game.
    `side` is the person's against the computer; of two people, White's.
    """

    id: str | None = Field(default=None, max_length=1000)
    side: Literal["mover", "opponent"] = "mover"

    @model_validator(mode="after")
    def _require_room_for_sparring(self) -> Self:
        if self.sparring and self.opponent == "person":
            raise GammonryError(Message("two people have no sparring partner"))
        if self.sparring and self.sparring.phase and self.id is not None:
            raise GammonryError(Message("a game starts from an ID or from a phase, not both"))
        return self

    def saved(self) -> dict[str, object]:
        """Return the `Setup` to offer next time, as JSON."""
        return self.model_dump(include=set(Setup.model_fields) - {"sparring"}) | {
            **terms_json(self.terms())
        }

    def beginning(self, found: Situation | None = None) -> tuple[Terms, list[Action]]:
        """Return the terms, and the actions that set up the ID or the position found for it."""
        own = BLACK if (self.opponent, self.colour) == ("computer", "black") else WHITE
        if found:
            terms = replace(self.terms(), length=0, single_game=True)
            return terms, [SetUp.of(own, found if terms.cube else Situation(found.position))]
        if self.id is None:
            return self.terms(), []
        if clashing := self.model_fields_set & {
            "length",
            "single_game",
            "nackgammon",
            *_MONEY_OPTIONS,
        }:
            raise GammonryError(
                Message(
                    "the ID gives the terms, so %(field)s cannot be chosen", field=min(clashing)
                )
            )
        situation = parse_id(self.id)
        terms, cube = Terms.of(situation), self.cube and not situation.cubeless
        terms = replace(
            terms,
            single_game=not terms.length,
            money=terms.money if cube else Money(),
            cube=cube,
            dice_by_hand=self.dice_by_hand,
        )
        if not self.cube and (situation.cube.value > 1 or situation.doubled):
            raise GammonryError(
                Message("the cube has been turned in this position, so it must be in play")
            )
        mover = own if self.side == "mover" else 1 - own
        return terms, [SetUp.of(mover, situation), *[Double(mover)] * situation.doubled]
