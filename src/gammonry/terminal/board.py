"""A position drawn in text. The side on roll is X, at the bottom, with its home on the right."""

from rich.text import Text

from gammonry.rules import BAR, OFF, CubeOwner, Money, Situation

MOVER, OPPONENT = "X", "O"

_STYLES = {MOVER: "bold cyan", OPPONENT: "bold yellow"}
_STACK = 5  # a taller stack ends in its count
_HALF = 6 * 3
_BOX, _PLAIN_BOX = "┌┬┐│└┴┘─", "+++|+++-"


def board(situation: Situation, *, ascii_only: bool = False) -> Text:
    position = situation.position
    top, bottom = range(13, 25), range(12, 0, -1)

    def row(points: range, on_bar: str, height: int) -> str:
        cells = [
            _cell(MOVER, position.mover[point], height)
            or _cell(OPPONENT, position.opponent[BAR - point], height)
            for point in points
        ]
        side = position.mover if on_bar == MOVER else position.opponent
        return _across(cells, _cell(on_bar, side[BAR], _STACK - 1 - height), "│")

    # A checker on the bar waits in the half where it will enter.
    lines = [
        _across(list(map(str, top)), "", " "),
        f"┌{'─' * _HALF}┬───┬{'─' * _HALF}┐",
        *(row(top, MOVER, height) for height in range(_STACK)),
        f"│{'':{_HALF}}│bar│{_dice(situation):^{_HALF}}│",
        *(row(bottom, OPPONENT, height) for height in reversed(range(_STACK))),
        f"└{'─' * _HALF}┴───┴{'─' * _HALF}┘",
        _across(list(map(str, bottom)), "", " "),
    ]
    for number, note in _notes(situation).items():
        lines[number] += f"  {note}"
    drawn = "\n".join(line.rstrip() for line in lines)
    text = Text(drawn.translate(str.maketrans(_BOX, _PLAIN_BOX)) if ascii_only else drawn)
    for name, style in _STYLES.items():
        text.highlight_regex(rf"\b{name}\b", style)
    return text


def _cell(name: str, count: int, height: int) -> str:
    if count > _STACK and height == _STACK - 1:
        return str(count)
    return name if height < count else ""


def _across(cells: list[str], bar: str, wall: str) -> str:
    left, right = ("".join(f"{cell:>2} " for cell in half) for half in (cells[:6], cells[6:]))
    return wall.join(["", left, f"{bar:>2} ", right, ""])


def _dice(situation: Situation) -> str:
    roll = situation.roll
    return f"[{roll.high}] [{roll.low}]" if roll else ""


def _notes(situation: Situation) -> dict[int, str]:
    """What stands beside the board, by line."""
    position, cube, score = situation.position, situation.cube, situation.score
    notes = {}
    for name, line, side, pips, index in (
        (MOVER, 12, position.mover, position.pips.mover, 0),
        (OPPONENT, 2, position.opponent, position.pips.opponent, 1),
    ):
        facts = [f"{pips} pip{'s' * (pips != 1)}"]
        if side[OFF]:
            facts.append(f"{side[OFF]} off")
        if not isinstance(score, Money):
            facts.append(f"{score.away[index]}-away")
        notes[line] = f"{name}: {', '.join(facts)}"
    cube_line = {CubeOwner.OPPONENT: 3, CubeOwner.CENTRED: 8, CubeOwner.MOVER: 11}[cube.owner]
    held = "centred" if cube.owner is CubeOwner.CENTRED else "owned"
    notes[cube_line] = f"Cube: {cube.value}, {held}"
    if isinstance(score, Money):
        notes[7] = "Money" + ", Jacoby" * score.jacoby + ", beavers" * score.beavers
    else:
        stage = ", Crawford" * score.crawford + ", post-Crawford" * score.post_crawford
        notes[7] = f"{situation.length}-point match{stage}"
    return notes
