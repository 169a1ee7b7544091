"""Sums up the evidence on a play in a few plain words. Nothing is said that was not computed."""

from collections.abc import Callable
from itertools import islice

from gammonry.analysis.why import replies
from gammonry.analysis.why.counts import of_36
from gammonry.analysis.why.facts import facts
from gammonry.analysis.why.reasons import Line, PlayReasons
from gammonry.analysis.why.replies import Throw
from gammonry.analysis.why.split import Part, Split
from gammonry.analysis.why.words import (
    TOSS_UP,
    Phrase,
    Words,
    joined,
    listed,
    roll_names,
    say,
    tenths,
)

_WORTH_SAYING = 0.2  # of the gap
_BOLD = 4  # more shots
_DEAR_GAMMON = 1.4  # for money it is 1
_MOST_FACTS = 2
_MOSTLY, _ALL = 0.7, 0.995


def summary(reasons: PlayReasons) -> Words:
    better, gap = reasons.better, reasons.split.gap
    if gap < TOSS_UP:
        apart = Phrase(f"only {gap / 1000:.3f} apart" if gap else "worth the same", "split")
        if _is_passed(better) and _is_passed(reasons.worse):
            return say("The plays are ", apart, ": after either, the opponent doubles you out.")
        return say("The plays are ", apart, ", and nothing stands out between them.")
    if better.after.position.is_over:
        return say(
            f"{better.play} ends the game, and gains ", Phrase(f"{gap / 1000:.3f}", "split"), "."
        )
    told = [Phrase(fact, "counts") for fact in islice(facts(reasons), _MOST_FACTS)]
    doubt = f"At {reasons.ply}-ply the order is reversed: " if reasons.is_disputed else ""
    first = say(f"{doubt}{better.play} ", say(_chained(told), "; it ") if told else "")
    return say(first, _results(reasons), ".", _what_follows(reasons, has_facts=bool(told)))


def _results(reasons: PlayReasons) -> Words:
    """The results that make the gap, the largest first, and then what they cost."""
    split = reasons.split
    parts = (split.wins, split.gammons_won, split.gammons_lost)
    large = [part for part in parts if abs(part.millipoints) >= _WORTH_SAYING * split.gap]
    large.sort(key=lambda part: -abs(part.millipoints))
    gains = [part for part in large if part.millipoints > 0]
    if not gains:
        return say("gains mostly ", Phrase("through the cube", "split"), ", not by winning more")
    words = _parts(split, gains)
    if gains[0] is not split.wins and abs(gains[0].weight) >= _DEAR_GAMMON:
        words += say(" (gammons count for more at this score)")
    shots, other_shots = (of_36(line.counts.shots) for line in (reasons.better, reasons.worse))
    if costs := [part for part in large if part.millipoints < 0]:
        words += say(", even though it ", _parts(split, costs))
    elif shots - other_shots >= _BOLD:
        price = Phrase(f"leaves {shots} shots to {other_shots or 'none'}", "counts")
        words += say(", even though it ", price)
    return words


def _parts(split: Split, parts: list[Part]) -> Words:
    phrases = []
    for part in parts:
        verb = "loses" if part is split.gammons_lost else "wins"
        more = tenths(part.better) - tenths(part.worse)
        way = "more" if part.millipoints * part.weight > 0 else "fewer"
        if more * part.weight * part.millipoints > 0:
            what = f"{abs(more) / 10:.1f}% {way} {'games' if part is split.wins else 'gammons'}"
        else:  # the gammons alone point the other way
            what = f"{way} backgammons"
        phrases.append(Phrase(f"{verb} {what}", "split"))
    return _chained(phrases)


def _chained(phrases: list[Phrase]) -> Words:
    """Joins them, and says a verb once for all the phrases in a row that begin with it."""
    verbs = ["", *(phrase.text.split()[0] + " " for phrase in phrases)]
    return joined(
        [each._replace(text=each.text.removeprefix(verbs[n])) for n, each in enumerate(phrases)]
    )


def _what_follows(reasons: PlayReasons, *, has_facts: bool) -> Words:
    better, worse, found = reasons.better, reasons.worse, reasons.telling
    if _is_doubled(worse) and not _is_doubled(better):
        doubles = "doubles you out" if _is_passed(worse) else "has a double"
        return say(f" After {worse.play} the opponent ", Phrase(doubles, "counts"), ".")
    # In a race the opponent's roll only says how close the finish is, not what the play did.
    if better.after.position.is_race and worse.after.position.is_race:
        return (
            [] if has_facts else say(" Nothing stands out in ", Phrase("the counts", "counts"), ".")
        )
    if not found:
        ahead = replies.count(throw for throw in reasons.throws if throw.gap > 0)
        rolls = Phrase(f"{'all' if ahead == 36 else f'{ahead} of'} 36 rolls", "rolls")
        return say(" No particular rolls stand out: it is ahead after ", rolls, ".")
    names = listed(roll_names(throw.roll for throw in found))
    rolls = Phrase(f"{replies.count(found)} of the opponent's 36 rolls", "rolls")
    extent = "All" if replies.share(found, reasons.throws) > _ALL else "Most"
    return say(f" {extent} of the gain comes on ", rolls, f" ({names}){_trait(reasons)}.")


def _trait(reasons: PlayReasons) -> str:
    """What the telling rolls have in common, if anything."""
    better, worse, found = reasons.better.play, reasons.worse.play, reasons.telling
    is_bold = any(throw.better.hits_a_shot for throw in reasons.throws)
    traits: dict[str, Callable[[Throw], bool]] = {
        f"hit only after {worse}": lambda t: t.worse.hits and not t.better.hits,
        f"hit the shot left by {worse}": lambda t: t.worse.hits_a_shot and not t.better.hits_a_shot,
        f"cannot move after {better}": lambda t: bool(
            t.worse.play.steps and not t.better.play.steps
        ),
        f"anchor only after {worse}": lambda t: t.worse.anchors and not t.better.anchors,
        f"leave a checker on the bar after {better}": lambda t: (
            t.better.stays_out and not t.worse.stays_out
        ),
        f"hit either way, but cost more after {worse}": lambda t: t.worse.hits and t.better.hits,
        f"do not hit after {better}": lambda t: is_bold and not t.better.hits,
    }
    for least, lead in ((1, "which"), (_MOSTLY, "most of which")):
        for words, applies in traits.items():
            if replies.count(filter(applies, found)) >= least * replies.count(found) > least:
                return f", {lead} {words}"
    return ""


def _is_doubled(line: Line) -> bool:
    return bool(line.outcome.answer and line.outcome.answer.should_double)


def _is_passed(line: Line) -> bool:
    return _is_doubled(line) and not (line.outcome.answer and line.outcome.answer.should_take)
