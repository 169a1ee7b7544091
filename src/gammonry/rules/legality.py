"""Finds the legal play that written steps mean, or says what is wrong with them."""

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
        readings = " or ".join(str(Play(steps)) for steps, _ in fitting)
        raise AmbiguousPlayError(f"{Play(written)} is ambiguous: write {readings}")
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
        raise IllegalPlayError(f"those steps are not {roll} played one die at a time, in order")
    steps, result = played
    if len(steps) == len(dice):  # no play could use more, so the others need not be listed
        return steps, result
    legal = legal_plays(board, roll) or {board: ()}
    if result not in legal:
        raise IllegalPlayError(_fault(board, roll, steps, result[0], legal))
    if len(steps) < len(legal[result]) and result[0][OFF] < CHECKERS:
        raise IllegalPlayError(f"{Play(steps)} leaves a die of {roll} that can be played")
    return steps, result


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
            raise IllegalPlayError(f"{_name(step)} is not on the board: points run from 1 to 24")
        if end >= start:
            raise IllegalPlayError(f"{_name(step)} does not go forwards: numbers fall towards home")
        if not mover[start]:
            place = "the bar" if start == BAR else f"the {start}-point"
            raise IllegalPlayError(f"{_name(step)} has no checker to move from {place}")
        defenders = 0 if end == OFF else opponent[facing(end)]
        if defenders > 1:
            raise IllegalPlayError(f"{_name(step)} is blocked: the opponent holds that point")
        if hit and not defenders:
            raise IllegalPlayError(f"{_name(step)}* hits nothing: there is no blot there")
        mover[start] -= 1
        mover[end] += 1
    return tuple(mover)


def _fault(
    board: Board,
    roll: Roll,
    written: tuple[Step, ...],
    mover: Side,
    legal: dict[Board, tuple[Step, ...]],
) -> str:
    """Why steps that land on open points are still not a legal play."""
    if CHECKERS in (board[0][OFF], board[1][OFF]):
        return "the game is over"
    if not written:
        return f"{roll} can be played here, so it must be"
    play = Play(written)
    if mover[BAR] and any(step.start != BAR for step in written):
        return f"{play} is illegal: checkers on the bar must enter first"
    if mover[OFF] > board[0][OFF] and rearmost(mover) > HOME:
        return f"{play} is illegal: every checker must be home before bearing off"
    if any(result[0] == mover for result in legal):
        return f"{play} is illegal: {roll} does not land where it hits"
    needed = max(map(len, legal.values()))
    played = reachable(board, roll.dice).get(mover)
    if played == needed == 1:
        return f"{play} is illegal: only one die can be played, so it must be the {roll.high}"
    if played is not None:
        dice = f"{needed} of the {roll.high}s" if roll.is_double else "both dice"
        return f"{play} is incomplete: {dice} can be played, and must be"
    if mover in reachable((board[0], NOBODY), roll.dice):
        return f"{play} is blocked: the opponent holds a point on the way"
    for start, end, _ in written:
        if end == OFF and start not in roll.dice and start < min(rearmost(mover), roll.high):
            return f"{play} is illegal: a larger die bears off only from the highest point"
    return f"{play} does not fit the roll {roll}"
