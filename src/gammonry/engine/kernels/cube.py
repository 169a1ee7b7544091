"""From chances to cubeful equities, for every state of the cube at once.

Janowski's model: an equity is a blend of its value with a dead cube and with a fully live one.
Money and match play differ only in the stakes, and in where the live cube's cash points lie.
The cube network then corrects that blend, for this position at this score.
"""

import math

from gammonry.engine.kernels.bits import pips
from gammonry.engine.kernels.endings import ending_equity
from gammonry.engine.kernels.evaluate import has_contact, is_bearoff, is_ending, is_over
from gammonry.engine.kernels.float_layers import cube_layers
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.layout import (
    CHANCES,
    CUBE_CENTRED,
    CUBE_MINE,
    CUBE_THEIRS,
    DOUBLES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OFF,
    STATES,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

_DOUBLES_IN_AN_ENDING = 3  # the table knows no cube limit, so it needs this much room below one
_SWING = 0.05  # of the winning chance in a turn, as 2-ply searches of the engine's games show it
_TINY = 1e-12  # keeps a share of nothing, and a slope over no distance, finite


@inline
def _efficiency(board: Array) -> float:
    if has_contact(board):
        return 0.68
    if is_bearoff(board):
        return 0.6
    return min(max(0.55 + 0.00125 * pips(board, 0, OFF), 0.6), 0.7)


@inline
def _average_wins(
    stakes: Record, work: Record, side: int, gammon: float, backgammon: float
) -> None:
    """What a win is worth to `side` at each level, given the gammons' share of its wins."""
    for level in range(max(stakes.last_live, DOUBLES) + 3):
        single, double = stakes.wins[side, level, 0], stakes.wins[side, level, 1]
        triple = stakes.wins[side, level, 2]
        work.outcomes[side, level] = (
            single + gammon * (double - single) + backgammon * (triple - double)
        )


@inline
def _find_cash_points(stakes: Record, work: Record) -> None:
    for level in range(max(stakes.last_live, DOUBLES), -1, -1):
        for side in range(2):
            cash = stakes.wins[side, level, 0]
            if stakes.money:
                win, loss = work.outcomes[side, level], work.outcomes[1 - side, level]
                point = (loss + cash) / (win + loss + cash / 2)
            elif level >= stakes.last_live:
                played = level + 1 + stakes.redoubled[side, level]
                win, loss = work.outcomes[side, played], work.outcomes[1 - side, played]
                point = (loss + cash) / (win + loss + _TINY)
            else:
                win, recashed = work.outcomes[side, level + 1], stakes.wins[1 - side, level + 1, 0]
                theirs = work.cash_points[1 - side, level + 1]
                point = 1 - theirs * (win - cash) / (win + recashed + _TINY)
            work.cash_points[side, level] = point


@inline
def _between(p: float, left: float, low: float, right: float, high: float) -> float:
    return low + (high - low) * (p - left) / max(right - left, _TINY)


@inline
def _overshoot(distance: float) -> float:
    """How far a turn carries the winning chance across the cash point, on average.

    That is what a trailer with nothing to lose gives up by waiting.
    """
    return (math.sqrt(distance * distance + _SWING * _SWING) - abs(distance)) / 2


@inline
def _capped(figure: float) -> float:
    """Extreme scores must not take the cube network far from what it has seen."""
    return min(max(figure, -2.5), 2.5)


@kernel
def apply_formula(
    table: Record,
    stakes: Record,
    work: Record,
    side: int,
    board: Array,
    chances: Array,
    value: Array,
) -> bool:
    """Write the formula's value to `side`, on roll, and the cube network's inputs and terms.

    Return whether any state of the cube is left for that network to correct.
    """
    for index in range(CHANCES):
        value[index] = chances[index]
    p, other = chances[WIN], 1 - side
    per_win, per_loss = 1 / max(p, _TINY), 1 / max(1 - p, _TINY)
    _average_wins(
        stakes, work, side, chances[WIN_GAMMON] * per_win, chances[WIN_BACKGAMMON] * per_win
    )
    _average_wins(
        stakes, work, other, chances[LOSE_GAMMON] * per_loss, chances[LOSE_BACKGAMMON] * per_loss
    )
    _find_cash_points(stakes, work)
    inputs, terms, is_open = work.cube_inputs, work.cube_terms, False
    efficiency = _efficiency(board)
    is_exact = stakes.money and is_ending(board) and not is_over(board)

    for state in range(STATES):
        level = (state + 1) // 2
        owner = (state + 1) % 2 if state else stakes.owner
        cash, drop = stakes.wins[side, level, 0], -stakes.wins[other, level, 0]
        win, loss = work.outcomes[side, level], -work.outcomes[other, level]
        if stakes.jacoby and state == 0:
            win, loss = cash, drop
        equity = dead = loss + p * (win - loss)
        terms[0, state] = terms[1, state] = 0
        least, most = -math.inf, math.inf
        if is_exact and not stakes.dead[level + _DOUBLES_IN_AN_ENDING]:
            held = CUBE_MINE if owner == side else CUBE_THEIRS if owner == other else CUBE_CENTRED
            equity = cash * ending_equity(table, board, held)
        elif not stakes.dead[level] and 0 < p < 1:
            # The live line runs from a loss to a win, by way of the points where a cube is turned.
            take_point, cash_point = (
                1 - work.cash_points[other, level],
                work.cash_points[side, level],
            )
            unit, middle = (cash - drop) / 2, (cash + drop) / 2
            gammon_won, gammon_lost = win - cash, drop - loss
            if owner == side:
                take_point, drop = 0.0, loss
            elif owner == other:
                cash_point, cash = 1.0, win
            if p < take_point:
                live = _between(p, 0.0, loss, take_point, drop)
            elif p < cash_point:
                live = _between(p, take_point, drop, cash_point, cash)
            else:
                live = _between(p, cash_point, cash, 1.0, win)
            equity += efficiency * (live - equity)
            if stakes.riskless[level]:
                # The trailer doubles at once and wastes nothing, unless truly too good.
                if p < take_point:
                    equity = min(equity, drop)
                else:
                    cost = 0.0
                    if state == 0 and stakes.may_double[side, 0]:
                        slope = (cash - drop) / max(cash_point - take_point, _TINY)
                        cost = slope * _overshoot(p - cash_point)
                    equity = live - cost if p < cash_point else max(equity, cash - cost)
            else:
                # The terms are a change of efficiency, and a shift while the game is in doubt.
                terms[0, state], terms[1, state] = live - dead, unit * p * (1 - p)
                per_unit, is_open = 1 / max(unit, _TINY), True
                inputs[0, state], inputs[1, state] = owner == side, owner == other
                inputs[2, state] = stakes.jacoby and state == 0
                inputs[3, state] = not stakes.money and level >= stakes.last_live
                inputs[4, state], inputs[5, state] = 4 * (p - cash_point), 4 * abs(p - cash_point)
                inputs[6, state], inputs[7, state] = 4 * (p - take_point), 4 * abs(p - take_point)
                inputs[8, state] = _capped(2 * (live - dead) * per_unit)
                inputs[9, state] = _capped((dead - middle) * per_unit)
                inputs[10, state] = _capped(gammon_won * per_unit)
                inputs[11, state] = _capped(gammon_lost * per_unit)
                # The cube can at best win every game for its holder, and never harms them.
                least = dead if owner == side else drop - (1 - p) * gammon_lost
                most = dead if owner == other else cash + p * gammon_won
        value[CHANCES + state] = equity
        work.cube_bounds[0, state], work.cube_bounds[1, state] = least, most
    return is_open


@kernel
def estimate(
    network: Record,
    table: Record,
    stakes: Record,
    work: Record,
    side: int,
    place: int,
    value: Array,
) -> None:
    """Write a judged board's value to `side`, who is on roll there and does not double now."""
    if apply_formula(table, stakes, work, side, work.boards[place], work.chances[place], value):
        cube_layers(
            work.corrections,
            work.cube_inputs,
            work.cube_terms,
            work.outputs[place, CHANCES:],
            network.cube_state,
            network.cube_output,
        )
        for state in range(STATES):
            least, most = work.cube_bounds[0, state], work.cube_bounds[1, state]
            corrected = value[CHANCES + state] + work.corrections[state]
            value[CHANCES + state] = min(max(corrected, least), most)


@inline
def after_take(state: int, doubler: int) -> int:
    """The cube's state once it has been doubled from this one, and taken."""
    return 2 * ((state + 1) // 2) + 2 - doubler


@kernel
def hand_back(stakes: Record, side: int, value: Array) -> None:
    """Let `side`, on roll, double where that is right; then give the value from the other side.

    This is the one place where a value changes hands.
    """
    for state in range(STATES):
        equity = value[CHANCES + state]
        if stakes.may_double[side, state]:
            taken = value[CHANCES + after_take(state, side)]
            equity = max(equity, min(taken, stakes.wins[side, (state + 1) // 2, 0]))
        value[CHANCES + state] = -equity
    value[WIN] = 1 - value[WIN]
    value[WIN_GAMMON], value[LOSE_GAMMON] = value[LOSE_GAMMON], value[WIN_GAMMON]
    value[WIN_BACKGAMMON], value[LOSE_BACKGAMMON] = value[LOSE_BACKGAMMON], value[WIN_BACKGAMMON]
