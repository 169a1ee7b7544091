"""The text that GNU Backgammon exports for a game: a diagram with its IDs before each action.

Its words may be translated, so what happened is read from the IDs wherever they show it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from gammonry.formats.errors import UnreadableMatchError
from gammonry.formats.fields import turned
from gammonry.formats.ids.gnubg import has_double, read_gnubg_id
from gammonry.formats.transcripts.builder import Builder
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.rules import (
    CubeOwner,
    GammonryError,
    MatchState,
    Money,
    Play,
    Position,
    Situation,
    Terms,
)
from gammonry.rules.actions import Player
from gammonry.text import Message

_LONGEST_LINE = 600
_HEADING = re.compile(
    r"[^;#(]{1,40}\([^()0-9]*([0-9]{1,9})[^()]*\)[^:]{0,20}: (.+?) [0-9]+, (.+?) [0-9]+"
    r"(?: \(.*|, .*)?"
)
_ID = re.compile(r"ID[^:]{0,20}: ?([\w+/]{14}|[\w+/]{12})$")
_ACTION = re.compile(r"\*[ .]\S")  # several spaces follow the star of the analysis
_STEPS = re.compile(r"(?: \w+(?:/\w+\*?)+(?:\([1-4]\))?)+$")
_RESULT = re.compile(r".+ wins [0-9]{1,9} points?")
_FACT = re.compile(r"(Event|Round|Place|Comments): (.*)")


class _Heading(NamedTuple):
    start: int
    games_before: int
    names: tuple[str, str]


class _Diagram(NamedTuple):
    line: int
    situation: Situation
    action: str
    comment: str

    @property
    def on_roll(self) -> Player:
        return int(self.situation.bottom_on_roll)


def is_game_text(text: str) -> bool:
    """One diagram under the same heading is an exported position, unless the game ends there."""
    lines = _lines(text.splitlines()) if "ID" in text else []
    if not any(_headings(lines)):
        return False
    diagrams = sum(bool(_ID.search(line)) for line in lines) // 2
    return diagrams > 1 or any(map(_RESULT.fullmatch, lines))


def game_text_starts(lines: list[str]) -> list[int]:
    """Where each match begins among the games, counting from 0."""
    pairs = pairwise(_headings(_lines(lines)))
    return [0, *(later.start for earlier, later in pairs if not _follows(earlier, later))]


def read_game_text(text: str) -> Transcript:
    """The files of a match's games, if they are joined in order, are one match."""
    lines = _lines(text.splitlines())
    headings = list(_headings(lines))
    for earlier, later in pairwise(headings):
        if not _follows(earlier, later):
            raise UnreadableMatchError(Message("a second match begins here"), later.start + 1)
    spans = list(pairwise([*(heading.start for heading in headings), len(lines)]))
    games = [list(_diagrams(lines, start, end)) for start, end in spans]
    if not games[0]:
        raise UnreadableMatchError(Message("the game has no move in it"), headings[0].start + 1)
    found = filter(None, map(_FACT.fullmatch, lines[: games[0][0].line]))
    facts = {fact[1]: fact[2] for fact in found}
    builder, names = Builder(_terms(games)), headings[0].names
    builder.comment(facts.get("Comments", ""))
    try:
        for diagrams, (start, end) in zip(games, spans, strict=True):
            _read_game(builder, diagrams, _result(lines[start:end], names))
    except UnreadableMatchError:
        raise
    except GammonryError as error:
        raise builder.error(error) from None
    event = ", ".join(filter(None, map(facts.get, ("Event", "Round"))))
    # The date is left out: it is in the style of the computer that wrote it.
    return builder.finish("gnubg", names, event=event, site=facts.get("Place", ""))


def _lines(raw: list[str]) -> list[str]:
    """Squeeze the spaces, except those after a star, which tell an action from its analysis."""
    lines = (line[:_LONGEST_LINE].strip() for line in raw)
    return [line[:3] + re.sub(r"\s+", " ", line[3:]) for line in lines]


def _headings(lines: list[str]) -> Iterator[_Heading]:
    for index, line in enumerate(lines):
        if ", " in line and (found := _HEADING.fullmatch(line)):
            yield _Heading(index, int(found[1]), (found[2], found[3]))


def _follows(earlier: _Heading, later: _Heading) -> bool:
    return later.names == earlier.names and later.games_before == earlier.games_before + 1


def _diagrams(lines: list[str], start: int, end: int) -> Iterator[_Diagram]:
    """Yield the diagrams that have an action under them."""
    ids = [(index, found) for index in range(start, end) if (found := _ID.search(lines[index]))]
    pairs = [
        (index, first[1], second[1])
        for (index, first), (_, second) in pairwise(ids)
        if len(first[1]) > len(second[1])  # a Position ID and its Match ID
    ]
    ends = [*(index for index, _, _ in pairs[1:]), end]
    situation = None
    for (index, position, match), stop in zip(pairs, ends, strict=False):
        under = lines[index + 1 : stop]
        if action := next(filter(_ACTION.match, under), None):
            try:
                # The middle of a beaver is no position of its own.
                if not (situation and situation.doubled and has_double(match)):
                    situation = read_gnubg_id(position, match)
            except GammonryError as error:
                raise UnreadableMatchError(error, index + 1) from None
            yield _Diagram(index + 1, situation, action, _note(under))


def _note(lines: list[str]) -> str:
    _, _, note = "\n".join(lines).partition("\nAnnotation:\n")
    return re.split(r"\n(?:Move number|Game statistics|Output generated|.* wins [0-9])", note)[0]


def _result(lines: list[str], names: tuple[str, str]) -> tuple[Player, int] | None:
    """Find the result. A translated one is known by its shape: a name, a verb and the points."""
    is_english = lines[0].lower().startswith("the score")
    verb = "wins" if is_english else r"[^\W\d]+(?: [^\W\d]+)?"
    shape = re.compile(rf"({'|'.join(map(re.escape, names))}) {verb} ([0-9]{{1,9}})(?: [^\W\d]+)?")
    for line in reversed(lines):
        if _ID.search(line):
            break
        if found := shape.fullmatch(line):
            return names.index(found[1]), int(found[2])
    return None


def _terms(games: list[list[_Diagram]]) -> Terms:
    terms = Terms.of(games[0][0].situation)
    pairs = (pair for diagrams in games for pair in pairwise(diagrams))
    if not terms.length and any(all(each.situation.doubled for each in pair) for pair in pairs):
        return replace(terms, money=Money(terms.money.jacoby, beavers=True))
    return terms


def _read_game(
    builder: Builder, diagrams: list[_Diagram], result: tuple[Player, int] | None
) -> None:
    if diagrams:
        _begin(builder, diagrams[0])
    else:
        builder.begin_game()
    doubler = 0
    for diagram, following in zip_longest(diagrams, diagrams[1:]):
        builder.line, situation = diagram.line, diagram.situation
        if situation.roll:
            builder.roll(diagram.on_roll, situation.roll)
            _play(builder, diagram, following)
        elif not situation.doubled:
            builder.double(doubler := diagram.on_roll)
        elif following and following.situation.doubled:
            builder.double(doubler := 1 - doubler)
        elif following or result != (doubler, _stake(builder.state)):
            builder.take(1 - doubler)
        else:
            builder.drop(1 - doubler)
        builder.comment(diagram.comment)
    if result:
        builder.result(*result)


def _stake(state: MatchState) -> int:
    """What a pass loses. A beaver has turned the cube already."""
    return state.cube.value if state.doubled else state.cube.value // 2


def _begin(builder: Builder, first: _Diagram) -> None:
    situation, by = first.situation, first.on_roll
    builder.begin_game(
        turned(situation.points, by == 0),
        position=_board(first, 0),
        cube=situation.cube.value,
        owner={CubeOwner.MOVER: by, CubeOwner.OPPONENT: 1 - by}.get(situation.cube.owner),
        crawford=None if situation.crawford else False,
    )


def _play(builder: Builder, diagram: _Diagram, following: _Diagram | None) -> None:
    by = diagram.on_roll
    if following and following.on_roll != by:
        builder.play_to(_board(following, by))
        return
    written = _STEPS.search(diagram.action)
    builder.play(Play(written[0]).steps if written else ())
    if following:  # the export leaves out an illegal play
        builder.turn(1 - by)
        builder.missing_turn(_board(following, 1 - by))


def _board(diagram: _Diagram, seen_by: Player) -> Position:
    position = diagram.situation.position
    return position if diagram.on_roll == seen_by else position.swapped()
