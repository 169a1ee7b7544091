"""A position for analysis. The side on roll is X, at the bottom, with its home on the right."""

from rich.text import Text

from gammonry.rules import BAR, OFF, CubeOwner, Money, Situation
from gammonry.rules.steps import Side, facing
from gammonry.terminal.grid import BOTTOM_NOTE, MIDDLE, TOP_NOTE, Half, Stack, grid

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
    return grid(top, bottom, "bar", (roll.high, roll.low) if roll else (), _notes(situation))


def race_note(side: Side, pips: int) -> str:
    return f"{pips} pip{'s' * (pips != 1)}" + f", {side[OFF]} off" * (side[OFF] > 0)


def _notes(situation: Situation) -> dict[int, str]:
    position, cube, score = situation.position, situation.cube, situation.score
    notes = {
        BOTTOM_NOTE: f"{MOVER}: {race_note(position.mover, position.pips.mover)}",
        TOP_NOTE: f"{OPPONENT}: {race_note(position.opponent, position.pips.opponent)}",
    }
    if situation.cubeless:
        notes[MIDDLE + 1] = "No cube"
    elif cube.owner is CubeOwner.CENTRED:
        notes[MIDDLE + 1] = f"Cube: {cube.value}, centred"
    else:
        line = BOTTOM_NOTE - 1 if cube.owner is CubeOwner.MOVER else TOP_NOTE + 1
        notes[line] = f"Cube: {cube.value}, owned"
    if isinstance(score, Money):
        notes[MIDDLE] = "Money" + ", Jacoby" * score.jacoby + ", beavers" * score.beavers
        notes[MIDDLE] += f", capped at {score.cap}" * score.capped
    else:
        is_late = score.post_crawford and not situation.cubeless
        stage = ", Crawford" * score.crawford + ", post-Crawford" * is_late
        notes[MIDDLE] = f"{situation.length}-point match{stage}"
        notes[BOTTOM_NOTE] += f", {score.away[0]}-away"
        notes[TOP_NOTE] += f", {score.away[1]}-away"
    return notes
