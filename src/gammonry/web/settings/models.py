"""What is remembered between visits. One damaged entry spoils no other."""

from dataclasses import dataclass
from typing import Literal

from gammonry.live import Assists, AutoAdvance, Tutor
from gammonry.rules import GammonryError
from gammonry.rules.errors import quoted
from gammonry.store import LOCAL, Store
from gammonry.store.settings.queries import load_settings, save_settings
from gammonry.web.core.view import terms_json
from gammonry.web.matches.messages import Strict
from gammonry.web.matches.setup import Setup

_SETUP = "setup"  # it is stored among the settings


class Settings(Strict):
    home: Literal["right", "left"] = "right"
    taps: Literal["move", "select"] = "move"
    pips: bool = True
    point_numbers: bool = True
    theme: Literal["system", "light", "dark"] = "system"
    mwc: bool = False
    auto_advance: Literal["off", "no_double", "always"] = "no_double"
    auto_forced: bool = False
    auto_bear_off: bool = False
    tutor: Literal["off", "inaccuracy", "mistake", "blunder"] = "off"
    speed: Literal["slow", "normal", "fast"] = "normal"
    sounds: bool = True
    guide_offered: bool = False

    def assists(self) -> Assists:
        advance, tutor = AutoAdvance(self.auto_advance), Tutor(self.tutor)
        return Assists(advance, self.auto_forced, self.auto_bear_off, tutor)


@dataclass(frozen=True, slots=True)
class Remembered:
    settings: Settings
    setup: Setup
    faults: dict[str, str]
    """For each stored entry that was passed over, a sentence that says so."""


def recall(store: Store, owner: int | None = LOCAL) -> Remembered:
    """A stranger, who is None, has the defaults."""
    sound: dict[str, object] = {}
    setup, faults = Setup(), {}
    for name, value in ({} if owner is None else store.run(load_settings, owner)).items():
        try:
            if name == _SETUP:
                setup = _checked_setup(value)
            else:
                Settings.model_validate({name: value})
                sound[name] = value
        except (ValueError, GammonryError):
            faults[name] = _notice(name)
    return Remembered(Settings.model_validate(sound), setup, faults)


def assists_of(store: Store, owner: int = LOCAL) -> Assists:
    return recall(store, owner).settings.assists()


def remember_setup(store: Store, setup: Setup, owner: int) -> None:
    chosen = setup.model_dump(include=set(Setup.model_fields))
    store.run(save_settings, {_SETUP: chosen | terms_json(setup.terms())}, owner)


def _checked_setup(value: object) -> Setup:
    setup = Setup.model_validate(value)
    setup.terms()
    setup.seats()
    return setup


def _notice(name: str) -> str:
    if name == _SETUP:
        return "Your last choice of match could not be read, and is back at the default."
    if name in Settings.model_fields:
        words = name.replace("_", " ")
        return f"The setting for {words} could not be read, and is back at its default."
    return f"The unknown setting {quoted(name)} was ignored."
