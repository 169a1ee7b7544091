"""Asking a person what they do. A wrong entry says why, changes nothing, and is asked again."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from gammonry.rules import COLOURS, GammonryError, MatchState, Phase, Position, Result, advance
from gammonry.rules.actions import (
    Accept,
    Action,
    Decline,
    Double,
    Drop,
    Move,
    Player,
    Resign,
    Take,
)
from gammonry.rules.errors import quoted
from gammonry.rules.turn import Turn
from gammonry.terminal.letters.board import BAR_LETTER, LETTERS, point_at
from gammonry.terminal.letters.words import HELP
from gammonry.terminal.screen import show

T = TypeVar("T")

_YES_OR_NO = {"yes": True, "no": False}
_ACCEPT_OR_REJECT = {"accept": True, "reject": False} | _YES_OR_NO
_TAKE_OR_PASS = {"take": True, "pass": False, "drop": False} | _ACCEPT_OR_REJECT
_RESULTS = {str(result): result for result in Result}
_PASS, _DOUBLE, _HELP = "Y", "2", ("?", "HELP")


class Leave(Exception):  # noqa: N818 - it is asked for, so it is no error
    """The input has ended, or the person has typed QUIT."""


def ask(prompt: str) -> str:
    """The entry, in capitals, once any call for help has been answered."""
    while (entry := _read(prompt)) in _HELP:
        show(HELP)
    return entry


def _read(prompt: str) -> str:
    # Not `input`'s own prompt: a Ctrl-C between that and its read would wait for the next line.
    print(prompt, end=" ", flush=True)
    try:
        entry = input().strip().strip("\ufeff").upper()
    except EOFError:
        print()
        raise Leave from None
    if not sys.stdin.isatty():
        print()  # a terminal ends the prompt's line by echoing the entry
    if entry in ("QUIT", "EXIT"):
        raise Leave
    return entry


class Person:
    """Whoever is at the keyboard. `draw` shows a position and the dice left to play."""

    def __init__(self, draw: Callable[[Position, Sequence[int]], None]) -> None:
        self._draw = draw

    def decide(self, state: MatchState) -> Action | None:
        """The action of the side that must act, or None to roll."""
        me = state.to_act
        assert me is not None
        if state.phase is Phase.PLAY:
            return self._play(state, me)
        self._draw(state.position, ())
        if state.phase is Phase.ROLL:
            return _before_rolling(state, me)
        if state.phase is Phase.TAKE:
            takes = _choose(f"{COLOURS[me]}, ACCEPT THE DOUBLE? (T takes, P passes)", _TAKE_OR_PASS)
            return Take(me) if takes else Drop(me)
        accepts = _choose(f"{COLOURS[me]}, ACCEPT OR REJECT? (A/R)", _ACCEPT_OR_REJECT)
        return Accept(me) if accepts else Decline(me)

    def _play(self, state: MatchState, me: Player) -> Action:
        assert state.roll
        untouched = turn = Turn.begin(state.position, state.roll)
        shown, notes = None, list[str]()
        while turn.dice and not turn.position.is_over:
            # On a screen, notes would push the letters out of sight: so the board comes again.
            if turn is not shown or sys.stdout.isatty():
                shown = turn
                self._draw(turn.position, turn.dice)
                dice = " and ".join(map(str, turn.dice)) if len(turn.dice) < 3 else _many(turn.dice)
                stuck = "" if turn.edges else f" There is no legal step: type {_PASS}."
                notes.append(f"{COLOURS[me]} to play {dice}.{stuck}")
            if notes:
                show(*notes)
            entry, notes = _read("MAN?"), []
            try:
                if entry == _PASS and not turn.edges:
                    break
                if entry in _HELP:
                    notes.append(HELP)
                elif entry in ("BACK", "UNDO") and turn.steps:
                    turn = untouched
                elif entry in (*LETTERS, BAR_LETTER):
                    turn = _step(turn, point_at(entry, me))
                elif action := _instead_of_a_step(entry, state, turn, me):
                    return action
            except GammonryError as error:
                notes.append(f"No: {error}.")
        return Move(me, tuple((step.start, step.end) for step in turn.steps))


def _many(dice: tuple[int, ...]) -> str:
    return f"{'three' if len(dice) == 3 else 'four'} {dice[0]}s"


def _step(turn: Turn, start: int) -> Turn:
    turn.check_start(start)
    entry = ask("SPACES?")
    if entry not in tuple("123456"):
        raise GammonryError(f"SPACES? takes the number on one die, not {quoted(entry)}")
    return turn.step(start, int(entry))


def _instead_of_a_step(entry: str, state: MatchState, turn: Turn, me: Player) -> Action | None:
    """None if the person thinks better of it."""
    assert state.roll
    if entry == _PASS:
        raise GammonryError("there is a legal step, and it must be played")
    if entry in ("BACK", "UNDO"):
        raise GammonryError("there is no step to take back")
    if entry == "RESIGN":
        return _resignation(me)
    if entry == _DOUBLE:
        if state.terms.cube and not state.terms.variant.one_double:
            raise GammonryError("a double is offered before the roll, when the cube allows one")
        advance(state, Double(me))  # the referee says why not, before anything is confirmed
    elif "/" not in entry and entry.lower() not in ("cannot move", "dance"):
        raise GammonryError(f"{quoted(entry)} is not a letter from A to X, or Z. ? explains")
    if turn.steps:
        raise GammonryError("that comes before any step. BACK takes this turn's steps back")
    if entry == _DOUBLE:
        return _double(state, me)
    return Move.of(me, state.position.parse_play(entry, state.roll))


def _before_rolling(state: MatchState, me: Player) -> Action | None:
    while True:
        entry = ask(f"{COLOURS[me]}, ROLL? (Enter rolls, {_DOUBLE} doubles)")
        if entry in ("", "R", "ROLL", "Y", "YES"):
            return None
        if entry not in (_DOUBLE, "RESIGN"):
            show(f"No: {quoted(entry)} is neither Enter nor {_DOUBLE}.")
        elif action := _double(state, me) if entry == _DOUBLE else _resignation(me):
            return action


def _double(state: MatchState, me: Player) -> Action | None:
    is_sure = _choose(f"DOUBLE TO {2 * state.cube.value}? (Y/N)", _YES_OR_NO)
    return Double(me) if is_sure else None


def _resignation(me: Player) -> Action | None:
    answers: dict[str, Result | None] = {**_RESULTS, "no": None}
    result = _choose("RESIGN A SINGLE, GAMMON OR BACKGAMMON? (S/G/B, or N to play on)", answers)
    return None if result is None else Resign(me, result)


def _choose(prompt: str, answers: Mapping[str, T]) -> T:
    """An answer is its word, or its first letter."""
    while True:
        entry = ask(prompt).lower()
        for word, answer in answers.items():
            if entry in (word, word[0]):
                return answer
        show(f"No: {quoted(entry)} is not one of the answers.")
