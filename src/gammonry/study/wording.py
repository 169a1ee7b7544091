"""A position in words and as a picture, as the side that must decide sees it."""

from gammonry.draw.picture import picture
from gammonry.rules import CubeOwner, Money, Play, Situation


def task(situation: Situation) -> str:
    if roll := situation.roll:
        return f"How do you play {roll.high}-{roll.low}?"
    verb = "double" if situation.cube.owner is CubeOwner.CENTRED else "redouble"
    if situation.doubled:
        return f"You are {verb}d to {2 * situation.cube.value}. Do you take?"
    return f"Do you {verb}?"


def conditions(situation: Situation) -> str:
    score, side = situation.score, -1 if situation.doubled else 1
    if isinstance(score, Money):
        parts = ["Money play", *["Jacoby rule"] * score.jacoby, *["beavers"] * score.beavers]
        parts += [f"capped at {score.cap}"] * score.capped
    else:
        parts = ["You need {}, your opponent {}".format(*score.away[::side])]
        parts += ["Crawford game"] * score.crawford
        parts += ["after Crawford"] * (score.post_crawford and not situation.cubeless)
    parts += ["no cube"] * situation.cubeless
    return " · ".join([*parts, "pips {} to {}".format(*situation.position.pips[::side])])


def board_picture(situation: Situation, play: Play | None = None) -> str:
    return picture(situation, play, mover_at_bottom=not situation.doubled)
