"""Gammons, the score, and the pips that a race wastes."""

from collections.abc import Iterator

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import BACK, BURIED, MIDPOINT, held
from gammonry.analysis.why.causes import Cause, Method, Trial
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.play_causes.pair import Pair
from gammonry.analysis.why.searcher import PLY, for_money
from gammonry.analysis.why.words import tenths
from gammonry.rules import BAR, OFF, Score
from gammonry.rules.steps import HOME, Side, rearmost

_GAMMONISH = 0.2
_MOST = 0.65  # of the gap; every good play gains a few gammons along with its wins
_CHEAP, _DEAR = 0.5, 1.3  # for money a gammon adds 1


def gammons(pair: Pair) -> Iterator[Cause]:
    ours, theirs = (line.outcome.chances for line in pair.lines)
    trial = Trial(Method.NO_GAMMONS, pair.gap, _by_wins(pair))
    if trial.carried < _MOST * pair.gap:
        return
    is_in_doubt = _GAMMONISH < ours.win < 1 - _GAMMONISH and trial.remaining > 0
    if is_in_doubt and max(ours.win_gammon, theirs.lose_gammon) < _GAMMONISH:
        return
    won = tenths(ours.win_gammon) - tenths(theirs.win_gammon)
    saved = tenths(theirs.lose_gammon) - tenths(ours.lose_gammon)
    by_winning, by_saving = won * pair.payoffs.gammon_won, saved * -pair.payoffs.gammon_lost
    if max(by_winning, 0) + max(by_saving, 0) < 500 * trial.carried:
        is_saving = theirs.lose_backgammon - ours.lose_backgammon > (
            ours.win_backgammon - theirs.win_backgammon
        )
        is_late = rearmost(pair.better.other) <= HOME
        kind = "runs-from-backgammon" if _is_leaving(pair) and is_late else "saves-backgammon"
        fact = Fact(kind if is_saving else "goes-for-backgammon")
    elif by_winning > by_saving:
        if ours.win_gammon < _GAMMONISH / 2 and not pair.has_race:
            return
        is_off = pair.has_race and pair.better.own[OFF] > pair.worse.own[OFF]
        kind = "off-for-gammon" if is_off else "goes-for-gammon"
        fact = Fact(kind, share=ours.win_gammon, other_share=theirs.win_gammon)
    else:
        kind = "saves-gammon"
        if pair.better.after.position.is_race and pair.worse.after.position.is_race:
            kind = _saving(pair)
        elif _is_hurrying(pair):
            kind = "runs-from-gammon" if _is_leaving(pair) else "saves-by-pips"
        fact = Fact(kind, share=ours.lose_gammon, other_share=theirs.lose_gammon)
    # As many gammons as wins would have come with any better play.
    yield Cause(Theme.GAMMON, fact, trial, discount=max(trial.remaining, 0))


def _is_leaving(pair: Pair) -> bool:
    ours, theirs = ((_pips_to(line.own, BACK - 1), sum(line.own[BACK:])) for line in pair.lines)
    return ours < theirs


def _is_hurrying(pair: Pair) -> bool:
    """Whether the better play spends more of the roll on coming home from a lost game."""
    better, worse = pair.lines
    is_alike = held(better.own) == held(worse.own) and not any(pair.differences(MIDPOINT + 1))
    is_lost = is_alike and better.outcome.chances.win < _GAMMONISH
    is_late = (is_lost or rearmost(better.other) <= HOME) and better.other == worse.other
    return is_late and _homeward(better.own) < _homeward(worse.own)


def _saving(pair: Pair) -> str:
    ours, theirs = pair.better.own, pair.worse.own
    if ours[OFF] > theirs[OFF]:
        return "saves-by-bearing-off"
    if _homeward(ours) < _homeward(theirs):
        return "saves-by-pips"
    return "saves-by-crossing" if _crossovers(ours) < _crossovers(theirs) else "saves-gammon"


def score(pair: Pair) -> Iterator[Cause]:
    away = pair.better.before.score
    if not isinstance(away, Score):
        return
    money = tuple(for_money(line.after) for line in pair.lines)
    better, worse = (pair.better.searcher.outcome(each, PLY).chances for each in money)
    trial = Trial(Method.MONEY, pair.gap, better.cubeless_equity - worse.cubeless_equity, money)
    ours, theirs = (line.outcome.chances for line in pair.lines)
    won, lost = pair.payoffs.gammon_won, -pair.payoffs.gammon_lost
    # What each kind of gammon gives the better play, beyond what it would for money.
    by_won = (won - 1) * (ours.win_gammon - theirs.win_gammon)
    by_lost = (lost - 1) * (theirs.lose_gammon - ours.lose_gammon)
    if max(by_won, by_lost) <= 0:
        return
    worth = won if by_won > by_lost else lost
    if min(trial.carried, by_won + by_lost) < _MOST * pair.gap or _CHEAP < worth < _DEAR:
        return
    if by_won > by_lost:
        kind = "wins-dear" if worth > 1 else "wins-cheap" if worth else "wins-nothing"
    else:
        kind = "losses-dear" if worth > 1 else "losses-cheap" if worth else "losses-nothing"
    yield Cause(Theme.SCORE, Fact(kind), trial)


def wastage(pair: Pair) -> Iterator[Cause]:
    if pair.better.after.position.is_race and pair.worse.after.position.is_race:
        yield from _wasted(pair)


def near_race(pair: Pair) -> Iterator[Cause]:
    """The sides have all but passed each other, and neither play leaves a shot."""
    is_past = all(rearmost(side) <= MIDPOINT + 3 for line in pair.lines for side in line.board)
    is_safe = not any(any(line.targets.values()) for line in pair.lines)
    if is_past and is_safe and _homeward(pair.better.own) < _homeward(pair.worse.own):
        yield from _wasted(pair)


def _wasted(pair: Pair) -> Iterator[Cause]:
    ours, theirs = pair.better.own, pair.worse.own
    trial = Trial(Method.NO_WINS, pair.gap, pair.gap - _by_wins(pair))
    if ours[OFF] > theirs[OFF]:
        fact = Fact("more-off", num=ours[OFF] - pair.before[OFF])
    elif _crossovers(ours) < _crossovers(theirs):
        is_home = sum(ours[HOME + 1 :]) < sum(theirs[HOME + 1 :])
        fact = Fact("more-home" if is_home else "more-crossovers")
    elif _homeward(ours) < _homeward(theirs):
        fact = Fact("wastes-pips", num=_homeward(theirs) - _homeward(ours))
    elif gaps := [
        p for p in range(min(rearmost(theirs), HOME), OFF, -1) if ours[p] > 0 == theirs[p]
    ]:
        fact = Fact("opens-gap" if pair.before[gaps[0]] else "fills-gap", points=gaps[:1])
        yield Cause(Theme.WASTAGE, fact, trial, (gaps[0],))
        return
    elif low := [p for p in range(1, BURIED + 1) if theirs[p] > max(ours[p], 2)]:
        yield Cause(Theme.WASTAGE, Fact("piles-low", points=low[:1]), trial, (low[0],))
        return
    else:
        fact = Fact("wastes-less")
    yield Cause(Theme.WASTAGE, fact, trial)


def _by_wins(pair: Pair) -> float:
    return pair.payoffs.win * (pair.better.outcome.chances.win - pair.worse.outcome.chances.win)


def _homeward(side: Side) -> int:
    """The pips needed to bring every checker home."""
    return _pips_to(side, HOME)


def _pips_to(side: Side, goal: int) -> int:
    return sum(side[point] * (point - goal) for point in range(goal + 1, BAR + 1))


def _crossovers(side: Side) -> int:
    return sum(side[point] * ((point - 1) // HOME) for point in range(HOME + 1, BAR + 1))
