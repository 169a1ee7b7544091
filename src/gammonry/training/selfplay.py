"""Self-play: seeded games in varied styles, gathered into examples to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gammonry.engine.kernels.features import describe_boards
from gammonry.engine.layout import (
    BOARD,
    CHANCES,
    FEATURES,
    NETWORK,
    ROLL_OF_THROW,
    WORK,
    Array,
    allocate,
    restored,
)
from gammonry.engine.stakes import stakes_for
from gammonry.engine.tables import bearoff_table
from gammonry.rules import Money
from gammonry.training.games import CHOICE, MAX_TURNS, TURN, play_game, write_targets
from gammonry.training.starts import starting_board

POSITION = np.dtype(
    [("board", "i1", BOARD), ("features", "u1", FEATURES), ("target", "f4", CHANCES)]
)
RANKING = np.dtype([("boards", "i1", (CHOICE, BOARD)), ("equities", "f4", CHOICE)])

# What a gammon is worth to each side: money, double match point, and gammon-go against -save.
_STYLES = np.array([(1.0, 1.0), (0.0, 0.0), (2.0, 0.0)])
_STYLE_SHARES = (0.8, 0.08, 0.12)


class Examples(NamedTuple):
    positions: Array  # for the network
    rankings: Array  # for the pruner; a missing play's equity is minus infinity


def self_play(quantised: bytes, positions: int, trace: float, seed: Sequence[int]) -> Examples:
    """Play until there are at least so many positions. Targets are for cubeless money play."""
    random, network = np.random.default_rng(seed), restored(NETWORK, quantised)
    work, table, cubeless = allocate(WORK), bearoff_table(), stakes_for(None, Money())
    games, targets, played = [], [], 0
    while played < positions:
        turns = _plan_game(random)
        turns = turns[: play_game(network, table, cubeless, work, turns)]
        targets.append(np.empty((len(turns), CHANCES)))
        write_targets(turns, trace, targets[-1])
        games.append(turns.view(np.uint8).copy())
        played += len(turns)
    turns = np.concatenate(games).view(TURN)
    return Examples(_positions(turns, np.concatenate(targets)), _rankings(turns))


def _plan_game(random: np.random.Generator) -> Array:
    turns = np.zeros(MAX_TURNS, TURN)
    style = random.choice(len(_STYLES), p=_STYLE_SHARES)
    turns["board"][0] = starting_board(random)
    turns["roll"] = ROLL_OF_THROW[random.integers(36, size=MAX_TURNS)]
    turns["looks_at_all"] = random.random(MAX_TURNS) < (0.6 if style else 0.3)
    turns["gammon_values"][0::2] = _STYLES[style]
    turns["gammon_values"][1::2] = _STYLES[style][::-1]
    # Mostly near misses, which are what the network must tell apart, and now and then a blunder.
    turns["noise"] = np.where(random.random(MAX_TURNS) < 0.15, 0.15, 0.03)
    turns["draw"] = random.random(MAX_TURNS)
    turns["stops_at_race"] = random.random() < 0.4  # races are long, and easier to learn
    return turns


def _positions(turns: Array, targets: Array) -> Array:
    positions = np.empty(len(turns), POSITION)
    features = np.empty((len(turns), FEATURES), np.uint8)
    describe_boards(allocate(WORK), np.ascontiguousarray(turns["board"]), features)
    positions["board"], positions["features"], positions["target"] = (
        turns["board"],
        features,
        targets,
    )
    return positions


def _rankings(turns: Array) -> Array:
    turns = turns[turns["choice_size"] > 1]
    rankings = np.empty(len(turns), RANKING)
    rankings["boards"] = turns["choice_boards"]
    present = np.arange(CHOICE) < turns["choice_size"][:, None]
    rankings["equities"] = np.where(present, turns["choice_equities"], -np.inf)
    return rankings
