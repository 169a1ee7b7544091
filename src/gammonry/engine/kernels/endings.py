"""The two-sided bear-off table: exact money equities with a few checkers a side."""

from gammonry.engine.kernels.bearoff import rank_of, set_up
from gammonry.engine.kernels.jit import entry, inline, kernel
from gammonry.engine.kernels.moves import board_after, generate, start_from
from gammonry.engine.layout import (
    CUBE_CENTRED,
    CUBE_MINE,
    CUBE_THEIRS,
    CUBELESS,
    ENDING_POSITIONS,
    ROLL_COUNT,
    ROLLS,
    WAITING,
    WAYS,
    Array,
    Record,
)

MOST_PLAYS = 126  # four steps shared among six points


@inline
def ending_equity(table: Record, board: Array, cube: int) -> float:
    return float(table.endings[rank_of(board, 0), rank_of(board, WAITING), cube])


@kernel
def _solve(table: Record, results: Array, mine: int, theirs: int) -> None:
    cubeless = owning = centred = not_owning = 0.0
    for roll in range(ROLL_COUNT):
        # The least that the opponent can be left with, by the cube's place as they see it.
        their_cubeless = they_own = they_share = they_lack = 1.0
        for result in results[mine, roll]:
            if result <= 0:
                if result == 0:
                    their_cubeless = they_own = they_share = they_lack = -1.0
                break
            rolling = table.endings[theirs, result]
            doubling = min(2 * rolling[CUBE_THEIRS], 1.0)
            their_cubeless = min(their_cubeless, rolling[CUBELESS])
            they_own = min(they_own, max(rolling[CUBE_MINE], doubling))
            they_share = min(they_share, max(rolling[CUBE_CENTRED], doubling))
            they_lack = min(they_lack, rolling[CUBE_THEIRS])
        cubeless -= WAYS[roll] * their_cubeless
        owning -= WAYS[roll] * they_lack
        centred -= WAYS[roll] * they_share
        not_owning -= WAYS[roll] * they_own
    equities = table.endings[mine, theirs]
    equities[CUBELESS], equities[CUBE_MINE] = cubeless / 36, owning / 36
    equities[CUBE_CENTRED], equities[CUBE_THEIRS] = centred / 36, not_owning / 36


@entry
def fill_endings(tables: Array, works: Array, results: Array) -> None:
    """`results` is scratch space, full of -1, for where each roll can take each board."""
    table, work = tables[0], works[0]
    board, after = work.boards[0], work.boards[1]
    for rank in range(1, ENDING_POSITIONS):
        set_up(board, rank)
        start_from(work, board)
        for roll in range(ROLL_COUNT):
            for play in range(generate(work, ROLLS[roll, 0], ROLLS[roll, 1])):
                board_after(work, play, after)
                results[rank, roll, play] = rank_of(after, WAITING)
    # Every play lowers a rank, so pairs with a smaller sum are solved first.
    for total in range(2, 2 * ENDING_POSITIONS - 1):
        for mine in range(max(1, total - ENDING_POSITIONS + 1), min(total, ENDING_POSITIONS)):
            _solve(table, results, mine, total - mine)
