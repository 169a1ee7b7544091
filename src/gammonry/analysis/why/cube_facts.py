"""Chooses what to say of a cube decision, to whoever has to make it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from gammonry.analysis.plans import GamePlan, game_plan
from gammonry.analysis.themes import Theme
from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.comparison import right_choices
from gammonry.analysis.why.cube import SEQUENCES, losers, take_point
from gammonry.analysis.why.cube_causes import MANY_GAMMONS
from gammonry.analysis.why.facts import MOST_SENTENCES, Fact
from gammonry.analysis.why.reasons import TOSS_UP, CubeReasons
from gammonry.analysis.why.searcher import PLY, for_money
from gammonry.analysis.why.words import tenths
from gammonry.engine import CubeAction, CubeDecision
from gammonry.rules import CubeOwner, Money, Score
from gammonry.rules.choices import CubeChoice

_WORTH_SAYING = 0.02  # of the take point
_EASY = 0.08  # between the wins and the take point
_FEW_LOSERS = 0.12
_GAMMONISH = 0.15
_MINOR = 0.15  # of the weightiest thing on the board
_STRUCTURES = 2  # things said of the position, beside the race and the threat
_SMALL_EDGE = 0.6  # of the games
_CLEARLY = 0.04  # of equity; a verdict that is closer for money is not the score's doing alone
_WITH_SCORE = {
    "advice-for-yours": "advice-for-yours-and-score",
    "advice-for-opposing": "advice-for-opposing-and-score",
    "advice-for-both": "advice-for-both-and-score",
}
_TROUBLES = (
    *("on-bar", "no-anchor", "open-to-attack", "still-back", "behind-prime"),
    *("has-blots", "to-clear"),
)


def cube_facts(reasons: CubeReasons) -> list[Fact]:
    return list(islice(_facts(reasons), MOST_SENTENCES))


def plain_cube_facts(reasons: CubeReasons) -> list[Fact]:
    """The verdict, and the main thing behind it."""
    first, question = reasons.comparison.first, reasons.question
    is_ahead = reasons.decision.chances.win > 0.5
    verdict = {
        CubeChoice.DOUBLE: "plain-double" if is_ahead else "plain-double-anyway",
        CubeChoice.TAKE: "plain-take",
        CubeChoice.PASS: "plain-pass",
    }.get(first, "plain-no-double" if is_ahead else "plain-not-ahead")
    facts = [Fact("plain-too-good" if question.is_too_good else verdict)]
    if _reversed_for_money(reasons):
        return [*facts, Fact("plain-by-score")]
    return facts + [Fact(_plain(each)) for each in spoken(reasons)[:1]]


def _plain(cause: Cause) -> str:
    is_own, kind = cause.fact.fields["is_own"], cause.fact.kind
    if kind in ("small-lead", "no-lead"):
        return "plain-close-race"
    if kind in ("fewer-left", "checkers-off"):
        return "plain-you-have-fewer" if is_own else "plain-opponent-has-fewer"
    if kind in ("weak-board", "crashed-board"):
        return "plain-your-weak-board" if is_own else "plain-opposing-weak-board"
    if cause.theme is Theme.RACE:
        return "plain-you-lead" if is_own else "plain-opponent-leads"
    if cause.theme is Theme.THREAT:
        return "plain-you-threaten" if is_own else "plain-opponent-threatens"
    if kind in _TROUBLES:
        return "plain-your-trouble" if is_own else "plain-opposing-trouble"
    return "plain-your-board" if is_own else "plain-opposing-board"


def spoken(reasons: CubeReasons) -> list[Cause]:
    """The causes on the board: the race, the threat, and the most that the position holds."""
    found = [each for each in reasons.causes if "is_own" in each.fact.fields]
    least = _MINOR * max((each.weight for each in found), default=0)
    found = [each for each in found if each.weight >= least]
    structure = [each for each in found if each.theme not in (Theme.RACE, Theme.THREAT)]
    return [each for each in found if each not in structure[_STRUCTURES:]]


def cube_plan(reasons: CubeReasons) -> GamePlan:
    """The chooser's plan. One who is said to have blots to attack is not simply racing."""
    position = reasons.situation.position
    plan = game_plan(position.swapped() if reasons.comparison.is_answer else position)
    facts = (cause.fact for cause in spoken(reasons))
    attacks = any(fact.kind == "open-to-attack" and not fact.fields["is_own"] for fact in facts)
    is_doubling = reasons.question.favours_doubler and not reasons.comparison.is_answer
    return GamePlan.BLITZ if plan is GamePlan.RACE and attacks and is_doubling else plan


def _facts(reasons: CubeReasons) -> Iterator[Fact]:
    decision = reasons.decision
    is_too_good = reasons.question.is_too_good
    choice = "play on" if is_too_good else reasons.name_of(reasons.right)
    score, board = reasons.situation.score, who_has(spoken(reasons))
    money = _reversed_for_money(reasons)
    if reasons.is_disputed:
        yield Fact("disputed-cube", choice=choice, ply=reasons.ply)
        yield from board
        return
    if reasons.comparison.is_answer and decision.should_beaver:
        yield Fact("right-beaver", equity=-decision.double_take)
        yield from board
        return
    if money and isinstance(score, Score) and not _has_nothing_to_risk(reasons):
        own, other = (score.swapped() if reasons.comparison.is_answer else score).away
        yield Fact(money, choice=choice, own=own, other=other)
        yield from (*_score(reasons), *board)
    elif decision.action is CubeAction.TOO_GOOD and is_too_good:
        yield Fact("too-good", gammons=decision.chances.win_gammon, equity=decision.no_double)
        yield from board
    elif leading := _outweighs_the_board(reasons, choice):
        yield leading
        yield from board
        yield from (each for each in _figures(reasons) if each.kind != "not-favourite")
        return
    elif reasons.gap < TOSS_UP and reasons.is_clear:
        yield Fact("deeper-not-close", choice=choice, ply=reasons.ply)
        yield from board
    elif reasons.gap < TOSS_UP:
        yield Fact("advice-by-a-hair" if reasons.gap else "advice-either-way", choice=choice)
        yield from board
    elif causes := spoken(reasons) + _gammon_threat(reasons):
        (advice,) = who_has(causes, choice)
        yield Fact(_WITH_SCORE[advice.kind], **advice.fields) if _tips(reasons) else advice
    elif reasons.comparison.is_answer:
        yield _against_take_point("advice-by-take-point", reasons).having(choice=choice)
        yield from (*_score(reasons), *islice(_figures(reasons), 1, None))
        return
    else:
        yield Fact("advice-by-wins", choice=choice, wins=decision.chances.win)
    figures, *rest = _figures(reasons)
    yield figures
    yield from () if money else _score(reasons)
    yield from rest


def _tips(reasons: CubeReasons) -> bool:
    """Whether the score makes the whole gap, and a wide one, though money is too close to call."""
    cause = _cause(reasons, Theme.SCORE)
    return bool(cause and cause.trial.remaining < _CLEARLY <= cause.trial.carried / 2)


def _gammon_threat(reasons: CubeReasons) -> list[Cause]:
    """The doubler's gammons, as one more thing that they have."""
    cause = _cause(reasons, Theme.GAMMON)
    if not cause or reasons.decision.chances.win_gammon < MANY_GAMMONS:
        return []
    return [replace(cause, fact=Fact("many-gammons", is_own=not reasons.comparison.is_answer))]


def _outweighs_the_board(reasons: CubeReasons, choice: str) -> Fact | None:
    """A reason for the doubler that holds whatever the details of the position."""
    situation, chances = reasons.situation, reasons.decision.chances
    if reasons.comparison.first is CubeChoice.NO_DOUBLE and chances.win < _SMALL_EDGE:
        is_small = not reasons.question.is_too_good and reasons.gap > _CLEARLY * 1000
        return Fact("too-few-wins", choice=choice, wins=chances.win) if is_small else None
    if reasons.comparison.first is not CubeChoice.DOUBLE:
        return None
    if _has_nothing_to_risk(reasons):
        return Fact("advice-with-nothing-to-risk", choice=choice)
    if situation.score == Score((2, 2)) and _cause(reasons, Theme.MARKET_LOSERS):
        return Fact("both-two-away", choice=choice)
    if _is_jacoby(reasons) and chances.win_gammon > _GAMMONISH:
        plain = reasons.comparison.searcher.cube(for_money(situation), PLY)
        if plain.action is CubeAction.TOO_GOOD:
            return Fact("jacoby-cashes", choice=choice, gammons=chances.win_gammon)
    return None


def _has_nothing_to_risk(reasons: CubeReasons) -> bool:
    score, cube = reasons.situation.score, reasons.situation.cube
    is_double = reasons.comparison.first is CubeChoice.DOUBLE
    return is_double and isinstance(score, Score) and score.away[1] <= cube.value


def _is_jacoby(reasons: CubeReasons) -> bool:
    score, cube = reasons.situation.score, reasons.situation.cube
    return isinstance(score, Money) and score.jacoby and cube.owner is CubeOwner.CENTRED


def _cause(reasons: CubeReasons, theme: Theme) -> Cause | None:
    return next((each for each in reasons.causes if each.theme is theme), None)


def who_has(causes: list[Cause], choice: str | None = None) -> list[Fact]:
    """One sentence for all these things on the board, or none. It may begin with the verdict."""
    facts = [cause.fact for cause in causes]
    yours = [fact for fact in facts if fact.fields["is_own"]]
    opposing = [fact for fact in facts if fact not in yours]
    if not facts:
        return []
    side = 2 if yours and opposing else 0 if yours else 1
    if choice is None:
        return [
            Fact(("you-have", "opponent-has", "both-have")[side], yours=yours, opposing=opposing)
        ]
    kind = ("advice-for-yours", "advice-for-opposing", "advice-for-both")[side]
    return [Fact(kind, choice=choice, yours=yours, opposing=opposing)]


def _reversed_for_money(reasons: CubeReasons) -> str | None:
    """The kind of fact that gives the right choice for money, if the score reverses it."""
    if not (cause := _cause(reasons, Theme.SCORE)):
        return None
    decision = cause.fact.fields["decision"]
    money = right_choices(decision)[reasons.comparison.is_answer]
    is_too_good = decision.action is CubeAction.TOO_GOOD
    is_same = money is reasons.comparison.first
    if money is CubeChoice.NO_DOUBLE:  # Too good and not good enough are opposite verdicts.
        is_same &= is_too_good == reasons.question.is_too_good
    if is_same or cause.trial.remaining > -_CLEARLY:
        return None
    return {
        CubeChoice.DOUBLE: "money-doubles",
        CubeChoice.TAKE: "money-takes",
        CubeChoice.PASS: "money-passes",
    }.get(money, "money-plays-on" if is_too_good else "money-waits")


def _score(reasons: CubeReasons) -> Iterator[Fact]:
    """What the score changes against money, if it is a cause."""
    cause, score = _cause(reasons, Theme.SCORE), reasons.situation.score
    if not cause or not isinstance(score, Score):
        return
    money: CubeDecision = cause.fact.fields["decision"]
    needed = reasons.take_point.needed
    points = {"needed": needed, "share": take_point(for_money(reasons.situation), money).needed}
    (own, other), cube = score.away, reasons.situation.cube.value
    gammons, is_double = money.chances.win_gammon, reasons.comparison.first is CubeChoice.DOUBLE
    if reasons.comparison.is_answer:
        if _reversed_for_money(reasons):
            yield Fact("score-take-point", **points)
        elif abs(needed - points["share"]) >= _WORTH_SAYING:
            yield Fact("money-take-point", **points)
    elif reasons.question.is_too_good:
        yield Fact("gammon-needed")
    elif not is_double:
        if own <= 2 * cube and (gammons > _GAMMONISH or other > 2 * cube):
            yield Fact("free-redouble" if other > 2 * cube else "no-gammons-after")
        elif points["share"] - needed >= _WORTH_SAYING:
            yield Fact("score-opposing-take-point", **points)
        else:
            yield Fact("leader-waits" if own < other else "score-against-doubling")
    elif other <= cube:
        yield Fact("nothing-to-risk")
    elif money.action is CubeAction.TOO_GOOD:
        yield Fact("gammon-not-needed")
    elif 2 * cube < own <= 4 * cube and gammons > _GAMMONISH:
        yield Fact("gammon-wins-match", gammons=reasons.decision.chances.win_gammon)
    elif other <= 2 * cube:
        yield Fact("no-redouble")
    elif needed - points["share"] >= _WORTH_SAYING:
        yield Fact("score-opposing-take-point", **points)
    else:
        yield Fact("trailer-doubles" if own > other else "score-for-doubling")


def _figures(reasons: CubeReasons) -> Iterator[Fact]:
    if reasons.comparison.is_answer:
        return _answer(reasons)
    if reasons.question.is_too_good:
        is_sure = losers(reasons.market) == SEQUENCES
        return iter([Fact("always-cash-later") if is_sure else _market("cash-later", reasons)])
    if reasons.comparison.first is CubeChoice.NO_DOUBLE:
        return _no_double(reasons)
    return _double_take(reasons) if reasons.decision.should_take else _double_pass(reasons)


def _answer(reasons: CubeReasons) -> Iterator[Fact]:
    point, decision = reasons.take_point, reasons.decision
    gammons = decision.chances.win_gammon
    is_gammonish = gammons > _GAMMONISH and point.with_gammons - point.plain >= _WORTH_SAYING
    if decision.should_take:
        kind = "wins-despite-gammons" if is_gammonish else "your-wins"
    else:
        kind = "gammon-risk" if is_gammonish and _cause(reasons, Theme.GAMMON) else "only-wins"
    yield _against_take_point(kind, reasons, gammons=gammons)
    if reasons.chosen is CubeChoice.BEAVER:
        yield Fact("wrong-beaver", equity=-decision.double_take)
    if _cause(reasons, Theme.RECUBE) and point.with_gammons - point.needed >= _WORTH_SAYING:
        yield Fact("recube-value", share=-point.steps[2] / 1000)


def _double_pass(reasons: CubeReasons) -> Iterator[Fact]:
    point, gammons = reasons.take_point, reasons.decision.chances.win_gammon
    if tenths(point.wins) == tenths(point.needed):
        yield Fact("bare-pass", wins=point.wins)
    elif gammons > _GAMMONISH and point.with_gammons - point.plain > point.needed - point.wins:
        yield _against_take_point("pass-for-gammons", reasons, gammons=gammons)
    else:
        yield _against_take_point("must-pass", reasons)
    yield Fact("playing-on", equity=reasons.decision.no_double)


def _double_take(reasons: CubeReasons) -> Iterator[Fact]:
    if lost := losers(reasons.market):
        yield Fact("market-always-lost") if lost == SEQUENCES else _market("market-lost", reasons)
    else:
        yield Fact("waiting-is-worse", equity=reasons.decision.no_double)
    if _is_jacoby(reasons) and (gammons := reasons.decision.chances.win_gammon) > _GAMMONISH:
        yield Fact("jacoby-gammons", gammons=gammons)
    yield _against_take_point("opponent-takes", reasons)


def _no_double(reasons: CubeReasons) -> Iterator[Fact]:
    point, lost = reasons.take_point, losers(reasons.market)
    if point.wins > 1 / 2:
        yield Fact("not-favourite", wins=point.wins)
        return
    kind = "few-losers" if lost < _FEW_LOSERS * SEQUENCES else "losers-outweighed"
    yield _market(kind, reasons) if lost else Fact("no-losers")
    if (cause := _cause(reasons, Theme.RECUBE)) and cause.trial.remaining < 0:
        yield cause.fact
    take = "has-easy-take" if point.wins - point.needed >= _EASY else "has-take"
    yield _against_take_point("has-beaver" if reasons.decision.should_beaver else take, reasons)


def _market(kind: str, reasons: CubeReasons) -> Fact:
    return Fact(kind, rough_share=losers(reasons.market) / SEQUENCES)


def _against_take_point(kind: str, reasons: CubeReasons, **more: float) -> Fact:
    return Fact(kind, wins=reasons.take_point.wins, needed=reasons.take_point.needed, **more)
