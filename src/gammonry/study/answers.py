"""An answer to a position: what it means, and what it costs."""

import re
from enum import Enum

from gammonry.analysis import Judgement, Kind, judge
from gammonry.engine import Cancel, Engine
from gammonry.formats import parse_id
from gammonry.rules import (
    AmbiguousPlayError,
    GammonryError,
    IllegalPlayError,
    Roll,
    Situation,
    UnreadablePlayError,
    may_beaver,
)
from gammonry.rules.choices import Choice, CubeChoice
from gammonry.rules.errors import quoted
from gammonry.text import Message, format_list

PLY = 3
"""The depth at which an answer is graded, unless a review has judged the position deeper."""

_BREADTH = 3
_NO, _DOUBLE = CubeChoice.NO_DOUBLE, CubeChoice.DOUBLE
_TAKE, _PASS, _BEAVER = CubeChoice.TAKE, CubeChoice.PASS, CubeChoice.BEAVER
# A verdict such as "double, take" speaks for both sides, and the one who is asked is meant.
_CUBE_ANSWERS = {
    ("no double", "nd", "no", "roll", "too good", "tg", "no double take", "too good pass"): [_NO],
    ("double", "d"): [_DOUBLE],
    ("take", "t"): [_TAKE],
    ("pass", "p", "drop"): [_PASS],
    ("beaver", "b"): [_BEAVER],
    ("double take", "d t", "dt"): [_DOUBLE, _TAKE],
    ("double pass", "double drop", "d p", "dp"): [_DOUBLE, _PASS],
}
_CUBE_WORDS = {word: meant for words, meant in _CUBE_ANSWERS.items() for word in words}


class Grade(Enum):
    BEST = "best"
    GOOD = "good"
    """Not the best, and too close to it for a mark."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @classmethod
    def of(cls, judgement: Judgement) -> "Grade":
        marked = {"?!": cls.INACCURACY, "?": cls.MISTAKE, "??": cls.BLUNDER}
        return marked.get(judgement.mark, cls.GOOD if judgement.millipoints else cls.BEST)

    @property
    def is_right(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)


def question_in(situation: Situation) -> Kind:
    """Return the kind of decision. A position that leaves no choice is an error."""
    if situation.position.is_over:
        raise GammonryError(Message("there is nothing to decide: the game is over"))
    if situation.roll:
        if len(plays := situation.position.plays(situation.roll)) < 2:
            if plays:
                raise GammonryError(Message("there is nothing to decide: the play is forced"))
            raise GammonryError(Message("there is nothing to decide: no checker can move"))
        return Kind.PLAY
    if not situation.may_double:
        raise GammonryError(
            Message("there is nothing to decide: no dice to play, and no cube to turn")
        )
    return Kind.TAKE if situation.doubled else Kind.DOUBLE


def read_question(text: str) -> Situation:
    """Read the ID of a position that leaves a choice."""
    question_in(situation := parse_id(text))
    return situation


def is_question(situation: Situation) -> bool:
    try:
        question_in(situation)
    except GammonryError:
        return False
    return True


def read_choice(situation: Situation, text: str) -> Choice:
    """Read a legal play in notation, or a `CubeChoice` that is open here.

    Raise `UnreadablePlayError`, `IllegalPlayError` or `AmbiguousPlayError`.
    """
    if situation.roll:
        return situation.position.parse_play(text, situation.roll)
    if situation.doubled:
        allowed = [_TAKE, _PASS, *[_BEAVER] * may_beaver(situation.cube, situation.score)]
    else:
        allowed = [_NO, *[_DOUBLE] * situation.may_double]
    words = re.sub(r"[\s,/.-]+", " ", text.lower().replace("redouble", "double")).strip()
    for choice in (meant := _CUBE_WORDS.get(words, [])):
        if choice in allowed:
            return choice
    fault = IllegalPlayError if meant else UnreadablePlayError
    choices = format_list(allowed, "or")  # These are the words that must be typed.
    raise fault(
        Message("the choice here is %(choices)s, not %(text)s", choices=choices, text=quoted(text))
    )


def read_answer(situation: Situation, text: str) -> Choice:
    """Return a choice whose `str()` is the same for all answers that leave one position.

    The errors are those of `read_choice`, and say which kind they are.
    """
    question_in(situation)
    try:
        if not text.strip():
            raise UnreadablePlayError(Message("it is empty"))
        choice = read_choice(situation, _in_notation(text, situation.roll))
    except UnreadablePlayError as error:
        raise UnreadablePlayError(
            Message("unreadable answer, not graded: %(cause)s", cause=error)
        ) from None
    except IllegalPlayError as error:
        raise IllegalPlayError(
            Message("illegal answer, not graded: %(cause)s", cause=error)
        ) from None
    except AmbiguousPlayError as error:
        raise AmbiguousPlayError(
            Message("ambiguous answer, not graded: %(cause)s", cause=error)
        ) from None
    if isinstance(choice, CubeChoice):
        return choice
    position, roll = situation.position, situation.roll
    assert roll
    reached = position.after(choice, roll)
    return next(play for play in position.plays(roll) if position.after(play, roll) == reached)


def _in_notation(text: str, roll: Roll | None) -> str:
    """Books and forums also write 13-8, 13/11x2, and the roll before the play."""
    if roll is None:
        return text
    high, low = roll.high, roll.low
    text = re.sub(rf"^\s*({high}-?{low}|{low}-?{high})\s*:", "", text)
    text = re.sub(r"(?<=[\w*])\s*(->|[-\u2013\u2192])\s*(?=\w)", "/", text)
    return re.sub(r"\s*[xX\u00d7]([2-4])\b", r"(\1)", text).strip().removesuffix(".")


def grade(
    engine: Engine, cancel: Cancel, *, situation: Situation, choice: Choice, ply: int = PLY
) -> Judgement:
    return judge(engine, situation, choice, ply=ply, breadth=_BREADTH, cancel=cancel)


def solve(engine: Engine, cancel: Cancel, *, situation: Situation, ply: int = PLY) -> Judgement:
    """Return the ranking that an answer would be graded by."""
    if roll := situation.roll:
        choice: Choice = situation.position.plays(roll)[0]
    else:
        choice = _TAKE if situation.doubled else _NO
    return judge(engine, situation, choice, ply=ply, breadth=_BREADTH, cancel=cancel)
