"""How the kernels' data lies in memory.

Each block is one NumPy record: a kernel receives it as a single pointer, and knows every size
and offset when it is compiled.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any  # its fields are listed below; the type checker cannot follow them

# A board is 64 counts: the side on roll, then the waiting side, each in its own numbering.
BOARD = 64
WAITING = 32
OFF = 0
BAR = 25
CHECKERS = 15

# The network's sparse inputs are the first to fourth checker on a point, and each one beyond.
# The nth checker on a board's slot is row (n - 1) * BOARD + slot.
STACK = 5
ROWS = STACK * BOARD
FEATURES = 32
FIRST = 352
SECOND = 192
THIRD = 64
PRUNER = 128
FIRST_SHIFT = 4  # bits of the first layer's sums that lie below one step of its activations
ACTIVE = 127  # the largest activation: two products of it cannot overflow 16 bits
LANES = 4  # positions that share each load of a weight
TILE = 16  # neurons whose weights lie together

# A value is the five chances, then a cubeful equity for each state of the cube.
WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
CHANCES = 5
# State 0 is the cube as it stands. After n doubles, state 2n - 1 + side is owned by that side.
DOUBLES = 3
STATES = 1 + 2 * DOUBLES
VALUE = CHANCES + STATES
TAKEN = 2  # the state once side 0 has doubled and side 1 has taken
LEVELS = 10  # enough doubles to decide the longest match, and two more
CENTRED = -1

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
WAYS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1.0, 2.0)  # of the 36 that two dice can fall
ROLL_COUNT = len(ROLLS)
ROLL_OF_THROW = np.repeat(np.arange(ROLL_COUNT), WAYS.astype(int))

MAX_PLY = 7
MAX_PLAYS = 3060  # four steps shared among fifteen checkers
MAX_CHANGES = 8  # four steps and four hits

MEMORIES = 1 << 14  # positions in a thread's cache

HOME_POSITIONS = 54264
ENDING_CHECKERS = 6
ENDING_POSITIONS = 924  # the first home boards are those with no more checkers than that
CUBELESS, CUBE_MINE, CUBE_CENTRED, CUBE_THEIRS = range(4)
MAX_ROLLS = 32  # ninety pips at three a roll, and to spare


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


NETWORK = _record(
    first=("i2", (ROWS, FIRST)),
    first_bias=("i2", FIRST),
    second=("i1", (SECOND // TILE, (FIRST + FEATURES) // 4, TILE, 4)),
    second_scale=("f4", SECOND),
    second_bias=("f4", SECOND),
    third=("i1", (THIRD // TILE, SECOND // 4, TILE, 4)),
    third_scale=("f4", THIRD),
    third_bias=("f4", THIRD),
    pruner=("i2", (ROWS, PRUNER)),
    pruner_bias=("i2", PRUNER),
    pruner_output=("i2", PRUNER),
    output=("f4", (THIRD, 8)),
    output_bias=("f4", 8),
    pruner_margin="i4",  # how far below the pruner's favourite a play may score
)

# For each home board, the chance of needing exactly n rolls to finish, and to bear one off.
BEAROFF = _record(
    finish=("f4", (HOME_POSITIONS, MAX_ROLLS)),
    start=("f4", (HOME_POSITIONS, MAX_ROLLS)),
    # For each pair of small boards, the exact money equities of rolling now, by the cube's place.
    endings=("f4", (ENDING_POSITIONS, ENDING_POSITIONS, 4)),
)

# What the game is played for. Side 0 is the one whose decision is being searched.
STAKES = _record(
    wins=("f8", (2, LEVELS, 3)),  # by side and doubles: a single, a gammon, a backgammon
    may_double=("u1", (2, STATES)),
    dead=("u1", LEVELS),
    riskless=("u1", LEVELS),  # the trailer has nothing to lose by doubling
    redoubled=("u1", (2, LEVELS)),  # the taker of this side's double sends it straight back
    last_live="i8",  # the level from which one more double decides the match
    owner="i8",
    money="?",
    jacoby="?",
)

_STEP = _record(start="i8", end="i8", untried="i8", own="i8", blots="i8", changes="i8")

_FRAME = _record(
    boards=("i1", (ROLL_COUNT, BOARD)),  # after each roll's best play
    values=("f8", (ROLL_COUNT, VALUE)),  # of those plays, to their mover
    ends=("i8", ROLL_COUNT),  # of each roll's shortlist among the scratch boards
    roll="i8",
)

_MEMORY = _record(key="i8", chances=("f8", CHANCES))

# One thread's scratch space. It remembers answers, so it serves one network only.
WORK = _record(
    first=("i2", FIRST),
    pruner=("i2", PRUNER),
    inputs=("u1", (LANES, FIRST + FEATURES)),
    hidden=("u1", (LANES, SECOND)),
    second_sums=("i4", (LANES, SECOND)),
    third_sums=("i4", (LANES, THIRD)),
    base=("i1", BOARD),  # the board before the play, with the turn already passed
    trial=("i1", BOARD),
    boards=("i1", (MAX_PLAYS, BOARD)),
    # A play is a list of changes, each the row that a checker leaves and the row that it joins.
    changes=("u2", (MAX_PLAYS, 2 * MAX_CHANGES)),
    path=("u2", 2 * MAX_CHANGES),
    third=("f4", THIRD),
    logits=("f4", 8),
    rolls=("i4", 8),
    change_counts=("u1", MAX_PLAYS),
    keys=("i8", MAX_PLAYS),
    blots_left=("i8", MAX_PLAYS),
    bar_and_blots="i8",
    steps=(_STEP, 4),
    scores=("i4", MAX_PLAYS),
    shortlist=("i8", MAX_PLAYS),
    chances=("f8", (MAX_PLAYS, CHANCES)),
    queue=("i8", LANES),
    queued_keys=("i8", LANES),
    queued="i8",
    key="i8",  # of the base
    cash_points=("f8", (2, LEVELS)),
    outcomes=("f8", (2, LEVELS)),
    value=("f8", VALUE),
    frames=(_FRAME, MAX_PLY),
    # A rollout's game, what its next roll may bring, and the plays that are then searched.
    game=("i1", BOARD),
    turn=_FRAME,
    mean=("f8", VALUE),
    rivals=_FRAME,
    memories=(_MEMORY, MEMORIES),
)


def allocate(layout: np.dtype[np.void]) -> Array:
    """Return an array of one zeroed record that starts on a cache line."""
    spare = np.zeros(layout.itemsize + 64, np.uint8)
    start = -spare.ctypes.data % 64
    return spare[start : start + layout.itemsize].view(layout)


def restored(layout: np.dtype[np.void], content: bytes | memoryview) -> Array:
    """A record from its bytes, which is how it travels to another process."""
    record = allocate(layout)
    record.view(np.uint8)[:] = np.frombuffer(content, np.uint8)
    return record
