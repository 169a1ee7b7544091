"""Chooses what to say of a cube decision, to whoever has to make it."""

from collections.abc import Iterator

from gammonry.analysis.judge import CubeChoice
from gammonry.analysis.why.cube import SEQUENCES, losers
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.reasons import TOSS_UP, CubeReasons
from gammonry.engine import CubeAction
from gammonry.rules import CubeOwner, Money, Score

_MONEY_TAKE_POINT = 0.25
_WORTH_SAYING = 0.025  # of the take point
_EASY, _BARELY, _FAR = 0.08, 0.01, 0.1  # between the wins and the take point
_FEW_LOSERS = 0.12
_FEW_ROLLS = 12
_GAMMONISH = 0.15


def cube_facts(reasons: CubeReasons) -> Iterator[Fact]:
    decision, first = reasons.decision, reasons.comparison.first
    if reasons.comparison.is_answer and decision.should_beaver:
        yield Fact("right-beaver", equity=-decision.double_take)
    elif reasons.comparison.is_answer:
        yield _advice(reasons, first.value)
        yield _against_take_point("your-wins", reasons)
        if reasons.chosen is CubeChoice.BEAVER:
            yield Fact("wrong-beaver", equity=-decision.double_take)
        else:
            yield _cause_of_answer(reasons)
    elif decision.action is CubeAction.TOO_GOOD:
        yield _advice(reasons, "play on")
        yield Fact("too-good", gammons=decision.chances.win_gammon, equity=decision.no_double)
        is_sure = losers(reasons.market) == SEQUENCES
        yield Fact("always-cash-later") if is_sure else _market("cash-later", reasons)
    else:
        yield _advice(reasons, reasons.name_of(first))
        if first is CubeChoice.NO_DOUBLE:
            yield from _no_double(reasons)
        else:
            yield from _double_take(reasons) if decision.should_take else _double_pass(reasons)


def _advice(reasons: CubeReasons, choice: str) -> Fact:
    if not reasons.gap:
        return Fact("advice-either-way", choice=choice)
    return Fact("advice-by-a-hair" if reasons.gap < TOSS_UP else "clear-advice", choice=choice)


def _cause_of_answer(reasons: CubeReasons) -> Fact:
    """What pushes the take point towards the right answer, if that is why it is right."""
    point, takes = reasons.take_point, reasons.decision.should_take
    their_gammons = reasons.decision.chances.win_gammon
    sign = -1 if takes else 1
    score = sign * (point.plain - _MONEY_TAKE_POINT)
    gammons = sign * (point.with_gammons - point.plain)
    cube = point.with_gammons - point.needed if takes else 0.0
    most = max(score, gammons, cube)
    if abs(point.wins - point.needed) > most + _FAR:
        return Fact("not-close")
    is_large = most >= _WORTH_SAYING
    if not is_large and abs(score) < 2 * _WORTH_SAYING:
        if takes and -gammons >= _WORTH_SAYING:
            return Fact("allows-for-gammons", gammons=their_gammons)
        return Fact("nothing-else")
    if most == score or not is_large:
        return Fact("take-point-of-score", share=point.plain)
    _, by_gammons, by_cube = (abs(step) / 1000 for step in point.steps)
    if most == cube:
        return Fact("cube-helps", share=by_cube)
    kind = "gammons-help" if takes else "gammons-hurt"
    return Fact(kind, gammons=their_gammons, share=by_gammons)


def _double_pass(reasons: CubeReasons) -> Iterator[Fact]:
    point, gammons = reasons.take_point, reasons.decision.chances.win_gammon
    if gammons > _GAMMONISH and point.with_gammons - point.plain > point.needed - point.wins:
        yield _against_take_point("pass-for-gammons", reasons, gammons=gammons)
    else:
        yield _against_take_point("must-pass", reasons)
    yield Fact("playing-on", equity=reasons.decision.no_double)


def _double_take(reasons: CubeReasons) -> Iterator[Fact]:
    point, gammons = reasons.take_point, reasons.decision.chances.win_gammon
    score, cube = reasons.situation.score, reasons.situation.cube
    if isinstance(score, Score) and score.away[1] <= cube.value:
        yield Fact("nothing-to-risk")
    elif lost := losers(reasons.market):
        yield Fact("market-always-lost") if lost == SEQUENCES else _market("market-lost", reasons)
        yield from _market_rolls(reasons)
    else:
        yield Fact("waiting-is-worse", equity=reasons.decision.no_double)
    is_jacoby = isinstance(score, Money) and score.jacoby and cube.owner is CubeOwner.CENTRED
    if is_jacoby and gammons > _GAMMONISH:
        yield Fact("jacoby-gammons", gammons=gammons)
    is_bare = point.wins - point.needed < _BARELY
    yield _against_take_point("just-takes" if is_bare else "opponent-takes", reasons)


def _no_double(reasons: CubeReasons) -> Iterator[Fact]:
    point, lost = reasons.take_point, losers(reasons.market)
    take = "has-easy-take" if point.wins - point.needed >= _EASY else "has-take"
    yield _against_take_point("has-beaver" if reasons.decision.should_beaver else take, reasons)
    kind = "few-losers" if lost < _FEW_LOSERS * SEQUENCES else "losers-outweighed"
    yield _market(kind, reasons) if lost else Fact("no-losers")


def _market_rolls(reasons: CubeReasons) -> Iterator[Fact]:
    """Name the doubler's rolls behind most of the market losers, if they are few."""
    lost = losers(reasons.market)
    strong = tuple(each for each in reasons.market if each.losers >= 18)
    if sum(each.roll.ways for each in strong) <= _FEW_ROLLS and 2 * losers(strong) > lost:
        kind = "all-losers-after" if losers(strong) == lost else "most-losers-after"
        yield Fact(kind, any_of=[each.roll for each in strong])


def _market(kind: str, reasons: CubeReasons) -> Fact:
    lost = losers(reasons.market)
    return Fact(kind, num=lost, rough_share=lost / SEQUENCES)


def _against_take_point(kind: str, reasons: CubeReasons, **more: float) -> Fact:
    return Fact(kind, wins=reasons.take_point.wins, needed=reasons.take_point.needed, **more)
