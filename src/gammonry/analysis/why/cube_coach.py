"""Sums up the evidence on a cube decision in a sentence or two, to whoever has to choose."""

from gammonry.analysis.why.cube import SEQUENCES, losers
from gammonry.analysis.why.judge import ways
from gammonry.analysis.why.reasons import CubeReasons
from gammonry.analysis.why.words import (
    TOSS_UP,
    Phrase,
    Words,
    listed,
    percent,
    roll_names,
    say,
    signed,
)
from gammonry.engine import CubeAction
from gammonry.rules import CubeOwner, Money, Score

_MONEY_TAKE_POINT = 0.25
_WORTH_SAYING = 0.025  # of the take point
_EASY, _BARELY, _FAR = 0.08, 0.01, 0.1  # between the wins and the take point
_FEW_LOSERS = 0.12
_FEW_ROLLS = 12
_GAMMONISH = 0.15


def summary(reasons: CubeReasons) -> Words:
    if reasons.contest.is_answer:
        return _for_taker(reasons)
    match reasons.decision.action:
        case CubeAction.TOO_GOOD:
            return _too_good(reasons)
        case CubeAction.NO_DOUBLE:
            return _no_double(reasons)
    return _double(reasons)


def _for_taker(reasons: CubeReasons) -> Words:
    decision, point = reasons.decision, reasons.take_point
    worth = Phrase(signed(-decision.double_take), "equities")
    if decision.should_beaver:
        return say("Beaver: once you own the cube you are the favourite, at ", worth, ".")
    advice = _advice(reasons, "Take" if decision.should_take else "Pass")
    wins = Phrase(f"{percent(point.wins)} of the games", "take")
    first = say(advice, "you win ", wins, " and need ", Phrase(percent(point.needed), "take"), ". ")
    if reasons.chosen == "beaver":
        return say(first, "A beaver needs you to be the favourite, and you are at ", worth, ".")
    return say(first, _cause(reasons))


def _cause(reasons: CubeReasons) -> Words:
    """What pushes the take point towards the right answer, if that is why it is right."""
    point, takes = reasons.take_point, reasons.decision.should_take
    sign = -1 if takes else 1
    score = sign * (point.plain - _MONEY_TAKE_POINT)
    gammons = sign * (point.with_gammons - point.plain)
    cube = point.with_gammons - point.needed if takes else 0.0
    most = max(score, gammons, cube)
    if abs(point.wins - point.needed) > most + _FAR:
        return say("It is not close.")
    is_telling = most >= _WORTH_SAYING
    if not is_telling and abs(score) < 2 * _WORTH_SAYING:
        if takes and -gammons >= _WORTH_SAYING:
            return say("That allows for the opponent's ", _gammons(reasons), ".")
        return say("Nothing else stands out.")
    if most == score or not is_telling:
        start = Phrase(percent(point.plain), "take")
        return say("At this score the take point starts from ", start, ", not 25%.")
    _, by_gammons, by_cube = (Phrase(f"{abs(step) / 10:.1f}%", "take") for step in point.steps)
    if most == cube:
        return say("Owning the cube takes ", by_cube, " off what you need.")
    if takes:
        return say("Your own gammons take ", by_gammons, " off what you need.")
    return say("The opponent's ", _gammons(reasons), " add ", by_gammons, " to what you need.")


def _too_good(reasons: CubeReasons) -> Words:
    return say(
        _advice(reasons, "Play on"),
        say("with ", _gammons(reasons), " the game is worth ", _waiting(reasons)),
        ", more than the +1.000 of a pass. ",
        say("You can still cash next turn after ", _market(reasons), "."),
    )


def _double(reasons: CubeReasons) -> Words:
    situation, point = reasons.situation, reasons.take_point
    score, word = situation.score, _word(reasons).capitalize()
    is_gammonish = reasons.decision.chances.win_gammon > _GAMMONISH
    if not reasons.decision.should_take:
        is_for_gammons = (
            is_gammonish and point.with_gammons - point.plain > point.needed - point.wins
        )
        because = say(", because of your ", _gammons(reasons)) if is_for_gammons else []
        return say(
            _advice(reasons, word),
            say("the opponent must pass, with ", _chances(reasons), because, ". "),
            say("Playing on is worth ", _waiting(reasons), " against that sure +1.000."),
        )
    if isinstance(score, Score) and score.away[1] <= situation.cube.value:
        cause = say("losing this game loses the match as it is, so a higher cube risks nothing")
    elif losers(reasons.market):
        cause = say("if you wait, ", _market(reasons), " lose your market", _led_by(reasons))
    else:
        cause = say("waiting is worth only ", _waiting(reasons))
    is_jacoby = isinstance(score, Money) and score.jacoby and word == "Double"
    if is_jacoby and is_gammonish:
        cause += say(", and your ", _gammons(reasons), " do not count until the cube is turned")
    how = "can just take" if point.wins - point.needed < _BARELY else "takes"
    takes = say(f". The opponent {how}, with ", _chances(reasons), ".")
    return say(_advice(reasons, word), cause, takes)


def _no_double(reasons: CubeReasons) -> Words:
    point, lost = reasons.take_point, losers(reasons.market)
    take = "an easy take" if point.wins - point.needed >= _EASY else "a take"
    answer = "a beaver" if reasons.decision.should_beaver else take
    advice = _advice(reasons, f"No {_word(reasons)}")
    first = say(advice, f"the opponent has {answer}, with ", _chances(reasons), ". ")
    if not lost:
        return say(first, "If you wait, ", Phrase("no sequence loses your market", "market"), ".")
    if lost < _FEW_LOSERS * SEQUENCES:
        return say(first, "If you wait, only ", _market(reasons), " lose your market.")
    return say(first, "Although ", _market(reasons), " lose your market, the rest outweigh them.")


def _led_by(reasons: CubeReasons) -> str:
    """Names the doubler's rolls behind most of the market losers, if they are few."""
    strong = tuple(each for each in reasons.market if each.losers >= 18)
    is_few = sum(ways(each.roll) for each in strong) <= _FEW_ROLLS
    if not is_few or 2 * losers(strong) <= losers(reasons.market):
        return ""
    names = listed(roll_names(each.roll for each in strong)).replace(" and ", " or ")
    return f", {'all' if losers(strong) == losers(reasons.market) else 'most'} after {names}"


def _advice(reasons: CubeReasons, advice: str) -> str:
    if not reasons.gap:
        return f"{advice}, though it hardly matters: "
    return f"{advice}{', by a hair' if reasons.gap < TOSS_UP else ''}: "


def _word(reasons: CubeReasons) -> str:
    return "double" if reasons.situation.cube.owner is CubeOwner.CENTRED else "redouble"


def _market(reasons: CubeReasons) -> Phrase:
    lost = losers(reasons.market)
    if lost == SEQUENCES:
        return Phrase(f"all {SEQUENCES:,} sequences", "market")
    share = f" ({lost / SEQUENCES:.0%})" if 0.01 <= lost / SEQUENCES <= 0.99 else ""
    return Phrase(f"{lost:,} of the {SEQUENCES:,} sequences{share}", "market")


def _chances(reasons: CubeReasons) -> Phrase:
    point = reasons.take_point
    return Phrase(f"{percent(point.wins)} wins against {percent(point.needed)} needed", "take")


def _gammons(reasons: CubeReasons) -> Phrase:
    return Phrase(f"{percent(reasons.decision.chances.win_gammon)} gammons", "take")


def _waiting(reasons: CubeReasons) -> Phrase:
    return Phrase(signed(reasons.decision.no_double), "equities")
