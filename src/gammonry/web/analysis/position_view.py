"""A single position as the board takes it, and a choice made there. See `panel/types.d.ts`."""

from typing import Literal

from gammonry.analysis import Choice
from gammonry.formats import gnubg_id, xgid
from gammonry.rules import (
    BAR,
    BLACK,
    COLOURS,
    OFF,
    WHITE,
    MatchState,
    Play,
    Position,
    Score,
    Situation,
    Terms,
)
from gammonry.rules.steps import Side
from gammonry.web.core.view import View, graph_json
from gammonry.web.matches.view import Json


def state_of(situation: Situation) -> MatchState:
    """The game that an ID describes. Its bottom player is White."""
    score, turn = situation.score, WHITE if situation.bottom_on_roll else BLACK
    return MatchState(
        Terms.of(situation),
        (situation.points[turn], situation.points[1 - turn]),
        game=1,
        crawford=isinstance(score, Score) and score.crawford,
        turn=turn,
        position=situation.position,
        cube=situation.cube,
        roll=situation.roll,
        doubled=situation.doubled,
    )


def deciders_view(state: MatchState) -> View:
    return View(1 - state.turn if state.doubled else state.turn)


def position_json(situation: Situation) -> Json:
    """A `Posed`: the position seen by the side that must decide."""
    state = state_of(situation)
    return {
        "id": xgid(situation),
        "gnubg_id": gnubg_id(situation),
        "decision": decision_of(situation),
        "scene": scene_json(state, deciders_view(state), state.roll.dice[:2] if state.roll else ()),
        "description": description(state),
    }


def decision_of(situation: Situation) -> Literal["play", "double", "take"] | None:
    if situation.position.is_over:
        return None
    if situation.roll:
        return "play" if situation.position.plays(situation.roll) else None
    if situation.doubled:
        return "take"
    return "double" if situation.may_double else None


def reached_by(situation: Situation, played: Choice | None) -> list[Position]:
    """For the engine's `including`: where the choice leads, if it is a play."""
    if isinstance(played, Play) and situation.roll:
        return [situation.position.after(played, situation.roll)]
    return []


def scene_json(state: MatchState, view: View, dice: tuple[int, ...]) -> Json:
    """The board's `Scene`, with the dice from left to right."""
    by, colours = view.side(state.turn), view.colours()
    scene: Json = {"table": view.table(state), "colours": colours, "mover": "near"}
    if not state.terms.cube:
        scene["cubeless"] = True
    if state.position.is_over:
        return scene
    if state.roll:
        faces = [{"value": die, "colour": colours[by]} for die in dice]
        scene["thrown"] = {"by": by, "faces": faces}
        graph = graph_json(state.position, state.roll)
        scene["prompt"] = {"for": "play", "dice": dice, "graph": graph}
    elif state.doubled:
        scene["offer"] = 2 * state.cube.value
        scene["prompt"] = {"for": "take", "mayBeaver": state.may_beaver}
    else:
        scene["prompt"] = {"for": "roll", "mayDouble": state.may_double}
    return scene


def description(state: MatchState, play: Play | None = None) -> str:
    """The board in words, for those who cannot see it."""
    position, mover = state.position, COLOURS[state.turn]
    sentences = [
        "A backgammon board, in which each side counts the points from its own home",
        f"{mover} has {_checkers_text(position.mover)}",
        f"{COLOURS[1 - state.turn]} has {_checkers_text(position.opponent)}",
    ]
    if state.roll:
        played = f" and plays {play}" if play else ""
        sentences.append(f"{mover} rolls {state.roll.high}-{state.roll.low}{played}")
    if state.doubled:
        sentences.append(f"{mover} doubles to {2 * state.cube.value}")
    return ". ".join(sentences) + "."


def _checkers_text(side: Side) -> str:
    places = {BAR: "on the bar", OFF: "borne off"}
    return ", ".join(
        f"{side[point]} {places.get(point, f'on point {point}')}"
        for point in range(BAR, OFF - 1, -1)
        if side[point]
    )
