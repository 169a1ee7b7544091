"""What makes a cube action right: position, race and threat, and then the gammons and the score.

A double, a pass and playing on rest on what the doubler has and the taker lacks. No double and a
take rest on the opposite. Each is taken off the board in turn, and the verdict must weaken.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap
from operator import attrgetter, sub

from gammonry.analysis import reference
from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import (
    BACK,
    BAR_POINT,
    MIDPOINT,
    anchors,
    blots,
    buried,
    checkers,
    each_roll,
    held,
    hit_on,
    is_open,
    just_played,
    lead,
    moved,
    on_roll,
    prime,
    spares,
    split_up,
    tucked,
    with_lead,
)
from gammonry.analysis.why.causes import Cause, Method, Trial, of_36, rolls_that, without
from gammonry.analysis.why.comparison import CubeComparison
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.searcher import PLY, Searcher, for_money
from gammonry.analysis.why.split import Payoffs
from gammonry.engine import CubeAction, CubeDecision
from gammonry.engine.results import RollResult
from gammonry.rules import BAR, OFF, Cube, CubeOwner, Position, Roll, Score, Situation
from gammonry.rules.choices import CubeChoice
from gammonry.rules.steps import CHECKERS, HOME, Board, Side, facing, rearmost

MANY_GAMMONS = 0.22
"""With so many, a player counts the gammons among the reasons to double or to pass."""

_PRIME = 4
_GOOD_BOARD = 3
_GOOD_POINTS = 3, 8
_ROLL = 8  # pips
_WASTED = 3  # pips
_CLEAR_LEAD = 0.12  # of the leader's pips: beyond this, a race is a pass
_FEWEST_THREATS = 6
_GAMMONISH = 0.12
_ZONE, _ATTACKERS = 11, 9  # an attack needs so many checkers on that point or nearer home
_CRASHED = 5  # buried checkers
_LARGE = "still-back", "behind-prime", "has-escaped", "weak-board", "crashed-board"
"""To take these away is a larger change than any other, and would always weigh the most."""

_Feature = tuple[Theme, Fact, Board, list[int]]
"""What a side has, with the board that lacks it and the points concerned, all from that side."""


@dataclass(frozen=True)
class CubeQuestion:
    searcher: Searcher
    situation: Situation
    right: CubeChoice

    @cached_property
    def decision(self) -> CubeDecision:
        return self.searcher.cube(self.situation, PLY)

    @cached_property
    def rolls(self) -> dict[Roll, RollResult]:
        return self.searcher.best_plays(self.situation, PLY)

    def played(self, roll: Roll) -> Position:
        """Where the doubler's best play leads, at the depth at which the market is counted."""
        return self.searcher.played(self.situation, roll, 1)

    @property
    def is_answer(self) -> bool:
        return self.right in (CubeChoice.TAKE, CubeChoice.PASS)

    @property
    def is_too_good(self) -> bool:
        most = max(self.decision.no_double, self.decision.double_take)
        return self.right is CubeChoice.NO_DOUBLE and most > 1

    @property
    def favours_doubler(self) -> bool:
        return self.is_too_good or self.right in (CubeChoice.DOUBLE, CubeChoice.PASS)

    @property
    def gap(self) -> float:
        return self.margin(self.decision)

    def margin(self, result: CubeDecision | RollResult) -> float:
        """How clear the verdict is. Unlike a loss, it goes on growing past the cash point."""
        if self.is_too_good:
            return result.no_double - 1
        gain = result.double_take - (1 if self.is_answer else result.no_double)
        return gain if self.favours_doubler else -gain

    def instead(self, method: Method, situation: Situation) -> Trial:
        remaining = self.margin(self.searcher.cube(situation, PLY))
        return Trial(method, self.gap, remaining, (situation,))

    def without(self, rolls: tuple[Roll, ...]) -> Trial:
        margins = {roll: self.margin(result) for roll, result in self.rolls.items()}
        return without(margins, rolls, attrgetter("ways"))


def cube_causes(question: CubeQuestion) -> list[Cause]:
    """Those that the engine confirms, weightiest first.

    Several may each carry the whole gap. The score then leads, as it alone is not on the board.
    """
    board = sorted((*_board(question), *_threat(question)), key=lambda each: -each.weight)
    kinds = [(each.fact.kind, each.fact.fields["is_own"]) for each in board]
    board = [each for n, each in enumerate(board) if kinds.index(kinds[n]) == n]
    causes = *_too_good(question), *_score(question), *board, *_cube(question)
    confirmed = (each for each in causes if each.is_confirmed)
    return sorted(confirmed, key=lambda each: -share_of(each))


def share_of(cause: Cause) -> float:
    """The share of the gap that it carries, up to the whole."""
    return min(cause.weight / max(cause.trial.gap, 1e-3), 1.0)


def _board(question: CubeQuestion) -> Iterator[Cause]:
    board = on_roll(question.situation.position)
    is_race = question.situation.position.is_race
    for is_doublers, side in ((True, board), (False, board[::-1])):
        is_own = is_doublers != question.is_answer
        find = _strengths if is_doublers == question.favours_doubler else _weaknesses
        features = [] if is_race else list(find(side))
        if find is _strengths or is_doublers:
            features += _race(side, is_enough=find is _strengths, is_race=is_race)
        for theme, fact, changed, points in features:
            position = Position(*(changed if is_doublers else changed[::-1]))
            if changed == side or position.is_over:
                continue
            trial = question.instead(Method.BOARD, replace(question.situation, position=position))
            where = tuple(points if is_own else map(facing, points))
            cause = Cause(theme, fact.having(is_own=is_own), trial, where)
            yield cause.halved() if fact.kind in _LARGE else cause


def _race(board: Board, *, is_enough: bool, is_race: bool) -> Iterator[_Feature]:
    ahead = lead(board)
    pips = sum(checkers(board[0]))
    left, other_left = (CHECKERS - side[OFF] for side in board)
    if is_enough and ahead > 0:
        kind = "wasted-lead" if is_race and _is_wasted(board, ahead) else "race-lead"
        fact = Fact(kind, num=ahead, own=pips, other=pips + ahead)
        yield from ((Theme.RACE, fact, each[::-1], []) for each in with_lead(board[::-1], ahead))
    elif not is_enough and 0 <= ahead < _CLEAR_LEAD * pips:
        fact = Fact("small-lead" if ahead else "no-lead", num=ahead, own=pips, other=pips + ahead)
        more = _ROLL // 2 if is_race else _ROLL
        yield from ((Theme.RACE, fact, each, []) for each in with_lead(board, more))
    if not is_enough or left >= other_left:
        return
    fact = Fact("fewer-left", num=left, other=other_left)
    if is_race and max(map(rearmost, board)) <= HOME:
        other = checkers(board[1])[::-1][: other_left - left]
        yield Theme.WASTAGE, fact, moved(board[::-1], other, [OFF] * len(other))[::-1], []
    else:
        if not is_race and rearmost(board[0]) <= HOME:
            fact = Fact("checkers-off", num=board[0][OFF])
        places = checkers(board[0], 1, HOME)[:1] * min(other_left - left, 3)
        yield Theme.RACE, fact, moved(board, [OFF] * len(places), places), []


def _is_wasted(board: Board, ahead: int) -> bool:
    """Whether stacks on the low points and gaps on the high ones take much of the lead."""
    own, other = reference.keith(Position(*board)).counts
    return ahead - (other - own) >= max(_WASTED, ahead / 3)


def _strengths(board: Board) -> Iterator[_Feature]:
    own, other = board
    row, home = prime(board), held(own, 1, HOME)
    if len(row) >= _PRIME and len(row) >= len(home) and row[0] > HOME:
        yield Theme.POSITION, Fact("has-prime", size=len(row)), tucked(board, row[:1]), row
    elif len(home) >= _GOOD_BOARD and (other[BAR] or not own[OFF]):
        kind = "closed-board" if len(home) == HOME else "has-board"
        yield Theme.POSITION, Fact(kind, size=len(home)), tucked(board, home[-2:-1]), home
    if found := anchors(own):
        kind = "has-anchors" if found[1:] else "high-anchor" if found[0] <= 21 else "has-anchor"
        yield Theme.ANCHOR, Fact(kind, num=len(found)), split_up(board, found[0]), found
    if rearmost(own) < BACK - 1 <= rearmost(other) and rearmost(own) > HOME and not own[OFF]:
        back = [point for point in range(BAR - 1, BACK, -1) if is_open(board, point)]
        yield Theme.POSITION, Fact("has-escaped"), moved(board, [rearmost(own)], back), []


def _weaknesses(board: Board) -> Iterator[_Feature]:
    own, other = board
    entries = [point for point in range(BACK, BAR) if is_open(board, point)]
    back = checkers(own, BACK, BAR - 1)
    if own[BAR]:
        entered = moved(board, [BAR] * own[BAR], (back[:1] or entries[-1:]) * own[BAR])
        yield Theme.POSITION, Fact("on-bar", num=own[BAR]), entered, [BAR]
    if len(back) > 1 and not anchors(own):
        kind = "open-to-attack" if sum(other[1 : _ZONE + 1]) >= _ATTACKERS else "no-anchor"
        yield Theme.ANCHOR, Fact(kind, num=len(back)), moved(board, back[:1], back[-1:]), back
    elif back and (rearmost(other) >= BACK - 1 or len(prime(board[::-1])) >= _PRIME):
        safe = held(own, 1, BACK - 2)[:1] * len(back)
        row = prime(board[::-1])
        is_primed = len(row) >= _PRIME and facing(back[-1]) < row[-1]
        num = sum(own[facing(row[-1]) if is_primed else BACK :])
        fact = Fact("behind-prime" if is_primed else "still-back", num=num)
        yield Theme.POSITION, fact, moved(board, back[:2], safe), back
    if len(loose := [point for point in blots(board) if point < BACK]) > 1:
        yield Theme.BLOTS, Fact("has-blots", num=len(blots(board))), tucked(board, loose), loose
    to_clear = held(own, BAR_POINT, BACK - 1)
    if to_clear and not back and not own[BAR] and anchors(other):
        fact = Fact("to-clear", num=len(to_clear))
        yield Theme.CLEARING, fact, tucked(board, to_clear[:1]), to_clear
    home = held(own, 1, HOME)
    free = spares(own, 1, MIDPOINT)
    gaps = [p for p in range(HOME, 2, -1) if own[p] < 2 and is_open(board, p)]
    if len(deep := buried(own)) >= _CRASHED and own[HOME] < 2 and gaps and not own[OFF]:
        mended = moved(board, deep[::-1], gaps[:1] * 2)
        yield Theme.POSITION, Fact("crashed-board"), mended, home
    elif 0 < len(home) < _GOOD_BOARD and gaps and free[1:] and len(prime(board)) < _PRIME:
        nearest = sorted(free, key=lambda point: abs(point - gaps[0]))[: 2 - own[gaps[0]]]
        fact = Fact("weak-board", size=len(home))
        yield Theme.POSITION, fact, moved(board, nearest, gaps[:1] * 2), home


def _threat(question: CubeQuestion) -> Iterator[Cause]:
    """The doubler's next roll, by what it does."""
    if not question.favours_doubler:
        return
    own, other = board = on_roll(question.situation.position)
    low, row = 1 if other[BAR] else _GOOD_POINTS[0], prime(board[::-1])
    traits: dict[str, Callable[[Side, Side], object]] = {
        "threat-to-win": lambda mine, _: mine[OFF] == CHECKERS,
        "threat-to-hit": lambda _, theirs: hit_on(other, theirs),
    }
    if rearmost(other) >= BACK:
        size = len(held(own, low, _GOOD_POINTS[1]))
        traits["threat-of-point"] = lambda mine, _: len(held(mine, low, _GOOD_POINTS[1])) > size
    if len(row) >= _PRIME:
        far_end = facing(row[0])
        traits["threat-to-escape"] = lambda mine, _: sum(mine[far_end:]) < sum(own[far_end:])
    plays, found = each_roll(board), []
    for kind, does in traits.items():
        rolls = tuple(roll for roll in plays if any(starmap(does, plays[roll])))
        if not _FEWEST_THREATS <= of_36(rolls) < 36:
            continue
        # A hit that is legal, but that nobody would make, is no threat.
        made = [roll for roll in rolls if does(*just_played(question.played(roll)))]
        if 3 * of_36(made) > of_36(rolls):
            rolls = tuple(made) if kind == "threat-to-hit" else rolls
            hit = {p for roll in made for p in hit_on(other, question.played(roll).mover)}
            where = map(facing, hit) if question.is_answer else hit
            fact = Fact(kind, is_own=not question.is_answer, num=of_36(rolls))
            points = tuple(where) if kind == "threat-to-hit" else ()
            found.append(Cause(Theme.THREAT, fact, question.without(rolls), points, (rolls,)))
    yield from sorted(found, key=lambda each: -each.weight)[:1]


def _score(question: CubeQuestion) -> Iterator[Cause]:
    if isinstance(question.situation.score, Score):
        money = for_money(question.situation)
        decision = question.searcher.cube(money, PLY)
        equities = CubeComparison(question.searcher, question.right).equities
        here, there = (sub(*equities(each)) for each in (question.decision, decision))
        if question.right is CubeChoice.NO_DOUBLE and not question.is_too_good:
            there = question.margin(decision)  # Too good for money is the farthest from too weak.
        elif question.right is CubeChoice.DOUBLE and decision.action is CubeAction.DOUBLE_PASS:
            # Waiting costs little in a huge pass, and that does not make it a weaker double.
            there = max(there, here + question.margin(decision) - question.gap)
        trial = Trial(Method.MONEY, here, there, (money,))
        yield Cause(Theme.SCORE, Fact("by-score", decision=decision), trial)


def _too_good(question: CubeQuestion) -> Iterator[Cause]:
    if question.is_too_good:
        # With no gammons, playing on could never be worth more than the point of a pass.
        trial = Trial(Method.NO_GAMMONS, question.gap, 2 * question.decision.chances.win - 2)
        yield Cause(Theme.TOO_GOOD, Fact("too-good"), trial)


def _cube(question: CubeQuestion) -> Iterator[Cause]:
    situation, decision, gap = question.situation, question.decision, question.gap
    chances, cube = decision.chances, situation.cube
    doubled = Payoffs.of(replace(situation, cube=Cube(2 * cube.value, CubeOwner.OPPONENT)))
    one = Payoffs.of(situation)
    # The doubled game is measured in its own unit, which these turn into that of the cube now.
    dead = one.lost[1] + (doubled.mean(chances) + 1) * (one.won[1] - one.lost[1]) / 2
    least = {CubeChoice.PASS: _GAMMONISH, CubeChoice.DOUBLE: MANY_GAMMONS}.get(question.right)
    if least and chances.win_gammon >= least:
        plain = chances._replace(win_gammon=0, win_backgammon=0)
        extra = (doubled.mean(chances) - doubled.mean(plain)) * (one.won[1] - one.lost[1]) / 2
        if question.right is CubeChoice.DOUBLE:  # Waiting would win the same gammons, undoubled.
            extra -= one.mean(chances) - one.mean(plain)
        yield Cause(Theme.GAMMON, Fact("gammon-risk"), Trial(Method.NO_GAMMONS, gap, gap - extra))
    if question.right is CubeChoice.TAKE:
        trial = Trial(Method.DEAD_CUBE, gap, 1 - dead)
        yield Cause(Theme.RECUBE, Fact("recube-value"), trial)
    if question.is_answer or question.is_too_good:
        return
    losers = rolls_that(lambda roll: question.rolls[roll].double_take > 1)
    if question.right is CubeChoice.DOUBLE and losers:
        trial = question.without(losers)
        yield Cause(Theme.MARKET_LOSERS, Fact("market-lost"), trial, rolls=(losers,))
    elif decision.action is CubeAction.NO_DOUBLE and not question.favours_doubler:
        rest = rolls_that(lambda roll: roll not in losers)
        yield Cause(Theme.MARKET_LOSERS, Fact("few-losers"), question.without(rest), rolls=(rest,))
        if cube.owner is CubeOwner.MOVER:
            centred = replace(situation, cube=Cube(cube.value))
            trial = question.instead(Method.CENTRED_CUBE, centred)
            yield Cause(Theme.RECUBE, Fact("keeps-cube"), trial)
