"""The OGID of OpenGammon and HedgeHog. Its points are Black's, so Black sits at the bottom."""

import re

from gammonry.formats.fields import cube_from, position_from, score_from, turned, wrong_field
from gammonry.rules import BAR, MalformedIdError, Money, Roll, Situation
from gammonry.rules.steps import CHECKERS
from gammonry.text import Message

OGID = re.compile(r"[0-9a-z]{0,30}:[0-9a-z]{0,30}:[A-Z?][0-9]{1,2}[A-Z](?::\w{0,9}){0,8}")
"""The pattern that tells an OGID from other IDs."""

_FIELDS = (
    ("[0-9a-o]*", Message("an OGID's field for white checkers is 0 to 9 and a to o")),
    ("[1-9a-p]*", Message("an OGID's field for black checkers is 1 to 9 and a to p")),
    ("[NWBD?][0-9]{1,2}[NOTP]", Message("an OGID's field for cube is like N0N or W1O")),
    ("[1-6]{2}|0*", Message("an OGID's field for dice is two numbers from 1 to 6, or nothing")),
    ("[WB]?", Message("an OGID's field for colour is W or B")),
    ("[A-Z]*", Message("an OGID's field for state is capital letters")),
    ("[0-9]{0,9}", Message("an OGID's field for white score is a whole number")),
    ("[0-9]{0,9}", Message("an OGID's field for black score is a whole number")),
    (
        "[0-9]{0,9}(?:[CL]|G[0-9]{1,9})*",
        Message("an OGID's field for match length is like 7 or 7C"),
    ),
    ("[0-9]{0,9}", Message("an OGID's field for move number is a whole number")),
    (f"(?:{CHECKERS})?", Message("an OGID's field for number of checkers is 15 in backgammon")),
)


def read_ogid(text: str) -> Situation:
    """Read an OGID whose prefix has been taken off. After a pass, it is the double that is read."""
    fields = text.split(":")
    if not 3 <= len(fields) <= len(_FIELDS):
        raise MalformedIdError(
            Message(
                "an OGID has 3 to %(limit)s fields between colons, and this one has %(count)s",
                limit=len(_FIELDS),
                count=len(fields),
            )
        )
    fields += [""] * (len(_FIELDS) - len(fields))
    for field, (pattern, rule) in zip(fields, _FIELDS, strict=True):
        if not re.fullmatch(pattern, field):
            raise wrong_field(rule, field)
    white, black, cube, dice, colour, _, white_points, black_points, terms, *_ = fields
    if shared := set(white) & set(black):
        raise MalformedIdError(
            Message("the OGID has both sides on point %(point)s", point=int(min(shared), 36))
        )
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
