"""A play, and its notation in both directions. Nothing here looks at a position."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from gammonry.rules.errors import UnreadablePlayError, quoted
from gammonry.rules.steps import BAR, OFF, Step
from gammonry.text import Message

_NO_PLAY = {"", "cannot move", "can't move", "no move", "dance"}
_NAMES = {BAR: "bar", OFF: "off"}
_NUMBERS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF} | {str(n): n for n in range(BAR + 1)}
_RUN = re.compile(r"(?P<points>\w+(?:/\w+\*?)+)(?:\((?P<times>[0-9]{1,2})\)(?P<hit>\*?))?")


@dataclass(frozen=True, slots=True, init=False, eq=False, repr=False)
class Play:
    """All that is done with one roll. Plays are equal when they are written alike by `str()`.

    A play that comes from a position has one step for each die, in a legal order.
    `Play("24/13")` only reads the text: its steps are as written, and a position judges them.
    """

    steps: tuple[Step, ...]

    def __init__(self, steps: Iterable[Step] | str = ()) -> None:
        object.__setattr__(self, "steps", _read(steps) if isinstance(steps, str) else tuple(steps))

    def __str__(self) -> str:
        return _write(self.steps)

    def __repr__(self) -> str:
        return f"Play({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Play) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))


def point_name(point: int) -> str:
    return _NAMES.get(point, str(point))


def point_number(name: str) -> int | None:
    return _NUMBERS.get(name.lower())


@lru_cache(maxsize=4096)  # plays are compared by their text
def _write(steps: tuple[Step, ...]) -> str:
    """The steps, condensed. The text does not depend on their order."""
    runs = Counter(_runs(steps))
    unwritten_hits = {step.end for step in steps if step.hit}
    ends = {run[-1] for run in runs}
    words = []
    for run in sorted(runs, key=lambda run: (run[0], run[-1]), reverse=True):
        # A hit is written where a checker stops, and failing that where one passes.
        shown = [p for p in run[1:-1] if p in unwritten_hits and p not in ends] + [run[-1]]
        word = point_name(run[0])
        for point in shown:
            word += f"/{point_name(point)}{'*' if point in unwritten_hits else ''}"
            unwritten_hits.discard(point)
        words.append(word if runs[run] == 1 else f"{word}({runs[run]})")
    return " ".join(words)


def _runs(steps: tuple[Step, ...]) -> list[tuple[int, ...]]:
    """Join steps end to start, as if each checker had gone as far as it could."""
    runs: list[tuple[int, ...]] = []
    for start, end, _ in sorted(steps, reverse=True):
        for index, run in enumerate(runs):
            if run[-1] == start:
                runs[index] = (*run, end)
                break
        else:
            runs.append((start, end))
    return runs


def _read(text: str) -> tuple[Step, ...]:
    tidy = " ".join(text.lower().replace(",", " ").split())
    if tidy in _NO_PLAY:
        return ()
    tidy = re.sub(r" ?/ ?", "/", tidy).replace(" (", "(").replace(" *", "*")
    return tuple(step for word in tidy.split() for step in _read_run(word))


@lru_cache(maxsize=4096)  # a file repeats the same few hundred words
def _read_run(word: str) -> tuple[Step, ...]:
    found = _RUN.fullmatch(word)
    if not found:
        raise UnreadablePlayError(
            Message("cannot read %(text)s: a step is written like 8/5", text=quoted(word))
        )
    times = int(found["times"] or 1)
    if not 1 <= times <= 4:
        raise UnreadablePlayError(
            Message("cannot read %(text)s: a step is made 1 to 4 times", text=quoted(word))
        )
    stops = []
    for stop in (found["points"] + (found["hit"] or "")).split("/"):
        point = point_number(stop.rstrip("*"))
        if point is None:
            raise UnreadablePlayError(
                Message("cannot read %(text)s: points run from 1 to 24", text=quoted(word))
            )
        stops.append((point, stop.endswith("*")))
    steps = [Step(start, end, hit) for (start, _), (end, hit) in pairwise(stops)]
    if any(step.start == OFF or step.end == BAR for step in steps):
        raise UnreadablePlayError(
            Message(
                "cannot read %(text)s: bar can only be a start, and off only an end",
                text=quoted(word),
            )
        )
    return tuple(steps + [Step(start, end) for start, end, _ in steps] * (times - 1))
