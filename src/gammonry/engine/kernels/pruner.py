"""The pruner: a small network that guesses which plays of a roll are worth judging."""

from gammonry.engine.kernels.features import describe
from gammonry.engine.kernels.float_layers import pruner_context_layer
from gammonry.engine.kernels.jit import inline, kernel
from gammonry.engine.kernels.layers import pruner_score
from gammonry.engine.layout import FEATURES, PRUNER, Array, Record

_SHORTLIST = 6
_WEIGHT_IN_ALL = 32_000  # so that a score fits 31 bits


@kernel
def aim_pruner(network: Record, work: Record, board: Array, won: float, lost: float) -> int:
    """Weigh the pruner's neurons for plays from `board`, at these values of a gammon.

    Return the margin, in the units of the scores that it will then give.
    """
    describe(work, board, work.features[:])
    for index in range(FEATURES):
        work.context[index] = work.features[index]
    work.context[FEATURES], work.context[FEATURES + 1] = won - 1, lost - 1
    weights = work.pruner_weights
    pruner_context_layer(weights, work.context, network.pruner_context, network.pruner_output)
    total = 1e-30
    for neuron in range(PRUNER):
        total += abs(weights[neuron])
    per_nat = _WEIGHT_IN_ALL / total
    for neuron in range(PRUNER):
        work.pruner_output[neuron] = per_nat * weights[neuron] + (weights[neuron] > 0) - 0.5
    return int(min(network.pruner_margin * per_nat, 2.0**32))


@inline
def shortlist(network: Record, work: Record, plays: int, margin: int) -> int:
    """Put the likeliest plays in `work.shortlist`, and return how many."""
    best = -(1 << 31)
    for play in range(plays):
        work.scores[play] = pruner_score(
            work.pruner_output,
            work.pruner,
            network.pruner,
            work.changes[play],
            work.change_counts[play],
        )
        best = max(best, work.scores[play])
    least = best - margin
    kept = 0
    for play in range(plays):
        work.shortlist[kept] = play
        kept += work.scores[play] >= least
    if kept <= _SHORTLIST:
        return kept
    for rank in range(_SHORTLIST):
        top = rank
        for other in range(rank + 1, kept):
            if work.scores[work.shortlist[other]] > work.scores[work.shortlist[top]]:
                top = other
        work.shortlist[rank], work.shortlist[top] = work.shortlist[top], work.shortlist[rank]
    return _SHORTLIST
