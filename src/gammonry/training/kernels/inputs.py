"""Boards as the float model's inputs. In NumPy this would take a fifth of the learning time."""

from gammonry.engine.kernels.features import bucket_of, phase_of
from gammonry.engine.kernels.jit import entry
from gammonry.engine.layout import BAR, STACK, WAITING, Array
from gammonry.engine.weights import TALL_STACK_UNIT


@entry
def write_buckets(boards: Array, buckets: Array) -> None:
    for index in range(len(boards)):
        buckets[index] = bucket_of(boards[index], phase_of(boards[index]))


@entry
def write_inputs(boards: Array, inputs: Array) -> None:
    """`inputs` is indexed by board, nth checker, side and point."""
    for index in range(len(boards)):
        for side in range(2):
            for nth in range(STACK - 1):
                for point in range(BAR + 1):
                    inputs[index, nth, side, point] = boards[index, side * WAITING + point] > nth
            for point in range(BAR + 1):
                beyond = max(boards[index, side * WAITING + point] - (STACK - 1), 0)
                inputs[index, STACK - 1, side, point] = TALL_STACK_UNIT * beyond
