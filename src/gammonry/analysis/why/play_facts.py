"""Chooses what to say of two plays: the results, the counts behind them, and the key rolls."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from gammonry.analysis.why import replies
from gammonry.analysis.why.counts import BURIED, of_36
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.reasons import TOSS_UP, PlayEvidence, PlayReasons
from gammonry.analysis.why.replies import RollComparison
from gammonry.analysis.why.split import Part, Split
from gammonry.analysis.why.words import tenths
from gammonry.rules import BAR

_WORTH_SAYING = 0.2  # of the gap
_BOLD = 4  # more shots
_DEAR_GAMMON = 1.4  # for money it is 1
_MOST_COUNTS = 2
_MOSTLY, _ALL = 0.7, 0.995
_SHOTS_MATTER = 0.35  # of the better play's gain, on the rolls that hit only after the other
_LONG_PRIME = 4
_MIDPOINT = 13
_BACK = 24  # nobody holds this point for its own sake


def play_facts(reasons: PlayReasons) -> Iterator[Fact]:
    better, gap = reasons.better, reasons.split.gap
    if gap < TOSS_UP:
        if _is_passed(better) and _is_passed(reasons.worse):
            yield Fact("close-and-passed", gap=gap) if gap else Fact("equal-and-passed")
        else:
            yield Fact("close-plays", gap=gap) if gap else Fact("equal-plays")
        return
    if better.after.position.is_over:
        yield Fact("ends-game", play=better.play, gap=gap)
        return
    if reasons.is_disputed:
        yield Fact("order-reversed", ply=reasons.ply)
    results, *remarks = _results(reasons)
    # Each theme yields what the better play does and the other does not, the weightiest first.
    themes = _hits, _shots, _contact, _points, _checkers
    counts = list(islice(chain.from_iterable(theme(reasons) for theme in themes), _MOST_COUNTS))
    yield from (results, *counts, *remarks)
    yield from _what_follows(reasons, has_counts=bool(counts))


def _results(reasons: PlayReasons) -> Iterator[Fact]:
    """Yield the results that make the gap with what they cost, and then any remark on them."""
    split, play = reasons.split, reasons.better.play
    parts = (split.wins, split.gammons_won, split.gammons_lost)
    large = [part for part in parts if abs(part.millipoints) >= _WORTH_SAYING * split.gap]
    large.sort(key=lambda part: -abs(part.millipoints))
    gained = [part for part in large if part.millipoints > 0]
    if not gained:
        yield Fact("gains-by-cube", play=play)
        return
    gains = [_result(split, part) for part in gained]
    shots, other = (of_36(each.counts.shots) for each in (reasons.better, reasons.worse))
    if costs := [_result(split, part) for part in large if part.millipoints < 0]:
        yield Fact("gains-at-a-price", play=play, gains=gains, costs=costs)
    elif shots - other >= _BOLD:
        kind = "gains-despite-more-shots" if other else "gains-despite-shots"
        yield Fact(kind, play=play, gains=gains, num=shots, other=other)
    else:
        yield Fact("gains-results", play=play, gains=gains)
    if gained[0] is not split.wins and abs(gained[0].weight) >= _DEAR_GAMMON:
        yield Fact("dear-gammons")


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


def _hits(reasons: PlayReasons) -> Iterator[Fact]:
    ours, theirs = reasons.better.counts, reasons.worse.counts
    only_ours = [point for point in ours.hit if point not in theirs.hit]
    if len(ours.hit) > max(len(theirs.hit), 1):
        yield Fact("hits-several", num=len(ours.hit))
    elif only_ours:
        yield Fact("hits-instead" if theirs.hit else "hits-one", point=only_ours[0])
    elif len(theirs.hit) > len(ours.hit):
        yield Fact("passes-up-extra-hit" if ours.hit else "passes-up-hit")


def _shots(reasons: PlayReasons) -> Iterator[Fact]:
    """Fewer shots are a reason only if the hits are where the other play loses."""
    ours, theirs = reasons.better.counts, reasons.worse.counts
    costly = filter(_hits_shot_only_after_worse, reasons.rolls)
    shots, other = of_36(ours.shots), of_36(theirs.shots)
    if shots < other and replies.share(costly, reasons.rolls) > _SHOTS_MATTER:
        none = "no-shots-but-back" if ours.attacks else "no-shots"
        yield Fact("fewer-shots" if shots else none, num=shots, other=other)


def _contact(reasons: PlayReasons) -> Iterator[Fact]:
    is_race = reasons.better.after.position.is_race
    if is_race == reasons.worse.after.position.is_race:
        return
    own, other = reasons.better.counts.pips
    if own == other:
        yield Fact("breaks-contact-level" if is_race else "keeps-contact-level")
    elif own < other:
        yield Fact("breaks-contact-ahead" if is_race else "keeps-contact-ahead", num=other - own)
    else:
        yield Fact("breaks-contact-behind" if is_race else "keeps-contact-behind", num=own - other)


def _points(reasons: PlayReasons) -> Iterator[Fact]:
    ours, theirs = reasons.better.counts, reasons.worse.counts
    after = reasons.better.after.position
    if after.is_race or reasons.worse.after.position.is_race:
        return
    # A point deep in the board is seldom the reason, unless there is a checker to keep out.
    is_attack = bool(after.mover[BAR])
    if made := [p for p in ours.made if p not in theirs.made and (p > BURIED or is_attack)]:
        yield Fact("makes-points", points=made)
    if len(ours.prime) > len(theirs.prime) and len(ours.prime) >= _LONG_PRIME:
        yield Fact("holds-prime", num=len(ours.prime))
    if kept := [point for point in theirs.given_up if point not in (*ours.given_up, _BACK)]:
        yield Fact("keeps-points", points=kept)
    left = [p for p in ours.given_up if p not in theirs.given_up and not after.opponent[p]]
    if cleared := [point for point in left if point <= _MIDPOINT and not ours.back]:
        yield Fact("clears-points", points=cleared)


def _checkers(reasons: PlayReasons) -> Iterator[Fact]:
    ours, theirs = reasons.better.counts, reasons.worse.counts
    is_race = reasons.better.after.position.is_race and reasons.worse.after.position.is_race
    if ours.off > theirs.off:
        yield Fact("more-off" if theirs.off else "takes-off", num=ours.off - theirs.off)
    if is_race and ours.outside < theirs.outside:
        yield Fact("more-home", num=theirs.outside - ours.outside)
    elif is_race and ours.homeward < theirs.homeward:
        yield Fact("more-pips-home", num=theirs.homeward - ours.homeward)
    if ours.off == theirs.off and (gaps := len(ours.gaps)) < len(theirs.gaps):
        yield Fact("fewer-gaps" if gaps else "no-gaps", num=gaps, other=len(theirs.gaps))
    if ours.back < theirs.back:
        yield Fact("gets-out", num=theirs.back - ours.back)
    elif ours.back > theirs.back and not is_race:
        yield Fact("stays-back", num=ours.back)
    if ours.buried < theirs.buried and ours.outside and not is_race:
        yield Fact("more-in-play", num=theirs.buried - ours.buried)
    if (blots := len(ours.blots)) < len(theirs.blots) and of_36(ours.shots) < of_36(theirs.shots):
        yield Fact("fewer-blots" if blots else "no-blots", num=blots, other=len(theirs.blots))


def _what_follows(reasons: PlayReasons, *, has_counts: bool) -> Iterator[Fact]:
    better, worse, found = reasons.better, reasons.worse, reasons.key_rolls
    if worse.is_doubled and not better.is_doubled:
        yield Fact("doubled-out" if _is_passed(worse) else "gives-a-double", other=worse.play)
    elif better.after.position.is_race and worse.after.position.is_race:
        # In a race the opponent's roll only says how close the finish is, not what the play did.
        if not has_counts:
            yield Fact("same-counts")
    elif not found:
        ahead = replies.count(each for each in reasons.rolls if each.gap > 0)
        yield Fact("always-ahead" if ahead == 36 else "often-ahead", play=better.play, num=ahead)
    else:
        kind = "all-on-rolls" if replies.share(found, reasons.rolls) > _ALL else "most-on-rolls"
        yield Fact(kind, num=replies.count(found), rolls=[each.roll for each in found])
        yield from islice(_traits(reasons), 1)


def _traits(reasons: PlayReasons) -> Iterator[Fact]:
    """Yield what all the key rolls have in common, and then what most of them have."""
    found, count = reasons.key_rolls, replies.count(reasons.key_rolls)
    is_bold = any(each.better.hits_a_shot for each in reasons.rolls)
    traits: dict[tuple[str, str], Callable[[RollComparison], bool]] = {
        ("all-hit", "most-hit"): lambda r: r.worse.hits and not r.better.hits,
        ("all-hit-shot", "most-hit-shot"): _hits_shot_only_after_worse,
        ("all-stuck", "most-stuck"): lambda r: bool(r.worse.play.steps and not r.better.play.steps),
        ("all-anchor", "most-anchor"): lambda r: r.worse.anchors and not r.better.anchors,
        ("all-on-bar", "most-on-bar"): lambda r: r.better.stays_out and not r.worse.stays_out,
        ("all-cost-more", "most-cost-more"): lambda r: r.worse.hits and r.better.hits,
        ("all-miss", "most-miss"): lambda r: is_bold and not r.better.hits,
    }
    for column, least in enumerate((1, _MOSTLY)):
        for kinds, applies in traits.items():
            if count > 1 and replies.count(filter(applies, found)) >= least * count:
                yield Fact(kinds[column], play=reasons.better.play, other=reasons.worse.play)


def _hits_shot_only_after_worse(roll: RollComparison) -> bool:
    return roll.worse.hits_a_shot and not roll.better.hits_a_shot


def _is_passed(play: PlayEvidence) -> bool:
    return play.is_doubled and not (play.outcome.answer and play.outcome.answer.should_take)
