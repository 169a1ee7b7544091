"""The OGID of OpenGammon and HedgeHog. Its points are Black's, so Black sits at the bottom."""

import re

from gammonry.formats.fields import cube_from, position_from, score_from, turned
from gammonry.rules import BAR, MalformedIdError, Money, Roll, Situation
from gammonry.rules.errors import quoted
from gammonry.rules.steps import CHECKERS

OGID = re.compile(r"[0-9a-z]{0,30}:[0-9a-z]{0,30}:[A-Z?][0-9]{1,2}[A-Z](?::\w{0,9}){0,8}")
"""The shape by which one is told from other IDs."""

_FIELDS = {
    "white checkers": ("[0-9a-o]*", "0 to 9 and a to o"),
    "black checkers": ("[1-9a-p]*", "1 to 9 and a to p"),
    "cube": ("[NWBD?][0-9]{1,2}[NOTP]", "like N0N or W1O"),
    "dice": ("[1-6]{2}|0*", "two numbers from 1 to 6, or nothing"),
    "colour": ("[WB]?", "W or B"),
    "state": ("[A-Z]*", "capital letters"),
    "white score": ("[0-9]{0,9}", "a whole number"),
    "black score": ("[0-9]{0,9}", "a whole number"),
    "match length": ("[0-9]{0,9}(?:[CL]|G[0-9]{1,9})*", "like 7 or 7C"),
    "move number": ("[0-9]{0,9}", "a whole number"),
    "number of checkers": (f"(?:{CHECKERS})?", f"{CHECKERS} in backgammon"),
}


def read_ogid(text: str) -> Situation:
    """Read an OGID whose prefix has been taken off. After a pass, it is the double that is read."""
    fields = text.split(":")
    if not 3 <= len(fields) <= len(_FIELDS):
        raise MalformedIdError(
            f"an OGID has 3 to {len(_FIELDS)} fields between colons, and this one has {len(fields)}"
        )
    fields += [""] * (len(_FIELDS) - len(fields))
    for field, (name, (pattern, expected)) in zip(fields, _FIELDS.items(), strict=True):
        if not re.fullmatch(pattern, field):
            raise MalformedIdError(f"an OGID's field for {name} is {expected}, not {quoted(field)}")
    white, black, cube, dice, colour, _, white_points, black_points, terms, *_ = fields
    if shared := set(white) & set(black):
        raise MalformedIdError(f"the OGID has both sides on point {int(min(shared), 36)}")
    counts = [0] * (BAR + 1)
    for letter in white + black:
        counts[int(letter, 36)] += 1 if letter in black else -1
    # The colour is the side that has just acted, which stays on roll only if it has doubled.
    on_roll = (colour == "W") != (cube[-1] == "O")
    position = position_from(counts)
    points = turned((int(black_points or 0), int(white_points or 0)), on_roll)
    length = int(re.split("[CLG]", terms)[0] or 0)
    doubled = cube[-1] in "OP"
    return Situation(
        position if on_roll else position.swapped(),
        Roll.of(dice) if dice.strip("0") else None,
        cube=cube_from(int(cube[1:-1]), {"B": True, "W": False}.get(cube[0]), on_roll),
        score=score_from(length, points, "C" in terms) if length else Money(),
        doubled=doubled,
        points=points,
        bottom_on_roll=on_roll,
    )
