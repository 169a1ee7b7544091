"""Chooses what to say of two plays: the main reason, a second, and what the better one pays."""

from collections.abc import Iterator
from itertools import islice

from gammonry.analysis.themes import Theme
from gammonry.analysis.why.board import BACK, BURIED, held
from gammonry.analysis.why.causes import Cause
from gammonry.analysis.why.facts import MOST_SENTENCES, Fact
from gammonry.analysis.why.main_reason import OF_RESULTS, spoken
from gammonry.analysis.why.reasons import PlayEvidence, PlayReasons
from gammonry.analysis.why.split import Part, Split
from gammonry.analysis.why.wording.plain import PLAIN
from gammonry.analysis.why.words import tenths

_WORTH_SAYING = 0.2  # of the gap
_TEMPTING = 0.03  # of equity
_BOLD = 4  # more shots
_OUTWEIGHED = "worth-the-hit", "worth-the-point", "worth-the-anchor"
_OF_WHOLE_PLAY = (
    *("stays-back", "stays-for-shots", "keeps-contact", "hits-two", "more-off"),
    *("runs-two", "runs-together", "runs-all", "brings-round", "shifts-point", "switches-on-blot"),
)
"""These speak of a checker that stays or of several that move, which may be true of no one move."""


def play_facts(reasons: PlayReasons) -> list[Fact]:
    first, *rest = islice(_facts(reasons), MOST_SENTENCES)
    play, other = _differing(reasons)
    later = (
        about(reasons, fact) if fact.kind in _OF_WHOLE_PLAY else fact.having(play=play, other=other)
        for fact in rest
    )
    return [about(reasons, first), *later]


def plain_play_facts(reasons: PlayReasons) -> list[Fact]:
    """The main reason alone."""
    if reasons.is_close:
        kind = "plain-close"
    elif reasons.better.after.position.is_over:
        kind = "plain-ends-game"
    elif not reasons.causes:
        kind = "plain-unclear"
    else:
        main = spoken(reasons)[0].sides[0]
        kind = f"plain-{main.fact.kind}"
        kind = kind if kind in PLAIN else f"plain-{main.theme.value}"
    return [about(reasons, Fact(kind))]


def about(reasons: PlayReasons, fact: Fact) -> Fact:
    return fact.having(play=reasons.better.play, other=reasons.worse.play)


def _differing(reasons: PlayReasons) -> tuple[str, str]:
    """Once named, plays go by the moves that they do not share, as they do in conversation."""
    ours, theirs = (str(line.play).split() for line in reasons.lines)
    play = " ".join(move for move in ours if move not in theirs)
    other = " ".join(move for move in theirs if move not in ours)
    return (play, other) if play and other else (" ".join(ours), " ".join(theirs))


def _facts(reasons: PlayReasons) -> Iterator[Fact]:
    better, worse, gap = reasons.better, reasons.worse, reasons.split.gap
    if reasons.is_close:
        if _is_passed(better) and _is_passed(worse):
            yield Fact("close-and-passed", gap=gap) if gap else Fact("equal-and-passed")
        else:
            yield Fact("close-plays", gap=gap) if gap else Fact("equal-plays")
        return
    if better.after.position.is_over:
        yield Fact("ends-game", gap=gap)
        return
    causes = spoken(reasons)
    if reasons.is_disputed:
        yield Fact("disputed-play", ply=reasons.ply)
        yield from (cause.fact for cause in causes[:1])
        return
    if reasons.is_reversed:
        yield Fact("order-reversed", ply=reasons.ply)
    main, *more = [cause.fact for cause in causes] or [Fact("unclear-reason", gap=gap)]
    has_results = any(cause.theme in OF_RESULTS for cause in causes)
    price = [] if has_results else list(islice(_prices(reasons, causes), 1))
    # "That matters more" must follow the reason that does.
    is_weighed = any(fact.kind in _OUTWEIGHED for fact in price)
    yield from (main, *price, *more) if is_weighed else (main, *more, *price)
    if worse.is_doubled and not better.is_doubled:
        yield Fact("doubled-out" if _is_passed(worse) else "gives-a-double")
    if not any(cause.theme is Theme.GAMMON for cause in causes):
        yield _results(reasons.split)


def _prices(reasons: PlayReasons, causes: list[Cause]) -> Iterator[Fact]:
    """What the worse play has in its favour, unless a sentence has weighed that already."""
    said = {side.fact.kind for cause in causes for side in cause.sides}
    themes = {side.theme for cause in causes for side in cause.sides}
    ours, theirs = (len(held(line.own, 1, BACK - 2)) for line in reasons.pair.lines)
    has_more = theirs > ours
    for merit in reasons.merits:
        fields, point = merit.fact.fields, merit.points[0]
        if merit.weight < _TEMPTING or merit.theme in themes:
            continue
        if {"num", "ours", "rival"} <= fields.keys():  # It counts shots at each play's blots.
            if fields["num"] - fields["ours"] >= _BOLD and Theme.PAY_NOW not in themes:
                yield Fact("worth-more-shots" if fields["ours"] else "worth-the-shots", **fields)
        elif merit.theme is Theme.ANCHOR:
            yield Fact("worth-the-anchor", point=point)
        elif point in reasons.pair.worse.hits and point not in reasons.pair.better.hits:
            if Theme.RETURN_SHOTS not in themes and "hits-too-deep" not in said:
                yield Fact("worth-the-hit", point=point)
        elif "points" in fields and point > BURIED and has_more and "better-point" not in said:
            yield Fact("worth-the-point", points=[point])


def _results(split: Split) -> Fact:
    parts = (split.wins, split.gammons_won, split.gammons_lost)
    large = [part for part in parts if abs(part.millipoints) >= _WORTH_SAYING * split.gap]
    if 2 * split.cube <= split.gap and not any(part.millipoints > 0 for part in large):
        large += [part for part in parts if part.millipoints > 0]
    large.sort(key=lambda part: -abs(part.millipoints))
    gains = [_result(split, part) for part in large if part.millipoints > 0]
    costs = [_result(split, part) for part in large if part.millipoints < 0]
    if not gains:
        return Fact("gains-by-cube")
    if costs:
        return Fact("gains-at-a-price", gains=gains, costs=costs)
    return Fact("gains-results", gains=gains)


def _result(split: Split, part: Part) -> Fact:
    more = tenths(part.better) - tenths(part.worse)
    is_loss, is_gain = part is split.gammons_lost, part.millipoints > 0
    if more * part.weight * part.millipoints <= 0:  # the gammons alone point the other way
        if is_loss:
            return Fact("fewer-lost-backgammons" if is_gain else "more-lost-backgammons")
        return Fact("more-backgammons" if is_gain else "fewer-backgammons")
    if part is split.wins:
        kind = "more-wins" if more > 0 else "fewer-wins"
    elif is_loss:
        kind = "more-lost-gammons" if more > 0 else "fewer-lost-gammons"
    else:
        kind = "more-gammons" if more > 0 else "fewer-gammons"
    return Fact(kind, share=abs(more) / 1000)


def _is_passed(play: PlayEvidence) -> bool:
    return play.is_doubled and not (play.outcome.answer and play.outcome.answer.should_take)
