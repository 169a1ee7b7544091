"""The bare network in NumPy, which makes a match's first play while the kernels are compiled."""

import numpy as np

from gammonry.engine.boards import board_of
from gammonry.engine.cache import is_compiled
from gammonry.engine.engine import Engine
from gammonry.engine.layout import (
    ACTIVE,
    BOARD,
    FEATURES,
    PHASE_BUCKETS,
    STACK,
    WORK,
    Array,
    allocate,
)
from gammonry.engine.quantise import input_steps
from gammonry.engine.results import Candidate, Chances, Choices
from gammonry.engine.stakes import worth
from gammonry.engine.weights import (
    FEATURE_UNIT,
    ROUNDED,
    SLOTS,
    TALL_STACK_UNIT,
    Weights,
    grown,
    read_weights,
)
from gammonry.rules import Cube, Money, Position, Roll, Score
from gammonry.rules.match_equity import match_winning_chance


def stand_in_for(engine: Engine) -> "StandIn | None":
    """Return None if the engine has only to load its code, which takes no longer."""
    return None if is_compiled() else StandIn(read_weights(engine._weights))


class StandIn:
    """It knows no cube, no race and no bear-off, so it serves only early in a game."""

    def __init__(self, weights: Weights) -> None:
        self._weights = grown(weights)
        self._caps = {name: ACTIVE * steps for name, steps in input_steps(self._weights).items()}
        # This compiles the features now: later, Numba would be busy with the search.
        self._chances([Position.opening()])

    def plays(self, position: Position, roll: Roll, score: Score | Money) -> Choices:
        """Rank the roll's legal plays by cubeless equity."""
        cube, candidates = Cube(), []
        afters = {play: position.after(play, roll) for play in position.plays(roll)}
        won, lost = (np.diff([worth(s * n, cube, score) for n in (1, 2, 3)]) for s in (1, -1))
        judged = self._chances(list(afters.values()))
        for (play, after), theirs in zip(afters.items(), judged, strict=True):
            chances = Chances(*theirs.tolist()).swapped()
            equity = float(chances.win - chances.lose + won @ chances[1:3] + lost @ chances[3:])
            mwc = match_winning_chance(equity, cube, score)
            candidates.append(Candidate(play, after, equity, chances, 0, mwc))
        return Choices(sorted(candidates, key=lambda candidate: -candidate.equity))

    def _chances(self, positions: list[Position]) -> Array:
        from gammonry.engine.kernels.features import describe_boards  # loads the compiler

        boards = np.array(list(map(board_of, positions)), np.int8).reshape(-1, BOARD)
        features = np.empty((len(boards), FEATURES), np.uint8)
        buckets = np.empty(len(boards), np.uint8)
        describe_boards(allocate(WORK), boards, features, buckets)
        counts = boards[:, SLOTS]
        beyond = TALL_STACK_UNIT * (counts - (STACK - 1)).clip(0)
        inputs = np.hstack([*(counts > nth for nth in range(STACK - 1)), beyond])
        first = self._sums("first", inputs, buckets // PHASE_BUCKETS)
        sums = np.hstack([first, FEATURE_UNIT * features])
        for layer in (*ROUNDED, "output"):
            sums = self._sums(layer, sums.clip(0, self._caps.get(layer)), buckets)
        shares = 1 / (1 + np.exp(-sums))
        lost = np.column_stack([1 - shares[:, 0], shares[:, 3:]]).cumprod(axis=1)
        return np.hstack([shares[:, :3].cumprod(axis=1), lost[:, 1:]])

    def _sums(self, layer: str, inputs: Array, copies: Array) -> Array:
        """Each row of inputs goes through its own copy of the layer."""
        weight, bias = self._weights[f"{layer}.weight"], self._weights[f"{layer}.bias"]
        in_each = inputs @ weight.swapaxes(-1, -2) + bias[..., None, :]
        sums: Array = in_each.reshape(-1, *in_each.shape[-2:])[copies, np.arange(len(inputs))]
        return sums
