"""The compiled part of self-play: one game, and what the network should have said along it."""

import math

import numpy as np

from gammonry.engine.kernels.bits import copy_board
from gammonry.engine.kernels.cube import after_take, apply_formula, hand_back
from gammonry.engine.kernels.evaluate import finish_judging, has_contact, is_over, judge
from gammonry.engine.kernels.features import describe
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import generate
from gammonry.engine.kernels.races import race_chances
from gammonry.engine.kernels.tree import average, expand, judge_board
from gammonry.engine.layout import (
    BOARD,
    CHANCES,
    CUBE_INPUTS,
    CUBE_TERMS,
    FEATURES,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    NO_CUBE,
    RACE_FEATURES,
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
TAUGHT_STATES = 3  # the cube as it stands, and on either side after a double
_CLOSE = 0.08  # of equity: a play that is further behind is seldom mistaken for the best
_NEAR_A_DOUBLE = 0.15  # between doubling and waiting

TURN = np.dtype(
    [
        # Drawn by the caller.
        ("roll", "i8"),
        ("looks_at_all", "?"),  # judge every play, unpruned, and choose in the mover's style
        ("noise", "f8"),
        ("draw", "f8"),
        ("gammon_values", "f8", 2),  # won and lost, at which the pruner is to rank the plays
        # Filled in by the game.
        ("board", "i1", BOARD),
        ("bare", "f8", VALUE),  # with no look-ahead
        ("target", "f8", VALUE),
        ("choice_size", "i8"),
        ("choice_boards", "i1", (CHOICE, BOARD)),
        ("choice_equities", "f4", CHOICE),
        # Where the best other play of the last roll would have led, if it was a close one.
        ("has_rival", "?"),
        ("rival_board", "i1", BOARD),
        ("rival_features", "u1", FEATURES),
        ("rival_gaps", "f8", CHANCES),  # its target less this turn's
        # Filled in afterwards. The cube's figures are in units of each state's stake.
        ("has_contact", "?"),
        ("is_near_double", "?"),
        ("features", "u1", FEATURES),
        ("race_features", "f4", RACE_FEATURES),
        ("cube_inputs", "f4", (TAUGHT_STATES, CUBE_INPUTS)),
        ("cube_terms", "f4", (TAUGHT_STATES, CUBE_TERMS)),
        ("cube_target", "f4", TAUGHT_STATES),  # what the formula leaves to be corrected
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
    best, won, lost = 0, turn.gammon_values[0], turn.gammon_values[1]
    for play in range(plays):
        if _equity(work.chances[play], won, lost) > _equity(work.chances[best], won, lost):
            best = play
    turn.choice_size = min(plays, CHOICE)
    for index in range(turn.choice_size):
        play = (best + index * plays // turn.choice_size) % plays
        copy_board(turn.choice_boards[index], work.boards[play])
        turn.choice_equities[index] = _equity(work.chances[play], won, lost)


@kernel
def _draw_play(work: Record, plays: int, turn: Record, won: float, lost: float) -> int:
    """A play drawn with odds that fall by a factor of e for each `noise` of equity lost."""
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


@kernel
def _note_rival(work: Record, plays: int, played: int, turn: Record) -> None:
    """Keep the best play but the one played in `turn`, which is the turn that follows."""
    best, least = -1, _equity(work.chances[played], 1, 1) - _CLOSE
    for play in range(plays):
        if play != played and _equity(work.chances[play], 1, 1) > least:
            best, least = play, _equity(work.chances[play], 1, 1)
    if best >= 0 and has_contact(work.boards[best]) and has_contact(work.boards[played]):
        turn.has_rival = True
        copy_board(turn.rival_board[:], work.boards[best])


@kernel
def _judge_rival(
    network: Record, table: Record, stakes: Record, work: Record, side: int, turn: Record
) -> None:
    rival, mean = turn.rival_board[:], work.mean[:]
    expand(network, table, stakes, work, rival, side, NO_CUBE, work.turn, 0, ROLL_COUNT)
    average(work.turn.values[:], mean)
    describe(work, rival, turn.rival_features[:])
    for index in range(CHANCES):
        turn.rival_gaps[index] = mean[index] - turn.target[index]


@entry
def play_game(
    networks: Array,
    tables: Array,
    all_stakes: Array,
    works: Array,
    turns: Array,
    gammon_values: Array,
    stops_at_race: bool,
) -> int:
    """Play from the first turn's board, and return the turns taken. The last is never played.

    Each turn's target is its mean over all the rolls. The cube is never turned, as a target holds
    every state of it. `gammon_values` says how much each side plays for a gammon.
    """
    network, table, stakes, work = networks[0], tables[0], all_stakes[0], works[0]
    frame, turns[0].has_rival = work.frames[0], False
    for number in range(len(turns) - 1):
        turn, after, side = turns[number], turns[number + 1].board[:], number % 2
        judge_board(network, table, stakes, work, turn.board[:], side, turn.bare[:])
        expand(network, table, stakes, work, turn.board[:], side, NO_CUBE, frame, 0, ROLL_COUNT)
        average(frame.values[:], turn.target[:])
        copy_board(after, frame.boards[turn.roll])
        turn.choice_size, turns[number + 1].has_rival = 0, False
        if turn.looks_at_all:
            plays = generate(work, ROLLS[turn.roll, 0], ROLLS[turn.roll, 1])
            for play in range(plays):
                judge(network, table, work, play, play, True)
            finish_judging(network, work)
            _note_choice(work, plays, turn)
            won, lost = gammon_values[side], gammon_values[1 - side]
            played = _draw_play(work, plays, turn, won, lost)
            copy_board(after, work.boards[played])
            _note_rival(work, plays, played, turns[number + 1])
        if turn.has_rival:
            _judge_rival(network, table, stakes, work, side, turn)
        if is_over(after) or (stops_at_race and not has_contact(after)):
            return number + 1
    return len(turns) - 1


@inline
def _nest(chances: Array) -> None:
    chances[WIN] = min(max(chances[WIN], 0.0), 1.0)
    for gammon, whole in ((WIN_GAMMON, chances[WIN]), (LOSE_GAMMON, 1 - chances[WIN])):
        chances[gammon] = min(max(chances[gammon], 0.0), whole)
        chances[gammon + 1] = min(max(chances[gammon + 1], 0.0), chances[gammon])


@kernel
def _note_inputs(table: Record, stakes: Record, work: Record, side: int, turn: Record) -> None:
    board, chances, formula = turn.board[:], work.chances[0], work.value[:]
    turn.has_contact = has_contact(board)
    describe(work, board, turn.features[:])
    doubled = min(turn.bare[CHANCES + after_take(0, side)], stakes.wins[side, 0, 0])
    is_near = abs(doubled - turn.bare[CHANCES]) < _NEAR_A_DOUBLE
    turn.is_near_double = is_near and stakes.may_double[side, 0] != 0
    if not turn.has_contact:
        race_chances(table, work, board, chances)
        for index in range(RACE_FEATURES):
            half, within = divmod(index, RACE_FEATURES // 2)
            turn.race_features[index] = work.race_features[half, within]
    # From the target's own chances, so that the cube network is not asked to mend the main one.
    for index in range(CHANCES):
        chances[index] = turn.target[index]
    _nest(chances)
    apply_formula(table, stakes, work, side, board, chances, formula)
    for state in range(TAUGHT_STATES):
        level = (state + 1) // 2
        unit = (stakes.wins[0, level, 0] + stakes.wins[1, level, 0]) / 2
        for index in range(CUBE_INPUTS):
            turn.cube_inputs[state, index] = work.cube_inputs[index, state]
        for term in range(CUBE_TERMS):
            turn.cube_terms[state, term] = work.cube_terms[term, state] / unit
        left = turn.target[CHANCES + state] - formula[CHANCES + state]
        turn.cube_target[state] = left / unit if work.cube_terms[1, state] else 0


@entry
def finish_targets(
    tables: Array, all_stakes: Array, works: Array, turns: Array, trace: float
) -> None:
    """Correct each turn's target by the turns that follow, and note what the networks will read.

    The next turn's target shows by how much the play was misjudged. A share `trace` of this is
    passed back, which looks further ahead at no cost and adds none of the dice's luck.
    """
    stakes, work = all_stakes[0], works[0]
    later, bare = work.mean[:], work.value[:]
    for number in range(len(turns) - 1, -1, -1):
        turn, side = turns[number], number % 2
        if number + 1 < len(turns):
            for index in range(VALUE):
                later[index] = turns[number + 1].target[index]
                bare[index] = turns[number + 1].bare[index]
            hand_back(stakes, 1 - side, later)
            hand_back(stakes, 1 - side, bare)
            for index in range(VALUE):
                turn.target[index] += trace * (later[index] - bare[index])
        _note_inputs(tables[0], stakes, work, side, turn)
