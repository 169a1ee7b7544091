"""The points that a play makes or keeps."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

STRUCTURE: Wording = {
    "makes-prime": Message(
        "%(play)s makes %(points)s, for <causes>%(size)s points in a row</causes> in front of the"
        " opponent."
    ),
    "keeps-prime": Message(
        "%(other)s breaks your prime by giving up %(points)s, while %(play)s <causes>keeps "
        "%(size)s points in a row</causes>."
    ),
    "keeps-board": Message(
        "%(other)s gives up %(points)s, while %(play)s <causes>keeps a %(size)s-point "
        "board</causes>."
    ),
    "switches-point": Message(
        "%(other)s <causes>gives up %(points)s</causes> for %(rival)s, which is worth less here."
    ),
    "keeps-better-point": Message(
        "%(other)s <causes>gives up %(points)s</causes>, which is worth more here than %(rival)s."
    ),
    "better-point": Message(
        "%(play)s <causes>makes %(points)s</causes>, which is worth more here than %(rival)s."
    ),
    "shifts-point": Message(
        "%(play)s switches points: it <causes>makes %(points)s</causes> and gives up %(rival)s."
    ),
    "closes-board": Message("%(play)s makes %(points)s, which <causes>closes your board</causes>."),
    "closes-point": Message(
        "%(play)s makes %(points)s, for <causes>a %(size)s-point board</causes> while the "
        "opponent is on the bar."
    ),
    "covers-point": Message(
        "%(play)s covers the blot on %(points)s, for <causes>a %(size)s-point board</causes>."
    ),
    "makes-board": Message(
        "%(play)s makes %(points)s, for <causes>a %(size)s-point board</causes>."
    ),
    "makes-block": Message(
        "%(play)s <causes>makes %(points)s</causes>, which blocks the opponent's escape."
    ),
    "keeps-block": Message(
        "%(other)s <causes>gives up %(points)s</causes>, which you need to block the opponent's "
        "escape."
    ),
    "makes-builders": Message(
        "%(play)s <causes>makes %(points)s</causes>, which gives you safe builders for your board."
    ),
    "makes-landing": Message(
        "%(play)s <causes>makes %(points)s</causes>, a safe landing place on the way home."
    ),
    "keeps-landing": Message(
        "%(other)s <causes>gives up %(points)s</causes>, which you still need as a landing place."
    ),
    "makes-point": Message(
        "%(play)s <causes>makes %(points)s</causes>, where your checkers are safe and still in "
        "play."
    ),
    "covers-outfield": Message(
        "%(play)s <causes>covers the blot on %(points)s</causes>, which makes it safe and gives "
        "you a useful point."
    ),
    "keeps-point": Message("%(other)s <causes>gives up %(points)s</causes> too soon."),
    "blocks-escape": Message(
        "%(play)s blocks better by holding %(points)s: the opponent would escape with "
        "<causes>%(ours)s of 36 rolls instead of %(theirs)s</causes>."
    ),
    "second-checker": PluralForms(
        "%(play)s invites a hit, to <causes>pick up a second checker</causes> on the "
        "%(point)s-point: with <causes>%(num)s checker off</causes>, the opponent may well win "
        "even with one closed out.",
        "%(play)s invites a hit, to <causes>pick up a second checker</causes> on the "
        "%(point)s-point: with <causes>%(num)s checkers off</causes>, the opponent may well win "
        "even with one closed out.",
    ),
}
