"""A position for analysis. The side on roll is X, at the bottom, with its home on the right."""

from rich.text import Text

from gammonry.rules import BAR, OFF, CubeOwner, Money, Situation
from gammonry.rules.steps import Side, facing
from gammonry.terminal.grid import BOTTOM_NOTE, MIDDLE, TOP_NOTE, Half, Stack, grid
from gammonry.terminal.match import match_length
from gammonry.text import gettext, ngettext, pgettext

MOVER, OPPONENT = "X", "O"


def board(situation: Situation) -> Text:
    mover, opponent, roll = situation.position.mover, situation.position.opponent, situation.roll

    def half(points: range, on_bar: Stack) -> Half:
        stacks = [
            Stack(MOVER, mover[point]) if mover[point] else Stack(OPPONENT, opponent[facing(point)])
            for point in points
        ]
        return Half(stacks, on_bar, [points])

    # A checker on the bar waits in the half where it will enter.
    top = half(range(13, 25), Stack(MOVER, mover[BAR]))
    bottom = half(range(12, 0, -1), Stack(OPPONENT, opponent[BAR]))
    # Translators: the bar of the board, in three letters at most.
    bar = pgettext("three letters", "bar")[:3]
    return grid(top, bottom, bar, (roll.high, roll.low) if roll else (), _notes(situation))


def race_note(side: Side, pips: int) -> str:
    note = ngettext("%(num)s pip", "%(num)s pips", pips)
    return f"{note}, " + ngettext("%(num)s off", "%(num)s off", side[OFF]) if side[OFF] else note


def _notes(situation: Situation) -> dict[int, str]:
    position, cube, score = situation.position, situation.cube, situation.score
    notes = {
        BOTTOM_NOTE: f"{MOVER}: {race_note(position.mover, position.pips.mover)}",
        TOP_NOTE: f"{OPPONENT}: {race_note(position.opponent, position.pips.opponent)}",
    }
    if situation.cubeless:
        notes[MIDDLE + 1] = gettext("No cube")
    elif cube.owner is CubeOwner.CENTRED:
        notes[MIDDLE + 1] = gettext("Cube: %(value)s, centred", value=cube.value)
    else:
        line = BOTTOM_NOTE - 1 if cube.owner is CubeOwner.MOVER else TOP_NOTE + 1
        notes[line] = gettext("Cube: %(value)s, owned", value=cube.value)
    if isinstance(score, Money):
        terms = {
            gettext("Money"): True,
            gettext("Jacoby"): score.jacoby,
            gettext("beavers"): score.beavers,
            gettext("capped at %(points)s", points=score.cap): score.capped,
        }
    else:
        terms = {
            match_length(situation.length): True,
            gettext("Crawford"): score.crawford,
            gettext("post-Crawford"): score.post_crawford and not situation.cubeless,
        }
        for line, away in zip((BOTTOM_NOTE, TOP_NOTE), score.away, strict=True):
            notes[line] += ", " + gettext("%(away)s-away", away=away)
    notes[MIDDLE] = ", ".join(label for label, applies in terms.items() if applies)
    return notes
