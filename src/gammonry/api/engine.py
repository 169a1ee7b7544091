"""The engine that the library gives out: the search, with all that is built on it."""

from gammonry import engine as searching
from gammonry.analysis import Review, bulk
from gammonry.analysis.reference import Reference, reference
from gammonry.analysis.reference.temperature import TemperatureMap, temperature_map
from gammonry.analysis.sparring.player import action_for
from gammonry.analysis.sparring.style import HIGHEST_PR, LOWEST_PR, Style
from gammonry.analysis.why import Why, why
from gammonry.api.match import require, set_up
from gammonry.engine.levels import Level
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import GammonryError, Situation, replay
from gammonry.rules.choices import Choice, CubeChoice, choice_in
from gammonry.study.answers import read_choice


class Engine(searching.Engine):
    __doc__ = searching.Engine.__doc__

    def choose(self, situation: Situation, level: Level | str | float = Level.EXPERT) -> Choice:
        """The play or cube choice of whoever must decide: the best, or that of a level or a PR."""
        start = set_up(situation)
        state = replay(start.terms, start.actions)
        ply = searching.DEEP if level in (Level.DEEP, Level.DEEP.value) else self.ply
        action = action_for(self, state, Style(_pr_of(level)), ply=ply)
        return choice_in(state, action) or CubeChoice.NO_DOUBLE

    def review(self, match: Transcript, *, ply: int | None = None, deepen: bool = False) -> Review:
        """Judge every decision and roll. `deepen` searches close calls and errors a ply more."""
        require(match, Transcript)
        return bulk.review(match, ply=ply, deepen=deepen, engine=self)

    def why(
        self, situation: Situation, choice: Choice | str | None = None, *, plain: bool = False
    ) -> Why:
        """Why the best choice beats this one, or else the second best. `plain` is for beginners."""
        require(situation, Situation)
        return why(self, situation, None if choice is None else str(choice), plain=plain)

    def reference(self, situation: Situation) -> Reference:
        """The figures that players count by hand: race counts, take points and the rest."""
        require(situation, Situation)
        return reference(self, situation)

    def temperature_map(self, situation: Situation, choice: Choice | str) -> TemperatureMap:
        """What each of the next 21 rolls is worth, once this choice is made."""
        require(situation, Situation)
        return temperature_map(self, situation, read_choice(situation, str(choice)), ply=self.ply)


def _pr_of(level: Level | str | float) -> float:
    if isinstance(level, int | float) and LOWEST_PR <= level <= HIGHEST_PR:
        return level
    try:
        return Level(level).pr
    except ValueError:
        names = ", ".join(each.value for each in Level)
        raise GammonryError(
            f"a level is {names} or a PR from {LOWEST_PR} to {HIGHEST_PR}, not {level!r}"
        ) from None
