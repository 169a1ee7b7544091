"""Builders, slots and timing."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

SPARES: Wording = {
    "slots-point": Message(
        "%(play)s slots %(points)s: as the board stands, <causes>%(ours)s of 36 rolls instead of "
        "%(theirs)s</causes> could make a new point between your %(low)s- and %(high)s-points."
    ),
    "more-builders": Message(
        "%(play)s places your builders better: as the board stands, <causes>%(ours)s of 36 rolls "
        "instead of %(theirs)s</causes> could make a new point between your %(low)s- and "
        "%(high)s-points."
    ),
    "has-cover": Message(
        "%(play)s plays to make %(points)s: as the board stands, <causes>%(ours)s of 36 rolls "
        "instead of %(theirs)s</causes> could do so."
    ),
    "starts-point": Message(
        "%(play)s <causes>slots %(points)s</causes>, which you want to make next."
    ),
    "keeps-slot": Message(
        "%(other)s <causes>gives up the slot on %(points)s</causes>, which you still want to make."
    ),
    "builds-board": Message(
        "%(play)s <causes>starts %(points)s</causes> while nothing can hit you there, so that "
        "your board is ready when a shot comes."
    ),
    "slots-prime": Message(
        "%(play)s <causes>has %(points)s slotted</causes>: cover it, and you have %(size)s points "
        "in a row."
    ),
    "slots-with-cover": Message(
        "%(play)s <causes>slots %(points)s</causes>, and brings a builder to %(rival)s to cover it."
    ),
    "more-attackers": PluralForms(
        "%(play)s brings up more checkers for the attack: <causes>%(num)s is in the zone instead "
        "of %(theirs)s</causes>.",
        "%(play)s brings up more checkers for the attack: <causes>%(num)s are in the zone instead"
        " of %(theirs)s</causes>.",
    ),
    "unstacks-spare": PluralForms(
        "%(play)s puts a spare to work on %(points)s, while %(other)s <causes>leaves %(num)s "
        "checker stacked</causes> on %(rival)s.",
        "%(play)s puts a spare to work on %(points)s, while %(other)s <causes>leaves %(num)s "
        "checkers stacked</causes> on %(rival)s.",
    ),
    "places-builder": Message(
        "%(play)s <causes>brings a builder to %(points)s</causes>, aimed at %(rival)s."
    ),
    "keeps-builder": Message(
        "%(play)s <causes>keeps a spare on %(points)s</causes>, aimed at %(rival)s, and %(other)s "
        "uses it up."
    ),
    "aims-at-blot": Message(
        "%(play)s aims your spares better: you hit next turn <causes>%(often)s of the time "
        "instead of %(seldom)s</causes>."
    ),
    "buries-checkers": PluralForms(
        "%(other)s <causes>buries a checker</causes> on %(points)s, while %(play)s keeps it in "
        "play.",
        "%(other)s <causes>buries %(num)s checkers</causes> on %(points)s, while %(play)s keeps "
        "them in play.",
    ),
    "hits-too-deep": Message(
        "%(other)s <causes>puts a checker out of play</causes> on %(points)s, and the hit there is "
        "not worth it."
    ),
    "hits-too-soon": Message(
        "%(other)s <causes>hits too soon</causes>: in a back game you want the opponent to keep "
        "moving until your board is ready."
    ),
    "keeps-timing": Message(
        "%(play)s leaves you something to move: as the board stands, <causes>%(ours)s of your 36 "
        "next rolls instead of %(theirs)s</causes> would cost you a point between your %(low)s- "
        "and %(high)s-points."
    ),
}
