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
FIRST = 480
SECOND = 192
THIRD = 192
FOURTH = 96
PHASES = 2  # early and late in a game, each with its own first layer
PHASE_BUCKETS = 6  # kinds of position in a phase, each with its own later layers
BUCKETS = PHASES * PHASE_BUCKETS
PRUNER = 128
# What the pruner weighs its neurons by: the features before the play, and each side's gammon value.
CONTEXT = FEATURES + 2
FIRST_SHIFT = 4  # bits of the first layer's sums that lie below one step of its activations
FEATURE_SHIFT = 1  # features need large weights, so their products are shifted up by so many bits
ACTIVE = 127  # the largest activation: two products of it cannot overflow 16 bits
LANES = 4  # positions that share each load of a weight
TILE = 16  # neurons whose weights lie together

# The cube network corrects the cube formula. Its neurons read the board, through the last layer
# or a race's features, and each state of the cube, through what the formula worked out for it.
CUBE_NEURONS = 11
CUBE_INPUTS = 12
CUBE_TERMS = 2
CUBE_LANES = 8  # states of the cube, and one to fill the vector
RACE_FEATURES = 8

# The race network reads one side's checkers, and gives the rolls that they need.
RACE_FIRST = 128
RACE_SECOND = 64
SPARES = 48  # its outputs for a goal, by the dice that so many plain rolls have to spare
FEWEST_SPARE = -16  # doubles make up for what is lacking

# A value is the five chances, then a cubeful equity for each state of the cube.
WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
CHANCES = 5
OUTPUTS = CHANCES + CUBE_NEURONS
# State 0 is the cube as it stands. After n doubles, state 2n - 1 + side is owned by that side.
DOUBLES = 3
STATES = 1 + 2 * DOUBLES
VALUE = CHANCES + STATES
TAKEN = 2  # the state once side 0 has doubled and side 1 has taken
LEVELS = 10  # enough doubles to decide the longest match, and two more
CENTRED = -1
NO_CUBE = -1  # in place of a state: plays are chosen for cubeless money

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
WAYS = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1.0, 2.0)  # of the 36 that two dice can fall
ROLL_COUNT = len(ROLLS)
ROLL_OF_THROW = np.repeat(np.arange(ROLL_COUNT), WAYS.astype(int))

MAX_PLY = 7
MAX_PLAYS = 3060  # four steps shared among fifteen checkers
MAX_CHANGES = 8  # four steps and four hits

MEMORIES = 1 << 14  # positions in a thread's cache
RACE_MEMORIES = 509  # and positions of each side in a race; a prime, which spreads their keys

HOME_POSITIONS = 54264
ENDING_CHECKERS = 6
ENDING_POSITIONS = 924  # the first home boards are those with no more checkers than that
CUBELESS, CUBE_MINE, CUBE_CENTRED, CUBE_THEIRS = range(4)
MAX_ROLLS = 32  # the last stands for any more: a side that needs so many has lost the race
FINISH, START = range(2)  # a race's goals: every checker off, and the first one off


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_BUCKET = _record(
    second=("i1", (SECOND // TILE, (FIRST + FEATURES) // 4, TILE, 4)),
    second_scale=("f4", SECOND),
    second_bias=("f4", SECOND),
    third=("i1", (THIRD // TILE, SECOND // 4, TILE, 4)),
    third_scale=("f4", THIRD),
    third_bias=("f4", THIRD),
    fourth=("i1", (FOURTH // TILE, THIRD // 4, TILE, 4)),
    fourth_scale=("f4", FOURTH),
    fourth_bias=("f4", FOURTH),
    output=("f4", (FOURTH, OUTPUTS)),
    output_bias=("f4", OUTPUTS),
)

NETWORK = _record(
    first=("i2", (PHASES, ROWS, FIRST)),
    first_bias=("i2", (PHASES, FIRST)),
    buckets=(_BUCKET, BUCKETS),
    pruner=("i2", (ROWS, PRUNER)),
    pruner_bias=("i2", PRUNER),
    pruner_output=("f4", PRUNER),
    pruner_context=("f4", (CONTEXT, PRUNER)),
    cube_race=("f4", (RACE_FEATURES, OUTPUTS)),
    cube_race_bias=("f4", OUTPUTS),
    cube_state=("f4", (CUBE_NEURONS, CUBE_INPUTS)),
    cube_output=("f4", (CUBE_TERMS, CUBE_NEURONS + 1)),  # the last is the bias
    pruner_margin="f8",  # how far below the pruner's favourite a play may score
)

RACE = _record(
    first=("f4", (BAR + 1, CHECKERS + 1, RACE_FIRST)),  # for each point, and each stack on it
    first_bias=("f4", RACE_FIRST),
    second=("f4", (RACE_FIRST, RACE_SECOND)),
    second_bias=("f4", RACE_SECOND),
    output=("f4", (RACE_SECOND, 2 * SPARES)),
    output_bias=("f4", 2 * SPARES),
)

# All that is known of positions with no contact.
BEAROFF = _record(
    race=RACE,
    # For each home board, the chance of needing exactly n rolls to finish, and to bear one off.
    rolls=("f4", (HOME_POSITIONS, 2, MAX_ROLLS)),
    # For each pair of small boards, the exact money equities of rolling now, by the cube's place.
    endings=("f4", (ENDING_POSITIONS, ENDING_POSITIONS, 4)),
)

# What the game is played for. Side 0 is the one whose decision is being searched.
STAKES = _record(
    wins=("f8", (2, LEVELS, 3)),  # by side and doubles: a single, a gammon, a backgammon
    gammon_values=("f8", (2, LEVELS)),  # what a gammon adds to a win, which is 1 for money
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

_MEMORY = _record(key="i8", outputs=("f4", OUTPUTS))
_RACE_MEMORY = _record(key="i8", rolls=("f4", (2, MAX_ROLLS)))

# One thread's scratch space. It remembers answers, so it serves one network only.
WORK = _record(
    first=("i2", FIRST),
    pruner=("i2", PRUNER),
    pruner_output=("i2", PRUNER),
    pruner_weights=("f4", PRUNER),
    inputs=("u1", (BUCKETS, LANES, FIRST + FEATURES)),
    second=("u1", (LANES, SECOND)),
    third=("u1", (LANES, THIRD)),
    fourth=("f4", (LANES, FOURTH)),
    sums=("i4", LANES * max(SECOND, THIRD, FOURTH)),
    base=("i1", BOARD),  # the board before the play, with the turn already passed
    trial=("i1", BOARD),
    boards=("i1", (MAX_PLAYS, BOARD)),
    # A play is a list of changes, each the row that a checker leaves and the row that it joins.
    changes=("u2", (MAX_PLAYS, 2 * MAX_CHANGES)),
    path=("u2", 2 * MAX_CHANGES),
    race_first=("f4", RACE_FIRST),
    race_second=("f4", RACE_SECOND),
    race_stacks=("i8", CHECKERS),
    race_within=("f4", (2, SPARES)),
    race_rolls=("f4", (2, 2, MAX_ROLLS)),
    race_features=("f4", (2, RACE_FEATURES // 2)),
    cube_inputs=("f4", (CUBE_INPUTS, CUBE_LANES)),
    cube_terms=("f4", (CUBE_TERMS, CUBE_LANES)),
    cube_bounds=("f8", (2, CUBE_LANES)),
    corrections=("f4", CUBE_LANES),
    outputs=("f4", (MAX_PLAYS, OUTPUTS)),
    rolls=("i4", 8),
    features=("u1", FEATURES),
    context=("f4", CONTEXT),
    change_counts=("u1", MAX_PLAYS),
    keys=("i8", MAX_PLAYS),
    blots_left=("i8", MAX_PLAYS),
    bar_and_blots="i8",
    steps=(_STEP, 4),
    scores=("i4", MAX_PLAYS),
    shortlist=("i8", MAX_PLAYS),
    chances=("f8", (MAX_PLAYS, CHANCES)),
    queue=("i8", (BUCKETS, LANES)),
    queued_keys=("i8", (BUCKETS, LANES)),
    queued=("i8", BUCKETS),
    key="i8",  # of the base
    phase="i8",  # of the base, and of all that is played from it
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
    race_memories=(_RACE_MEMORY, (2, RACE_MEMORIES)),
)


def allocate(layout: np.dtype[np.void], count: int = 1) -> Array:
    """Return an array of zeroed records that starts on a cache line."""
    size = count * layout.itemsize
    spare = np.zeros(size + 64, np.uint8)
    start = -spare.ctypes.data % 64
    return spare[start : start + size].view(layout)


def restored(layout: np.dtype[np.void], content: bytes | memoryview) -> Array:
    """Records from their bytes, which is how they travel to another process."""
    records = allocate(layout, len(content) // layout.itemsize)
    records.view(np.uint8)[:] = np.frombuffer(content, np.uint8)
    return records
