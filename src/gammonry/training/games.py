"""The compiled part of self-play: one game, and what the network should have said along it."""

import math

import numpy as np

from gammonry.engine.kernels.bits import copy_board
from gammonry.engine.kernels.evaluate import (
    finish_judging,
    has_contact,
    is_bearoff,
    is_over,
    judge,
)
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import generate
from gammonry.engine.kernels.tree import average, expand
from gammonry.engine.layout import (
    BOARD,
    CHANCES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    ROLL_COUNT,
    ROLLS,
    VALUE,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Array,
    Record,
)

CHOICE = 12  # plays of one roll that the pruner is taught to rank
MAX_TURNS = 256

TURN = np.dtype(
    [
        # Drawn by the caller.
        ("roll", "i8"),
        ("looks_at_all", "?"),  # judge every play, unpruned, and choose in the mover's style
        ("gammon_values", "f8", 2),  # to the mover: of winning one, and of losing one
        ("noise", "f8"),
        ("draw", "f8"),
        ("stops_at_race", "?"),
        # Filled in by the game.
        ("board", "i1", BOARD),
        ("expected", "f8", VALUE),  # the mean over all rolls of the best play's value
        ("rolled", "f8", CHANCES),  # the same for the roll that came
        ("played_best", "?"),
        ("choice_size", "i8"),
        ("choice_boards", "i1", (CHOICE, BOARD)),
        ("choice_equities", "f4", CHOICE),
    ],
    align=True,
)


@inline
def _equity(theirs: Array, won: float, lost: float) -> float:
    """To the side that has just played, from the opponent's chances."""
    gammons_won = theirs[LOSE_GAMMON] + theirs[LOSE_BACKGAMMON]
    gammons_lost = theirs[WIN_GAMMON] + theirs[WIN_BACKGAMMON]
    return float(1 - 2 * theirs[WIN] + won * gammons_won - lost * gammons_lost)


@kernel
def _note_choice(work: Record, plays: int, turn: Record) -> None:
    """Keep the best play and an even sample of the rest: the pruner must know bad plays too."""
    best = 0
    for play in range(plays):
        if _equity(work.chances[play], 1, 1) > _equity(work.chances[best], 1, 1):
            best = play
    turn.choice_size = min(plays, CHOICE)
    for index in range(turn.choice_size):
        play = (best + index * plays // turn.choice_size) % plays
        copy_board(turn.choice_boards[index], work.boards[play])
        turn.choice_equities[index] = _equity(work.chances[play], 1, 1)


@kernel
def _draw_play(work: Record, plays: int, turn: Record) -> int:
    """A play drawn with odds that fall by a factor of e for each `noise` of equity lost."""
    won, lost = turn.gammon_values[0], turn.gammon_values[1]
    best = -math.inf
    for play in range(plays):
        best = max(best, _equity(work.chances[play], won, lost))
    total = 0.0
    for play in range(plays):
        total += math.exp((_equity(work.chances[play], won, lost) - best) / turn.noise)
    left = total * turn.draw
    for play in range(plays):
        left -= math.exp((_equity(work.chances[play], won, lost) - best) / turn.noise)
        if left < 0:
            return play
    return 0


@entry
def play_game(networks: Array, tables: Array, cubeless: Array, works: Array, turns: Array) -> int:
    """Play from the first turn's board until the result is known. Return the turns taken."""
    network, table, stakes, work = networks[0], tables[0], cubeless[0], works[0]
    frame = work.frames[0]
    for number in range(len(turns) - 1):
        turn, after = turns[number], turns[number + 1].board[:]
        expand(network, table, stakes, work, turn.board[:], 0, 0, frame, 0, ROLL_COUNT)
        average(frame.values[:], turn.expected[:])
        for index in range(CHANCES):
            turn.rolled[index] = frame.values[turn.roll, index]
        copy_board(after, frame.boards[turn.roll])
        turn.played_best = True
        if turn.looks_at_all:
            plays = generate(work, ROLLS[turn.roll, 0], ROLLS[turn.roll, 1])
            for play in range(plays):
                judge(network, table, work, play, play, True)
            finish_judging(network, table, work)
            _note_choice(work, plays, turn)
            chosen = work.boards[_draw_play(work, plays, turn)]
            for slot in range(BOARD):
                turn.played_best &= chosen[slot] == after[slot]
            copy_board(after, chosen)
        if is_over(after) or is_bearoff(after) or (turn.stops_at_race and not has_contact(after)):
            return number + 1
    return len(turns) - 1


@entry
def write_targets(turns: Array, trace: float, targets: Array) -> None:
    """Each turn's target: its exact mean over the rolls, corrected by the turns that follow.

    Where the best play was made, the next turn's target shows by how much that play was
    misjudged. A share `trace` of this is passed back, which looks further ahead at no cost and
    adds none of the dice's luck.
    """
    for number in range(len(turns) - 1, -1, -1):
        turn, target = turns[number], targets[number]
        for index in range(CHANCES):
            target[index] = turn.expected[index]
        if turn.played_best and number + 1 < len(turns):
            later = targets[number + 1]
            target[WIN] += trace * (1 - later[WIN] - turn.rolled[WIN])
            for won, lost in ((WIN_GAMMON, LOSE_GAMMON), (WIN_BACKGAMMON, LOSE_BACKGAMMON)):
                target[won] += trace * (later[lost] - turn.rolled[won])
                target[lost] += trace * (later[won] - turn.rolled[lost])
