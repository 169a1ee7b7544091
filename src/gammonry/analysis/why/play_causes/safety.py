"""What the opponent can hit: now, and next turn."""

import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import (
    BACK,
    BURIED,
    MIDPOINT,
    blots,
    checkers,
    held,
    moved,
    tucked,
)
from gammonry.analysis.why.causes import Cause, of_36
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.pair import Line, Pair, Rolls
from gammonry.rules import BAR, OFF, ROLLS, Roll
from gammonry.rules.dice import FACES
from gammonry.rules.steps import HOME, Board, Side, facing, rearmost, steps_with

_MORE_ROLLS = 2
_MANY_ROLLS = 5
_STRONG_BOARD = 4
_NOISE = 0.002  # of the games


def _shots(line: Line, roll: Roll) -> set[int]:
    """A blot that has not left the opponent's home board is attacked, and is no shot."""
    return (
        {point for point in line.targets[roll] if point < BACK} if _exposed(line.board) else set()
    )


def _aimed_at(line: Line) -> list[int]:
    """The blots that a count of shots is about. A sentence names them, as it leaves out others."""
    return sorted({point for roll in ROLLS for point in _shots(line, roll)}, reverse=True)


def _is_hit(line: Line, roll: Roll) -> bool:
    return any(point < BACK for point in line.hit_by(roll))


def _exposed(board: Board) -> list[int]:
    return [point for point in blots(board) if point < BACK]


def shots(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    if not _exposed(worse.board):
        return
    ours, theirs = map(of_36, rolls := pair.rolls(_shots))
    if not theirs:
        return
    hit = Counter(point for roll in rolls[1] for point in _shots(worse, roll))
    point = max(hit, key=lambda point: (better.own[point] != 1, hit[point]))
    trial = pair.without_replies(pair.rolls(_is_hit))
    counts: dict[str, Any] = {"num": theirs, "ours": ours, "point": point}
    counts |= {"points": _aimed_at(worse), "rival": _aimed_at(better)}
    # With far fewer shots, the count is the reason, however the play comes by it.
    is_near = theirs - _MANY_ROLLS < ours <= theirs + 1
    if ours and is_near and (die := _duplicated(better)) and not _duplicated(worse):
        fact = Fact(die[1], die=die[0], **counts)
        yield Cause(Theme.DUPLICATION, fact, trial, tuple(_exposed(better.board)), rolls)
    elif ours < theirs and pair.is_hit_less:
        cause = Cause(*_fewer_shots(pair, rolls, counts), trial, tuple(hit), rolls)
        # The return shots are the price of a hit, which gains back much of it. And where the
        # counts are nearly equal, the rolls differ for what else they do.
        is_even = ours > 0 and theirs - ours < max(_MORE_ROLLS, theirs / 5)
        wins = better.outcome.chances.win - worse.outcome.chances.win
        cause = replace(cause, is_minor=is_even or _more_gammons(pair) > max(wins, _NOISE))
        yield cause.halved() if is_even or len(worse.hits) > len(better.hits) else cause
    if ours and better.other == worse.other:
        yield from _cost_of_a_hit(pair, point)


def _more_gammons(pair: Pair) -> float:
    """How much more often the better play loses a gammon."""
    return pair.better.outcome.chances.lose_gammon - pair.worse.outcome.chances.lose_gammon


def _fewer_shots(pair: Pair, rolls: Rolls, counts: dict[str, Any]) -> tuple[Theme, Fact]:
    worse, ours = pair.worse, counts["ours"]
    size = len(held(worse.other, 1, HOME))
    if counts["point"] in set(worse.hits) - set(pair.better.hits):
        return Theme.RETURN_SHOTS, Fact("fewer-returns" if ours else "no-returns", **counts)
    if not ours and _is_coming_home(pair.before):
        later, sooner = map(of_36, pair.rolls(_must_blot))
        if later - sooner >= _MORE_ROLLS:
            return Theme.PAY_NOW, Fact("pays-later", **counts)
    theme = Theme.RETURN_SHOTS if worse.hits else Theme.SHOTS
    if _more_gammons(pair) > _NOISE:  # Nobody would call such a play safer.
        point, *others = counts["points"]
        is_tidied = not others and pair.before[point] == 1 != pair.better.own[point]
        kind = "leaves-more-shots" if ours else "tidies-blot" if is_tidied else "leaves-shots"
        return theme, Fact(kind, **counts)
    if size >= _STRONG_BOARD:
        kind = "fewer-shots-at-board" if ours else "no-shots-at-board"
        return theme, Fact(kind, size=size, **counts)
    if ours:
        return theme, Fact("fewer-shots", **counts)
    direct = [die for die in FACES if all(Roll(die, other) in rolls[1] for other in FACES)]
    is_direct = 0 < len(direct) < len(FACES)
    return theme, Fact("no-direct-shot" if is_direct else "no-shots", dice=direct[::-1], **counts)


def _duplicated(line: Line) -> tuple[int, str] | None:
    """Find a number that hits, and that the opponent needs for something else too."""
    own, other = line.board
    if other[BAR]:
        return None
    for die in reversed(FACES):
        steps = list(steps_with((other, own), die))
        hitters = [step for step in steps if step.hit and facing(step.end) < BACK]
        if len(hitters) > 1:
            return die, "duplicates-hit"
        for step in steps if hitters else ():
            if other[step.end] == 1 and step.end >= BACK - 1:
                return die, "duplicates-anchor"
            if other[step.end] == 1 and step.end <= HOME and other[step.start] != 2:
                return die, "duplicates-cover"
    return None


def _cost_of_a_hit(pair: Pair, point: int) -> Iterator[Cause]:
    """Leave out the rolls that hit after either play."""
    both = set.intersection(*map(set, pair.rolls(_is_hit)))
    trial = pair.without_replies((tuple(both), ()))
    ours = _exposed(pair.better.board)
    fewer, more = (blots(line.board) for line in pair.lines)
    # The sentence counts every blot, as a reader would, and not only those in the opponent's way.
    least, most = (line.own[1:BAR].count(1) for line in pair.lines)
    if len(fewer) < len(more) and least < most:
        fact = Fact("fewer-blots", num=most, ours=least)
        yield Cause(Theme.BLOTS, fact, trial, tuple(more))
    elif point not in ours and point < min(ours, default=OFF) - 2:
        yield Cause(Theme.SHOTS, Fact("cheaper-blot", points=[point]), trial, (point,))


def tidied_blot(pair: Pair) -> Iterator[Cause]:
    """The worse play leaves every blot in range that the better one does, and another."""
    better, worse = pair.lines
    exposed = _aimed_at(worse)
    if not set(_aimed_at(better)) < set(exposed):
        return
    for point in exposed:
        # A bare count of shots must be about every blot.
        if better.own[point] == 1 or (exposed[1:] and pair.before[point] != 1):
            continue
        num = of_36(roll for roll in ROLLS if point in worse.targets[roll])
        fact = Fact(
            "tidies-blot" if pair.before[point] == 1 else "leaves-shots", points=[point], num=num
        )
        yield pair.changed(Theme.BLOTS, fact, worse=tucked(worse.board, [point]), points=(point,))


def loose_blots(pair: Pair) -> Iterator[Cause]:
    """Blots that no roll hits now, but that an exchange of hits would put at risk."""
    better, worse = pair.lines
    if better.after.position.is_race or rearmost(worse.other) >= BAR:
        return
    ours, theirs = ([p for p in range(1, HOME + 1) if line.own[p] == 1] for line in pair.lines)
    extra = [p for p in theirs if not better.own[p] or (p <= BURIED and better.own[p] > 1)]
    if extra and len(theirs) > len(ours) and rearmost(worse.own) > HOME:
        fact = Fact("blot-in-board", points=extra[:1])
        if exposed := [point for point in extra if point in _aimed_at(worse)]:
            if operator.ge(*map(of_36, pair.rolls(_shots))):
                return  # The better play is no less exposed.
            fact = Fact("blot-under-fire", points=exposed[:1], num=facing(exposed[0]))
        elif worse.outcome.chances.win > better.outcome.chances.win:
            return  # A slot that wins more games is no liability.
        board = tucked(worse.board, extra)
        yield pair.changed(Theme.BLOTS, fact, worse=board, points=tuple(extra))


def boldness(pair: Pair) -> Iterator[Cause]:
    """The better play takes the greater risk, while a hit would cost little."""
    better, worse = pair.lines
    targets = [point for point in range(1, HOME + 1) if better.other[point] == 1]
    if not targets or not _exposed(better.board) or set(map(facing, targets)) & set(worse.hits):
        return
    ours, theirs = map(of_36, pair.rolls(_is_hit))
    if ours - theirs < 2 * _MORE_ROLLS:
        return
    boards = [tucked(line.board[::-1], targets)[::-1] for line in (better, worse)]
    fact = Fact("has-returns", num=len(targets))
    where = tuple(map(facing, targets))
    yield pair.changed(Theme.RETURN_SHOTS, fact, better=boards[0], worse=boards[1], points=where)


def coming_home(pair: Pair) -> Iterator[Cause]:
    better, worse = pair.lines
    if not _is_coming_home(pair.before) or worse.after.position.is_race:
        return
    last = rearmost(worse.own)
    now, other = map(of_36, pair.rolls(_shots))
    is_cleared = rearmost(better.own) < last and pair.before[last] >= 2
    if is_cleared and (homes := held(worse.own, 1, last - 1)):
        theme, fact = Theme.CLEARING, Fact("clears-rear", point=last)
        if now:
            theme = Theme.PAY_NOW if now > other else theme
            kind = "pays-more-now" if other else "pays-now"
            fact = Fact(kind, point=last, num=now, theirs=other, points=_aimed_at(better))
        board = moved(worse.board, checkers(worse.own, last), homes[:1] * worse.own[last])
        yield pair.changed(theme, fact, worse=board, points=(last,))
    if better.after.position.is_race:
        return
    ours, theirs = map(of_36, rolls := pair.rolls(_must_blot))
    if theirs - ours >= _MORE_ROLLS and (now or not other):
        theme = Theme.PAY_NOW if now > other else Theme.CLEARING
        kind = "clears-safely" if is_cleared else "safer-next-turn"
        fact = Fact("pays-before" if now > other else kind, point=last, ours=ours, theirs=theirs)
        yield Cause(theme, fact, pair.without_next_rolls(rolls), (last,), rolls)
    if (more := better.own[OFF] - worse.own[OFF]) > 0:
        board = moved(better.board, [OFF] * more, pair.differences()[1][::-1])
        fact = Fact("more-off", num=better.own[OFF] - pair.before[OFF])
        yield pair.changed(Theme.RACE, fact, better=board, counts_pips=True)


def thinner_rear(pair: Pair) -> Iterator[Cause]:
    """Neither play clears the rearmost point, and the better one takes more checkers from it."""
    better, worse = pair.lines
    last = rearmost(worse.own)
    extra = worse.own[last] - better.own[last]
    is_bearing_in = _is_coming_home(pair.before) and last < MIDPOINT and not pair.has_race
    if is_bearing_in and extra > 0 and better.own[last] > 1 and rearmost(better.own) == last:
        board = moved(worse.board, [last] * extra, pair.differences()[0][::-1])
        fact = Fact("thins-rear", point=last)
        yield pair.changed(Theme.CLEARING, fact, worse=board, points=(last,), counts_pips=True)


def _is_coming_home(side: Side) -> bool:
    return rearmost(side) <= MIDPOINT + 3


def _must_blot(line: Line, roll: Roll) -> bool:
    return all(map(blots, line.next_boards[roll]))
