"""The lettered board. It never turns round: Black runs from A to X, and White from X to A."""

from collections.abc import Sequence
from string import ascii_uppercase

from rich.text import Text

from gammonry.rules import BAR, BLACK, OFF, WHITE, CubeOwner, MatchState, Position
from gammonry.rules.actions import Player
from gammonry.rules.steps import facing
from gammonry.terminal.board import race_note
from gammonry.terminal.grid import BOTTOM_NOTE, MIDDLE, TOP_NOTE, Half, Stack, grid
from gammonry.text import gettext

LETTERS = ascii_uppercase[:24]
BAR_LETTER = "Z"

_SYMBOLS = {WHITE: "o", BLACK: "#"}


def point_at(letter: str, player: Player) -> int:
    """The player's own number for a lettered point, or for the bar."""
    if letter == BAR_LETTER:
        return BAR
    whites = LETTERS.index(letter) + 1
    return whites if player == WHITE else facing(whites)


def letter_of(point: int, player: Player) -> str:
    if point in (OFF, BAR):
        return BAR_LETTER if point == BAR else "off"
    return LETTERS[(point if player == WHITE else facing(point)) - 1]


def letter_board(state: MatchState, position: Position, dice: Sequence[int]) -> Text:
    """`position` is the state's, with any steps that are not yet a whole play."""
    mover, other = state.turn, 1 - state.turn
    sides = {mover: position.mover, other: position.opponent}
    pips = {mover: position.pips.mover, other: position.pips.opponent}

    def half(letters: str, enters_here: Player) -> Half:
        stacks = [
            max(
                (
                    Stack(_SYMBOLS[player], sides[player][point_at(letter, player)])
                    for player in sides
                ),
                key=lambda stack: stack.checkers,
            )
            for letter in letters
        ]
        on_bar = Stack(_SYMBOLS[enters_here], sides[enters_here][BAR])
        # The mover's numbers are there for whoever types notation.
        return Half(stacks, on_bar, [letters, [point_at(letter, mover) for letter in letters]])

    notes = {MIDDLE: _stakes(state)}
    for player, line, route in (
        (WHITE, TOP_NOTE, gettext("White runs from X to A")),
        (BLACK, BOTTOM_NOTE - 1, gettext("Black runs from A to X")),
    ):
        notes[line] = f"{_SYMBOLS[player]} {route}"
        notes[line + 1] = f"  {race_note(sides[player], pips[player])}"
    if state.terms.length:
        notes[MIDDLE - 1] = gettext(
            "%(score)s, to %(length)s", score=score_of(state), length=state.terms.length
        )
    return grid(half(LETTERS[:12], BLACK), half(LETTERS[:11:-1], WHITE), BAR_LETTER, dice, notes)


def score_of(state: MatchState) -> str:
    return gettext(
        "Black %(black)s, White %(white)s", black=state.points[BLACK], white=state.points[WHITE]
    )


def _stakes(state: MatchState) -> str:
    cube = state.cube
    if not state.terms.cube:
        return gettext("No cube")
    if state.crawford and not state.end:
        return gettext("Crawford game: no doubling")
    if cube.owner is CubeOwner.CENTRED or state.terms.variant.one_double:
        return gettext("Cube: %(value)s", value=cube.value)
    owner = state.turn if cube.owner is CubeOwner.MOVER else 1 - state.turn
    if owner == WHITE:
        return gettext("Cube: %(value)s, White's", value=cube.value)
    return gettext("Cube: %(value)s, Black's", value=cube.value)
