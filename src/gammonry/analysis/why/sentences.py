"""The sentence for each kind of fact, and the last step, which fills it in the reader's language.

A tag marks the words that open a piece of evidence, and a translator may move it.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.words import choice_label, percent, point_names, roll_names
from gammonry.engine.panel import signed
from gammonry.text import Message, format_list, format_number, gettext, ngettext

_LINK = re.compile(r"<(split|rolls|counts|take|market|equities)>(.*?)</\1>")


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    opens: str | None = None
    """The evidence in which its figure can be checked."""


class PluralForms(NamedTuple):
    """A sentence whose form depends on the fact's field `num`."""

    singular: str
    plural: str


def phrases(facts: Iterable[Fact]) -> list[Phrase]:
    """Make a paragraph of the facts, cut where its links begin and end."""
    before, *rest = _LINK.split(" ".join(map(sentence, facts)))
    found = [Phrase(before)]
    for opens, text, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        found += Phrase(text, opens), Phrase(after)
    return [phrase for phrase in found if phrase.text]


def sentence(fact: Fact) -> str:
    """Return the fact's sentence, with any tags still in it."""
    source = SENTENCES[fact.kind]
    fields = {name: _FORMATS.get(name, str)(value) for name, value in fact.fields.items()}
    if isinstance(source, PluralForms):
        return ngettext(source.singular, source.plural, fact.fields["num"], **fields)
    return gettext(source.message, **fields)


_FORMATS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("share", "wins", "needed", "gammons"), percent),
    **dict.fromkeys(("gains", "costs"), lambda facts: format_list(map(sentence, facts))),
    **dict.fromkeys(("old", "new"), format_list),
    "rough_share": lambda share: f"{share:.0%}" if 0.01 <= share <= 0.99 else percent(share),
    "num": format_number,
    "equity": signed,
    "gap": lambda millipoints: f"{millipoints / 1000:.3f}",
    "choice": choice_label,
    "points": point_names,
    "rolls": lambda rolls: format_list(roll_names(rolls)),
    "any_of": lambda rolls: format_list(roll_names(rolls), "or"),
}
"""How a field of each name is written. Any other is written as it is."""

SENTENCES: dict[str, Message | PluralForms] = {
    # Two plays: the results.
    "equal-plays": Message(
        "The plays are <split>worth the same</split>, and nothing stands out between them."
    ),
    "close-plays": Message(
        "The plays are <split>only %(gap)s apart</split>, and nothing stands out between them."
    ),
    "equal-and-passed": Message(
        "The plays are <split>worth the same</split>: after either, the opponent doubles you out."
    ),
    "close-and-passed": Message(
        "The plays are <split>only %(gap)s apart</split>: after either, the opponent doubles you "
        "out."
    ),
    "ends-game": Message("%(play)s ends the game, and gains <split>%(gap)s</split>."),
    "order-reversed": Message("At %(ply)s-ply the order is reversed."),
    "gains-by-cube": Message(
        "%(play)s gains mostly <split>through the cube</split>, not by winning more."
    ),
    "gains-results": Message("%(play)s gives you %(gains)s."),
    "gains-at-a-price": Message("%(play)s gives you %(gains)s, at the price of %(costs)s."),
    "gains-despite-shots": PluralForms(
        "%(play)s gives you %(gains)s, even though it <counts>leaves %(num)s shot to "
        "none</counts>.",
        "%(play)s gives you %(gains)s, even though it <counts>leaves %(num)s shots to "
        "none</counts>.",
    ),
    "gains-despite-more-shots": PluralForms(
        "%(play)s gives you %(gains)s, even though it <counts>leaves %(num)s shot to "
        "%(other)s</counts>.",
        "%(play)s gives you %(gains)s, even though it <counts>leaves %(num)s shots to "
        "%(other)s</counts>.",
    ),
    "dear-gammons": Message("Gammons count for more at this score."),
    # Translators: the next ten are the items of the lists %(gains)s and %(costs)s.
    "more-wins": Message("<split>%(share)s more wins</split>"),
    "fewer-wins": Message("<split>%(share)s fewer wins</split>"),
    "more-gammons": Message("<split>%(share)s more gammons</split>"),
    "fewer-gammons": Message("<split>%(share)s fewer gammons</split>"),
    "more-lost-gammons": Message("<split>%(share)s more gammon losses</split>"),
    "fewer-lost-gammons": Message("<split>%(share)s fewer gammon losses</split>"),
    "more-backgammons": Message("<split>more backgammons</split>"),
    "fewer-backgammons": Message("<split>fewer backgammons</split>"),
    "more-lost-backgammons": Message("<split>more backgammon losses</split>"),
    "fewer-lost-backgammons": Message("<split>fewer backgammon losses</split>"),
    # Two plays: the counts. "It" is the better play, which the sentence before has named.
    "hits-several": PluralForms(
        "It <counts>hits %(num)s checker</counts>.", "It <counts>hits %(num)s checkers</counts>."
    ),
    "hits-one": Message("It <counts>hits on the %(point)s-point</counts>."),
    "hits-instead": Message("It <counts>hits on the %(point)s-point instead</counts>."),
    "passes-up-hit": Message("It <counts>passes up the hit</counts>."),
    "passes-up-extra-hit": Message("It <counts>passes up the extra hit</counts>."),
    "fewer-shots": PluralForms(
        "It <counts>leaves %(num)s shot rather than %(other)s</counts>.",
        "It <counts>leaves %(num)s shots rather than %(other)s</counts>.",
    ),
    "no-shots": Message("It <counts>leaves no shots rather than %(other)s</counts>."),
    "no-shots-but-back": Message(
        "It <counts>leaves no shots rather than %(other)s</counts>, back checkers aside."
    ),
    "breaks-contact-level": Message("It <counts>breaks contact while level in the race</counts>."),
    "breaks-contact-ahead": PluralForms(
        "It <counts>breaks contact while %(num)s pip ahead</counts>.",
        "It <counts>breaks contact while %(num)s pips ahead</counts>.",
    ),
    "breaks-contact-behind": PluralForms(
        "It <counts>breaks contact while %(num)s pip behind</counts>.",
        "It <counts>breaks contact while %(num)s pips behind</counts>.",
    ),
    "keeps-contact-level": Message("It <counts>keeps contact while level in the race</counts>."),
    "keeps-contact-ahead": PluralForms(
        "It <counts>keeps contact while %(num)s pip ahead</counts>.",
        "It <counts>keeps contact while %(num)s pips ahead</counts>.",
    ),
    "keeps-contact-behind": PluralForms(
        "It <counts>keeps contact while %(num)s pip behind</counts>.",
        "It <counts>keeps contact while %(num)s pips behind</counts>.",
    ),
    "makes-points": Message("It <counts>makes %(points)s</counts>."),
    "keeps-points": Message("It <counts>keeps %(points)s</counts>."),
    "clears-points": Message("It <counts>clears %(points)s</counts>."),
    "holds-prime": PluralForms(
        "It <counts>holds %(num)s point in a row</counts>.",
        "It <counts>holds %(num)s points in a row</counts>.",
    ),
    "takes-off": PluralForms(
        "It <counts>takes %(num)s checker off</counts>.",
        "It <counts>takes %(num)s checkers off</counts>.",
    ),
    "more-off": PluralForms(
        "It <counts>takes %(num)s more checker off</counts>.",
        "It <counts>takes %(num)s more checkers off</counts>.",
    ),
    "more-home": PluralForms(
        "It <counts>brings %(num)s more checker home</counts>.",
        "It <counts>brings %(num)s more checkers home</counts>.",
    ),
    "more-pips-home": PluralForms(
        "It <counts>spends %(num)s more pip on coming home</counts>.",
        "It <counts>spends %(num)s more pips on coming home</counts>.",
    ),
    "fewer-gaps": PluralForms(
        "It <counts>leaves %(num)s gap rather than %(other)s</counts>.",
        "It <counts>leaves %(num)s gaps rather than %(other)s</counts>.",
    ),
    "no-gaps": Message("It <counts>leaves no gaps rather than %(other)s</counts>."),
    "gets-out": PluralForms(
        "It <counts>gets %(num)s checker out of the opponent's board</counts>.",
        "It <counts>gets %(num)s checkers out of the opponent's board</counts>.",
    ),
    "stays-back": PluralForms(
        "It <counts>keeps %(num)s checker back</counts>.",
        "It <counts>keeps %(num)s checkers back</counts>.",
    ),
    "more-in-play": PluralForms(
        "It <counts>keeps %(num)s more checker in play</counts>.",
        "It <counts>keeps %(num)s more checkers in play</counts>.",
    ),
    "fewer-blots": PluralForms(
        "It <counts>leaves %(num)s blot rather than %(other)s</counts>.",
        "It <counts>leaves %(num)s blots rather than %(other)s</counts>.",
    ),
    "no-blots": Message("It <counts>leaves no blots rather than %(other)s</counts>."),
    "same-counts": Message("Nothing stands out in <counts>the counts</counts>."),
    # Two plays: what follows.
    "doubled-out": Message("After %(other)s the opponent <counts>doubles you out</counts>."),
    "gives-a-double": Message("After %(other)s the opponent <counts>has a double</counts>."),
    "always-ahead": Message(
        "No particular rolls stand out: %(play)s is ahead after <rolls>all 36 rolls</rolls>."
    ),
    "often-ahead": PluralForms(
        "No particular rolls stand out: %(play)s is ahead after <rolls>%(num)s of 36 "
        "rolls</rolls>.",
        "No particular rolls stand out: %(play)s is ahead after <rolls>%(num)s of 36 "
        "rolls</rolls>.",
    ),
    "all-on-rolls": PluralForms(
        "All of the gain comes on <rolls>%(num)s of the opponent's 36 rolls</rolls> (%(rolls)s).",
        "All of the gain comes on <rolls>%(num)s of the opponent's 36 rolls</rolls> (%(rolls)s).",
    ),
    "most-on-rolls": PluralForms(
        "Most of the gain comes on <rolls>%(num)s of the opponent's 36 rolls</rolls> (%(rolls)s).",
        "Most of the gain comes on <rolls>%(num)s of the opponent's 36 rolls</rolls> (%(rolls)s).",
    ),
    "all-hit": Message("They hit only after %(other)s."),
    "most-hit": Message("Most of them hit only after %(other)s."),
    "all-hit-shot": Message("They hit the shot left by %(other)s."),
    "most-hit-shot": Message("Most of them hit the shot left by %(other)s."),
    "all-stuck": Message("They cannot move after %(play)s."),
    "most-stuck": Message("Most of them cannot move after %(play)s."),
    "all-anchor": Message("They anchor only after %(other)s."),
    "most-anchor": Message("Most of them anchor only after %(other)s."),
    "all-on-bar": Message("They leave a checker on the bar after %(play)s."),
    "most-on-bar": Message("Most of them leave a checker on the bar after %(play)s."),
    "all-cost-more": Message("They hit either way, but cost more after %(other)s."),
    "most-cost-more": Message("Most of them hit either way, but cost more after %(other)s."),
    "all-miss": Message("They do not hit after %(play)s."),
    "most-miss": Message("Most of them do not hit after %(play)s."),
    # The cube: the advice, where %(choice)s is a label such as "Take" or "No double".
    "clear-advice": Message("%(choice)s."),
    "advice-by-a-hair": Message("%(choice)s, by a hair."),
    "advice-either-way": Message("%(choice)s, though it hardly matters."),
    # The cube: for the taker.
    "right-beaver": Message(
        "Beaver. Once you own the cube you are the favourite, at <equities>%(equity)s</equities>."
    ),
    "wrong-beaver": Message(
        "A beaver needs you to be the favourite, and you are at <equities>%(equity)s</equities>."
    ),
    "your-wins": Message(
        "You win <take>%(wins)s of the games</take> and need <take>%(needed)s</take>."
    ),
    "not-close": Message("It is not close."),
    "nothing-else": Message("Nothing else stands out."),
    "allows-for-gammons": Message(
        "That allows for the opponent's <take>%(gammons)s gammons</take>."
    ),
    "take-point-of-score": Message(
        "At this score the take point starts from <take>%(share)s</take>, not 25%%."
    ),
    "cube-helps": Message("Owning the cube takes <take>%(share)s</take> off what you need."),
    "gammons-help": Message("Your own gammons take <take>%(share)s</take> off what you need."),
    "gammons-hurt": Message(
        "The opponent's <take>%(gammons)s gammons</take> add <take>%(share)s</take> to what you "
        "need."
    ),
    # The cube: for the doubler.
    "too-good": Message(
        "With <take>%(gammons)s gammons</take> the game is worth <equities>%(equity)s</equities>,"
        " more than the +1.000 of a pass."
    ),
    "cash-later": PluralForms(
        "You can still cash next turn after <market>%(num)s of the 1,296 sequences "
        "(%(rough_share)s)</market>.",
        "You can still cash next turn after <market>%(num)s of the 1,296 sequences "
        "(%(rough_share)s)</market>.",
    ),
    "always-cash-later": Message(
        "You can still cash next turn after <market>all 1,296 sequences</market>."
    ),
    "must-pass": Message(
        "The opponent must pass, with <take>%(wins)s wins against %(needed)s needed</take>."
    ),
    "pass-for-gammons": Message(
        "The opponent must pass, with <take>%(wins)s wins against %(needed)s needed</take>, "
        "because of your <take>%(gammons)s gammons</take>."
    ),
    "playing-on": Message(
        "Playing on is worth <equities>%(equity)s</equities> against that sure +1.000."
    ),
    "nothing-to-risk": Message(
        "Losing this game loses the match as it is, so a higher cube risks nothing."
    ),
    "market-lost": PluralForms(
        "If you wait, <market>%(num)s of the 1,296 sequences (%(rough_share)s)</market> loses "
        "your market.",
        "If you wait, <market>%(num)s of the 1,296 sequences (%(rough_share)s)</market> lose your"
        " market.",
    ),
    "market-always-lost": Message(
        "If you wait, <market>all 1,296 sequences</market> lose your market."
    ),
    "all-losers-after": Message("They all begin with %(any_of)s."),
    "most-losers-after": Message("Most of them begin with %(any_of)s."),
    "waiting-is-worse": Message("Waiting is worth only <equities>%(equity)s</equities>."),
    "jacoby-gammons": Message(
        "Your <take>%(gammons)s gammons</take> do not count until the cube is turned."
    ),
    "opponent-takes": Message(
        "The opponent takes, with <take>%(wins)s wins against %(needed)s needed</take>."
    ),
    "just-takes": Message(
        "The opponent can just take, with <take>%(wins)s wins against %(needed)s needed</take>."
    ),
    "has-take": Message(
        "The opponent has a take, with <take>%(wins)s wins against %(needed)s needed</take>."
    ),
    "has-easy-take": Message(
        "The opponent has an easy take, with <take>%(wins)s wins against %(needed)s needed</take>."
    ),
    "has-beaver": Message(
        "The opponent has a beaver, with <take>%(wins)s wins against %(needed)s needed</take>."
    ),
    "no-losers": Message("If you wait, <market>no sequence loses your market</market>."),
    "few-losers": PluralForms(
        "If you wait, only <market>%(num)s of the 1,296 sequences (%(rough_share)s)</market> "
        "loses your market.",
        "If you wait, only <market>%(num)s of the 1,296 sequences (%(rough_share)s)</market> lose"
        " your market.",
    ),
    "losers-outweighed": PluralForms(
        "Although <market>%(num)s of the 1,296 sequences (%(rough_share)s)</market> loses your "
        "market, the rest outweigh it.",
        "Although <market>%(num)s of the 1,296 sequences (%(rough_share)s)</market> lose your "
        "market, the rest outweigh them.",
    ),
    # A changed situation.
    "own-moved": PluralForms(
        "One of your checkers is on %(new)s instead of %(old)s.",
        "You have %(num)s checkers on %(new)s instead of %(old)s.",
    ),
    "own-borne-off": PluralForms(
        "One of your checkers is borne off from %(old)s.",
        "You have %(num)s checkers borne off from %(old)s.",
    ),
    "own-still-on": PluralForms(
        "One of your checkers is still on %(new)s, not borne off.",
        "You have %(num)s checkers still on %(new)s, not borne off.",
    ),
    "opposing-moved": PluralForms(
        "One of the opponent's checkers is on %(new)s instead of %(old)s.",
        "The opponent has %(num)s checkers on %(new)s instead of %(old)s.",
    ),
    "opposing-borne-off": PluralForms(
        "One of the opponent's checkers is borne off from %(old)s.",
        "The opponent has %(num)s checkers borne off from %(old)s.",
    ),
    "opposing-still-on": PluralForms(
        "One of the opponent's checkers is still on %(new)s, not borne off.",
        "The opponent has %(num)s checkers still on %(new)s, not borne off.",
    ),
    "other-score": Message("You are %(own)s-away and the opponent is %(other)s-away."),
    "crawford-score": Message(
        "You are %(own)s-away and the opponent is %(other)s-away, in the Crawford game."
    ),
    "centred-cube": Message("The cube is in the middle."),
    "own-cube": Message("The cube is at %(to)s on your side."),
    "opposing-cube": Message("The cube is at %(to)s on the opponent's side."),
}
