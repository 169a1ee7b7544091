"""Finds the legal play that written steps mean, or says what is wrong with them."""

from functools import reduce

from gammonry.rules.dice import Roll
from gammonry.rules.errors import AmbiguousPlayError, IllegalPlayError
from gammonry.rules.play import Play, point_name
from gammonry.rules.steps import (
    BAR,
    CHECKERS,
    HOME,
    NOBODY,
    OFF,
    Board,
    Side,
    Step,
    facing,
    legal_plays,
    played_in_order,
    reachable,
    rearmost,
)
from gammonry.text import Message


def resolve(board: Board, roll: Roll, written: tuple[Step, ...]) -> tuple[tuple[Step, ...], Board]:
    """The legal play that leaves the mover's checkers where the written steps do.

    A run hits only where it says so, unless the dice leave it just one route.
    """
    mover = _check_landings(board, written)
    legal = legal_plays(board, roll) or {board: ()}
    stated = {end for _, end, _ in written if end != OFF and board[1][facing(end)] == 1}
    fitting = [
        (steps, result)
        for result, steps in legal.items()
        if result[0] == mover and _hits(steps) >= stated
    ]
    fitting = [found for found in fitting if _hits(found[0]) == stated] or fitting
    if not fitting:
        raise IllegalPlayError(_fault(board, roll, written, mover, legal))
    if len(fitting) > 1:
        plays: list[object] = [Play(steps) for steps, _ in fitting]
        readings = reduce(_either, plays)
        raise AmbiguousPlayError(
            Message(
                "%(play)s is ambiguous: write %(readings)s", play=Play(written), readings=readings
            )
        )
    return fitting[0]


def confirm(
    board: Board, roll: Roll, moves: tuple[tuple[int, int], ...]
) -> tuple[tuple[Step, ...], Board]:
    """Accept (start, end) moves only if they are a whole legal play, die by die, in this order."""
    if not moves and not legal_plays(board, roll):
        return (), board
    dice = roll.dice
    played = played_in_order(board, dice, moves)
    if played is None:
        resolve(board, roll, tuple(Step(*move) for move in moves))  # may find a plainer cause
        raise IllegalPlayError(
            Message("those steps are not %(roll)s played one die at a time, in order", roll=roll)
        )
    steps, result = played
    if len(steps) == len(dice):  # no play could use more, so the others need not be listed
        return steps, result
    legal = legal_plays(board, roll) or {board: ()}
    if result not in legal:
        raise IllegalPlayError(_fault(board, roll, steps, result[0], legal))
    if len(steps) < len(legal[result]) and result[0][OFF] < CHECKERS:
        raise IllegalPlayError(
            Message(
                "%(play)s leaves a die of %(roll)s that can be played", play=Play(steps), roll=roll
            )
        )
    return steps, result


def _either(first: object, second: object) -> object:
    return Message("%(first)s or %(second)s", first=first, second=second)


def _hits(steps: tuple[Step, ...]) -> set[int]:
    return {step.end for step in steps if step.hit}


def _name(step: Step) -> str:
    return f"{point_name(step.start)}/{point_name(step.end)}"


def _check_landings(board: Board, written: tuple[Step, ...]) -> Side:
    """Refuse what no roll could do, and return the mover's checkers after the steps."""
    mover, opponent = list(board[0]), board[1]
    for step in sorted(written, reverse=True):  # rearmost first, so that runs join up
        start, end, hit = step
        if not (OFF <= start <= BAR and OFF <= end <= BAR):
            raise IllegalPlayError(
                Message("%(step)s is not on the board: points run from 1 to 24", step=_name(step))
            )
        if end >= start:
            raise IllegalPlayError(
                Message(
                    "%(step)s does not go forwards: numbers fall towards home", step=_name(step)
                )
            )
        if start == BAR and not mover[BAR]:
            raise IllegalPlayError(
                Message("%(step)s has no checker to move from the bar", step=_name(step))
            )
        if not mover[start]:
            raise IllegalPlayError(
                Message(
                    "%(step)s has no checker to move from the %(start)s-point",
                    step=_name(step),
                    start=start,
                )
            )
        defenders = 0 if end == OFF else opponent[facing(end)]
        if defenders > 1:
            raise IllegalPlayError(
                Message("%(step)s is blocked: the opponent holds that point", step=_name(step))
            )
        if hit and not defenders:
            raise IllegalPlayError(
                Message("%(step)s* hits nothing: there is no blot there", step=_name(step))
            )
        mover[start] -= 1
        mover[end] += 1
    return tuple(mover)


def _fault(
    board: Board,
    roll: Roll,
    written: tuple[Step, ...],
    mover: Side,
    legal: dict[Board, tuple[Step, ...]],
) -> Message:
    """Say why steps that land on open points are still not a legal play."""
    if CHECKERS in (board[0][OFF], board[1][OFF]):
        return Message("the game is over")
    if not written:
        return Message("%(roll)s can be played here, so it must be", roll=roll)
    play = Play(written)
    if mover[BAR] and any(step.start != BAR for step in written):
        return Message("%(play)s is illegal: checkers on the bar must enter first", play=play)
    if mover[OFF] > board[0][OFF] and rearmost(mover) > HOME:
        return Message(
            "%(play)s is illegal: every checker must be home before bearing off", play=play
        )
    if any(result[0] == mover for result in legal):
        return Message(
            "%(play)s is illegal: %(roll)s does not land where it hits", play=play, roll=roll
        )
    needed = max(map(len, legal.values()))
    played = reachable(board, roll.dice).get(mover)
    if played == needed == 1:
        return Message(
            "%(play)s is illegal: only one die can be played, so it must be the %(die)s",
            play=play,
            die=roll.high,
        )
    if played is not None and roll.is_double:
        return Message(
            "%(play)s is incomplete: %(needed)s of the %(die)ss can be played, and must be",
            play=play,
            needed=needed,
            die=roll.high,
        )
    if played is not None:
        return Message("%(play)s is incomplete: both dice can be played, and must be", play=play)
    if mover in reachable((board[0], NOBODY), roll.dice):
        return Message("%(play)s is blocked: the opponent holds a point on the way", play=play)
    for start, end, _ in written:
        if end == OFF and start not in roll.dice and start < min(rearmost(mover), roll.high):
            return Message(
                "%(play)s is illegal: a larger die bears off only from the highest point", play=play
            )
    return Message("%(play)s does not fit the roll %(roll)s", play=play, roll=roll)
