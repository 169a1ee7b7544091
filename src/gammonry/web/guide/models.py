"""The JSON in the guide's pages."""

from typing_extensions import TypedDict

from gammonry.web.core.board import Scene, Step, with_optional_keys
from gammonry.web.core.models import Model
from gammonry.web.core.settings import Settings


@with_optional_keys
class FigureGesture(TypedDict, total=False):
    """A gesture caught halfway. The `steps` are made, but the dice are not yet picked up."""

    selected: int
    offering: bool
    steps: list[Step]


class GuideFigure(Model):
    scene: Scene
    gesture: FigureGesture


class SandboxPage(Model):
    scene: Scene
    settings: Settings
