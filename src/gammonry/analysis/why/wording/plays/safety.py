"""Shots and blots."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

SAFETY: Wording = {
    "no-shots": PluralForms(
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shot</causes> at %(points)s.",
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shots</causes> at %(points)s.",
    ),
    "no-direct-shot": PluralForms(
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shot</causes> at %(points)s, as "
        "%(dice)s hits.",
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shots</causes> at %(points)s, as "
        "%(dice)s hits.",
    ),
    "fewer-shots": PluralForms(
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shot</causes> at %(points)s, instead "
        "of %(ours)s at %(rival)s.",
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shots</causes> at %(points)s, "
        "instead of %(ours)s at %(rival)s.",
    ),
    "no-shots-at-board": PluralForms(
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shot</causes> at %(points)s, and a "
        "hit is costly against a %(size)s-point board.",
        "%(play)s is safer: %(other)s <causes>leaves %(num)s shots</causes> at %(points)s, and a "
        "hit is costly against a %(size)s-point board.",
    ),
    "fewer-shots-at-board": PluralForms(
        "%(play)s is safer against a %(size)s-point board: %(other)s <causes>leaves %(num)s "
        "shot</causes> at %(points)s, instead of %(ours)s at %(rival)s.",
        "%(play)s is safer against a %(size)s-point board: %(other)s <causes>leaves %(num)s "
        "shots</causes> at %(points)s, instead of %(ours)s at %(rival)s.",
    ),
    "leaves-shots": PluralForms(
        "%(other)s <causes>leaves %(num)s shot</causes> at %(points)s, which %(play)s avoids.",
        "%(other)s <causes>leaves %(num)s shots</causes> at %(points)s, which %(play)s avoids.",
    ),
    "leaves-more-shots": PluralForms(
        "%(other)s <causes>leaves %(num)s shot</causes> at %(points)s, where %(play)s leaves "
        "%(ours)s at %(rival)s.",
        "%(other)s <causes>leaves %(num)s shots</causes> at %(points)s, where %(play)s leaves "
        "%(ours)s at %(rival)s.",
    ),
    "tidies-blot": PluralForms(
        "%(play)s tidies up the blot on %(points)s, which %(other)s <causes>leaves open to "
        "%(num)s shot</causes>.",
        "%(play)s tidies up the blot on %(points)s, which %(other)s <causes>leaves open to "
        "%(num)s shots</causes>.",
    ),
    "no-returns": PluralForms(
        "The hit with %(other)s is not worth the <causes>%(num)s return shot</causes> that it "
        "leaves at %(points)s.",
        "The hit with %(other)s is not worth the <causes>%(num)s return shots</causes> that it "
        "leaves at %(points)s.",
    ),
    "fewer-returns": PluralForms(
        "The hit with %(other)s is too loose: it <causes>leaves %(num)s return shot</causes> at "
        "%(points)s, where %(play)s leaves %(ours)s at %(rival)s.",
        "The hit with %(other)s is too loose: it <causes>leaves %(num)s return shots</causes> at "
        "%(points)s, where %(play)s leaves %(ours)s at %(rival)s.",
    ),
    "duplicates-hit": Message(
        "%(play)s <causes>duplicates the opponent's %(die)ss</causes>: the same number hits in "
        "both places."
    ),
    "duplicates-anchor": Message(
        "%(play)s <causes>duplicates the opponent's %(die)ss</causes>, which are needed both to "
        "hit and to anchor."
    ),
    "duplicates-cover": Message(
        "%(play)s <causes>duplicates the opponent's %(die)ss</causes>, which are needed both to "
        "hit and to cover."
    ),
    "fewer-blots": PluralForms(
        "%(other)s <causes>leaves %(num)s blot instead of %(ours)s</causes>, so a hit costs you "
        "more.",
        "%(other)s <causes>leaves %(num)s blots instead of %(ours)s</causes>, so a hit costs you "
        "more.",
    ),
    "cheaper-blot": Message(
        "%(other)s <causes>exposes a checker on %(points)s</causes>, which has more to "
        "lose by a hit than any that %(play)s exposes."
    ),
    "blot-in-board": Message(
        "%(other)s <causes>leaves a blot on %(points)s</causes>, which is a liability in any "
        "exchange of hits."
    ),
    "blot-under-fire": PluralForms(
        "%(other)s leaves a blot on %(points)s within the opponent's range, and <causes>a hit "
        "there costs you %(num)s pip</causes>.",
        "%(other)s leaves a blot on %(points)s within the opponent's range, and <causes>a hit "
        "there costs you %(num)s pips</causes>.",
    ),
    "has-returns": PluralForms(
        "This is the time to be bold with %(play)s: the opponent <causes>has a blot in their "
        "board</causes>, so a hit gives you return shots.",
        "This is the time to be bold with %(play)s: the opponent <causes>has %(num)s blots in "
        "their board</causes>, so a hit gives you return shots.",
    ),
}
