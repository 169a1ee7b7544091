"""The guide's illustrations. Rolls, plays and doubles go through the referee, so a page that
shows an illegal one fails to render."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gammonry.rules import (
    BLACK,
    WHITE,
    MatchState,
    Money,
    Play,
    Position,
    Roll,
    Terms,
    advance,
)
from gammonry.rules.actions import Action, Double, Move, Take, Throw
from gammonry.rules.turn import Turn
from gammonry.web.analysis.position_view import description, playable_scene
from gammonry.web.core.settings import Settings
from gammonry.web.core.view import View, step_json
from gammonry.web.guide.models import FigureGesture, GuideFigure, SandboxPage

_OPENING = "24:2 13:5 8:3 6:5"
_READER = View(WHITE)


@dataclass(frozen=True, slots=True)
class Picture:
    """A moment in a game, with White at the bottom. Each method gives a later moment."""

    state: MatchState
    play: Play | None = None
    """The play is drawn with arrows, and `state` is the state before it."""
    gesture: FigureGesture | None = None
    """What the reader's hand is doing."""

    def rolls(self, roll: str) -> Picture:
        return self._after(Throw(self.state.turn, Roll.of(roll)))

    def plays(self, text: str) -> Picture:
        assert self.state.roll
        return replace(self, play=self.state.position.parse_play(text, self.state.roll))

    def doubles(self) -> Picture:
        return self._after(Double(self.state.turn))

    def takes(self) -> Picture:
        return self._after(Take(1 - self.state.turn))

    def lifting(self, point: int) -> Picture:
        assert self.state.roll
        Turn.begin(self.state.position, self.state.roll).check_start(point)
        return replace(self, gesture={"selected": point})

    def picking_up(self, text: str) -> Picture:
        play = self.plays(text).play
        assert play
        return replace(self, gesture={"steps": [step_json(step) for step in play.steps]})

    def offering(self) -> Picture:
        self.doubles()  # This raises an error where no double is possible.
        return replace(self, gesture={"offering": True})

    def waiting(self) -> Picture:
        """Show the controls that the reader could touch now."""
        return replace(self, gesture={})

    @property
    def outcome(self) -> MatchState:
        """The state after the play, if there is one."""
        if self.play is None:
            return self.state
        return advance(self.state, Move.of(self.state.turn, self.play))

    @property
    def figure(self) -> GuideFigure:
        """What `static/pages/guide/figure.js` draws."""
        state = self.state
        scene = playable_scene(state, _READER)
        table = scene["table"]
        if self.gesture is None:
            del scene["prompt"]
        if self.play:
            steps = [step_json(step) for step in self.play.steps]
            by = _READER.side(state.turn)
            scene["trail"] = {"by": by, "before": table["checkers"], "steps": steps, "arrows": True}
            table["checkers"] = _READER.table(self.outcome)["checkers"]
        return GuideFigure(scene=scene, gesture=self.gesture or {})

    @property
    def description(self) -> str:
        """The picture in words, for those who cannot see it."""
        return description(self.state, self.play)

    def _after(self, action: Action) -> Picture:
        return Picture(advance(self.state, action))


def board(
    white: str = _OPENING,
    black: str = _OPENING,
    *,
    black_on_roll: bool = False,
    length: int = 0,
    points: tuple[int, int] = (0, 0),
    crawford: bool = False,
    beavers: bool = False,
) -> Picture:
    """Return a picture before the roll.

    Sides are written as for `Position.parse`, and White's points come first.
    """
    position = Position.parse(white, black)
    return Picture(
        MatchState(
            Terms(length, money=Money(beavers=beavers)),
            points,
            game=1,
            crawford=crawford,
            turn=BLACK if black_on_roll else WHITE,
            position=position.swapped() if black_on_roll else position,
        )
    )


def sandbox(settings: Settings) -> tuple[SandboxPage, str]:
    """Return the sandbox's JSON, and its board in words."""
    start = board("22:1 6:4 5:4 4:3 3:3", "6:4 5:4 4:3 2:2 1:2", black_on_roll=True).rolls("62")
    # The 2 lies first, so that a first tap on the 5-point hits and a swap has something to show.
    scene = playable_scene(start.state, View(BLACK), dice=(2, 6))
    return SandboxPage(scene=scene, settings=settings), start.description
