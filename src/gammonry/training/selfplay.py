"""Self-play: seeded games in varied styles, gathered into examples to learn from."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from gammonry.engine.layout import (
    BOARD,
    CHANCES,
    CONTEXT,
    CUBE_INPUTS,
    CUBE_TERMS,
    FEATURES,
    NETWORK,
    RACE_FEATURES,
    ROLL_OF_THROW,
    WORK,
    Array,
    allocate,
    restored,
)
from gammonry.engine.stakes import MOST_FOR_A_GAMMON
from gammonry.engine.tables import bearoff_table
from gammonry.engine.weights import FEATURE_UNIT
from gammonry.training.blind_spots import USUAL, BlindSpots, Finding
from gammonry.training.kernels.games import CHOICE, TAUGHT_STATES, TURN, finish_targets, play_game
from gammonry.training.scores import random_stakes
from gammonry.training.starts import starting_board

_CUBE = [
    ("cube_inputs", "f4", (TAUGHT_STATES, CUBE_INPUTS)),
    ("cube_terms", "f4", (TAUGHT_STATES, CUBE_TERMS)),
    ("cube_target", "f4", TAUGHT_STATES),
]
POSITION = np.dtype(
    [("board", "i1", BOARD), ("features", "u1", FEATURES), ("target", "f4", CHANCES), *_CUBE]
)
PAIR = np.dtype(
    [("board", "i1", (2, BOARD)), ("features", "u1", (2, FEATURES)), ("target", "f4", (2, CHANCES))]
)
RACE_POSITION = np.dtype([("race_features", "f4", RACE_FEATURES), *_CUBE])
RANKING = np.dtype(
    [("boards", "i1", (CHOICE, BOARD)), ("equities", "f4", CHOICE), ("context", "f4", CONTEXT)]
)
EQUITY = np.array([2.0, 1, 1, -1, -1])  # from the five chances to the cubeless equity, plus one

# What a gammon is worth to each side: money, double match point, and gammon-go against -save.
_STYLES = np.array([(1.0, 1.0), (0.0, 0.0), (2.0, 0.0), (0.0, 2.0)])
_STYLE_SHARES = (0.8, 0.08, 0.06, 0.06)
_RANKED_SHARES = (0.15, 0.5, 0.35)  # of the rankings: with no gammons, for money, and at any values
_USUAL_TURNS, _ODD_TURNS = 200, 60  # odd games are cut short, so that more of them begin
_RACES_PLAYED_OUT = 0.12  # they teach only the cube network and the pruner
_LOOKED_AT = 0.7  # of the turns: all their plays are judged, which finds a pair and a ranking
_CANDIDATES = 4  # half of the odd starts are the one of so many that the network knows least


class Examples(NamedTuple):
    positions: Array  # with contact, for the network
    doubles: Array  # those of them that are near a double
    pairs: Array  # what two plays of one roll lead to
    races: Array  # for the cube network
    rankings: Array  # for the pruner; a missing play's equity is minus infinity
    findings: list[Finding]
    cpu_seconds: float


def self_play(
    quantised: bytes, positions: int, trace: float, spots: BlindSpots, seed: Sequence[int]
) -> Examples:
    """Play until so many positions have targets. The chances are for cubeless money play."""
    started, random = time.thread_time(), Random(repr(seed))
    network, table, work = restored(NETWORK, quantised), bearoff_table(), allocate(WORK)
    turns = _drawn_turns(np.random.default_rng(seed), positions + _USUAL_TURNS)
    findings, played, rivals = [], 0, 0
    while played + rivals < positions:
        (kind, worst), stakes = spots.choose(random), random_stakes(random)
        is_usual = kind == USUAL and worst is None
        game = turns[played : played + (_USUAL_TURNS if is_usual else _ODD_TURNS)]
        tables = network, table, stakes, work
        if worst:
            game["board"][0] = np.frombuffer(worst, np.int8)
        else:
            count = 1 if is_usual else random.choice((1, _CANDIDATES))
            boards = [starting_board(kind, random, spots.reaches[kind]) for _ in range(count)]
            game["board"][0] = _least_known(tables, boards)
        style = _STYLES[random.choices(range(len(_STYLES)), _STYLE_SHARES)[0]]
        stops_at_race = kind != "race" and random.random() > _RACES_PLAYED_OUT
        game = game[: play_game(*tables, game, style, stops_at_race)]
        rivals += int(game["has_rival"].sum())
        finish_targets(table, stakes, work, game, trace)
        errors = _errors(game)
        board = game["board"][errors.argmax()].tobytes()
        findings.append(Finding(kind, len(game), float(errors.sum()), float(errors.max()), board))
        played += len(game)
    turns = turns[:played]
    return Examples(
        _gathered(turns, turns["has_contact"], POSITION),
        _gathered(turns, turns["has_contact"] & turns["is_near_double"], POSITION),
        _pairs(turns[turns["has_rival"]]),
        _gathered(turns, ~turns["has_contact"], RACE_POSITION),
        _rankings(turns),
        findings,
        time.thread_time() - started,
    )


def _drawn_turns(random: np.random.Generator, count: int) -> Array:
    turns = np.zeros(count, TURN)
    turns["roll"] = ROLL_OF_THROW[random.integers(36, size=count)]
    turns["looks_at_all"] = random.random(count) < _LOOKED_AT
    # Mostly near misses, which are what the network must tell apart, and now and then a blunder.
    turns["noise"] = np.where(random.random(count) < 0.15, 0.15, 0.03)
    turns["draw"] = random.random(count)
    any_values = MOST_FOR_A_GAMMON * random.random((count, 2))
    kinds = random.choice(3, (count, 1), p=_RANKED_SHARES)
    turns["gammon_values"] = np.where(kinds < 2, kinds, any_values)
    return turns


def _errors(turns: Array) -> Array:
    errors: Array = np.abs((turns["target"] - turns["bare"])[:, :CHANCES] @ EQUITY)
    return errors


def _least_known(tables: tuple[Array, Array, Array, Array], boards: list[Array]) -> Array:
    """The board on which the bare network is furthest from its own look at every roll."""

    def error(board: Array) -> float:
        turns = np.zeros(2, TURN)
        turns["board"][0] = board
        play_game(*tables, turns, _STYLES[0], False)
        return float(_errors(turns)[0])

    return max(boards, key=error) if len(boards) > 1 else boards[0]


def _gathered(turns: Array, chosen: Array, kind: np.dtype[np.void]) -> Array:
    examples = np.empty(chosen.sum(), kind)
    for name in kind.names or ():
        examples[name] = (turns[name][:, :CHANCES] if name == "target" else turns[name])[chosen]
    return examples


def _pairs(turns: Array) -> Array:
    """A rival has no later turns, so it shares the correction that the play made has from them."""
    pairs, target = np.empty(len(turns), PAIR), turns["target"][:, :CHANCES]
    pairs["board"] = np.stack([turns["board"], turns["rival_board"]], 1)
    pairs["features"] = np.stack([turns["features"], turns["rival_features"]], 1)
    pairs["target"] = np.stack([target, target + turns["rival_gaps"]], 1)
    return pairs


def _rankings(turns: Array) -> Array:
    chosen = turns["choice_size"] > 1
    rankings = np.empty(chosen.sum(), RANKING)
    rankings["boards"] = turns["choice_boards"][chosen]
    present = np.arange(CHOICE) < turns["choice_size"][chosen, None]
    rankings["equities"] = np.where(present, turns["choice_equities"][chosen], -np.inf)
    features, values = FEATURE_UNIT * turns["features"][chosen], turns["gammon_values"][chosen]
    rankings["context"] = np.hstack([features, values - 1])
    return rankings
