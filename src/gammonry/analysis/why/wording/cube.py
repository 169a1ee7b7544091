"""A cube decision. `choice` is a label, such as "Take" or "No double"."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

CUBE: Wording = {
    "too-few-wins": Message(
        "%(choice)s: you win only <take>%(wins)s of the games</take>, which is not enough to "
        "raise the stakes."
    ),
    "advice-by-take-point": Message(
        "%(choice)s: you win <take>%(wins)s of the games</take>, and need <take>%(needed)s</take> "
        "to take."
    ),
    "advice-by-wins": Message("%(choice)s: you win <take>%(wins)s of the games</take>."),
    "advice-by-a-hair": Message("%(choice)s, by a hair."),
    "advice-either-way": Message("%(choice)s, though it hardly matters."),
    "disputed-cube": Message(
        "%(choice)s, says the deeper analysis, although <equities>%(ply)s-ply leans the other "
        "way</equities>."
    ),
    "deeper-not-close": Message(
        "%(choice)s, says the deeper analysis, although <equities>%(ply)s-ply finds it "
        "close</equities>."
    ),
    "advice-for-yours": Message("%(choice)s: you have %(yours)s."),
    "advice-for-opposing": Message("%(choice)s: the opponent has %(opposing)s."),
    "advice-for-both": Message(
        "%(choice)s: you have %(yours)s, while the opponent has %(opposing)s."
    ),
    "advice-for-yours-and-score": Message(
        "%(choice)s, partly because of the score: you have %(yours)s."
    ),
    "advice-for-opposing-and-score": Message(
        "%(choice)s, partly because of the score: the opponent has %(opposing)s."
    ),
    "advice-for-both-and-score": Message(
        "%(choice)s, partly because of the score: you have %(yours)s, while the opponent has "
        "%(opposing)s."
    ),
    "you-have": Message("You have %(yours)s."),
    "opponent-has": Message("The opponent has %(opposing)s."),
    "both-have": Message("You have %(yours)s, while the opponent has %(opposing)s."),
    # Translators: down to "rolls that escape", these are the items of %(yours)s and %(opposing)s.
    "race-lead": PluralForms(
        "<causes>a lead of %(num)s pip (%(own)s to %(other)s)</causes>",
        "<causes>a lead of %(num)s pips (%(own)s to %(other)s)</causes>",
    ),
    "wasted-lead": PluralForms(
        "<causes>a lead of %(num)s pip (%(own)s to %(other)s) that wastage makes smaller</causes>",
        "<causes>a lead of %(num)s pips (%(own)s to %(other)s) that wastage makes smaller</causes>",
    ),
    "small-lead": PluralForms(
        "<causes>a lead of only %(num)s pip (%(own)s to %(other)s)</causes>",
        "<causes>a lead of only %(num)s pips (%(own)s to %(other)s)</causes>",
    ),
    "no-lead": Message("<causes>no lead in the race</causes>"),
    "fewer-left": PluralForms(
        "<causes>only %(num)s checker left against %(other)s</causes>",
        "<causes>only %(num)s checkers left against %(other)s</causes>",
    ),
    "checkers-off": PluralForms(
        "<causes>%(num)s checker off</causes>", "<causes>%(num)s checkers off</causes>"
    ),
    "has-prime": Message("<causes>a %(size)s-point prime</causes>"),
    "has-board": Message("<causes>a %(size)s-point board</causes>"),
    "closed-board": Message("<causes>a closed board</causes>"),
    "weak-board": Message("<causes>only a %(size)s-point board</causes>"),
    "crashed-board": Message("<causes>a crashed board</causes>"),
    "has-anchor": Message("<causes>an anchor</causes>"),
    "high-anchor": Message("<causes>an advanced anchor</causes>"),
    "has-anchors": PluralForms(
        "<causes>%(num)s anchor</causes>", "<causes>%(num)s anchors</causes>"
    ),
    "no-anchor": Message("<causes>no anchor</causes>"),
    "open-to-attack": PluralForms(
        "<causes>%(num)s back blot open to attack</causes>",
        "<causes>%(num)s back blots open to attack</causes>",
    ),
    "has-escaped": Message("<causes>no back checkers left to escape</causes>"),
    "on-bar": PluralForms(
        "<causes>a checker on the bar</causes>", "<causes>%(num)s checkers on the bar</causes>"
    ),
    "still-back": PluralForms(
        "<causes>a back checker still to escape</causes>",
        "<causes>%(num)s back checkers still to escape</causes>",
    ),
    "behind-prime": PluralForms(
        "<causes>a checker behind the prime</causes>",
        "<causes>%(num)s checkers behind the prime</causes>",
    ),
    "has-blots": PluralForms(
        "<causes>%(num)s loose blot</causes>",
        "<causes>%(num)s loose blots</causes>",
    ),
    "to-clear": PluralForms(
        "<causes>%(num)s point still to clear</causes>",
        "<causes>%(num)s points still to clear</causes>",
    ),
    "many-gammons": Message("<take>good chances of a gammon</take>"),
    "threat-to-win": PluralForms(
        "<causes>%(num)s roll that wins at once</causes>",
        "<causes>%(num)s rolls that win at once</causes>",
    ),
    "threat-to-hit": PluralForms(
        "<causes>%(num)s good roll that hits</causes>",
        "<causes>%(num)s good rolls that hit</causes>",
    ),
    "threat-of-point": PluralForms(
        "<causes>%(num)s roll that makes another key point</causes>",
        "<causes>%(num)s rolls that make another key point</causes>",
    ),
    "threat-to-escape": PluralForms(
        "<causes>%(num)s roll that escapes</causes>", "<causes>%(num)s rolls that escape</causes>"
    ),
    # The score.
    "money-waits": Message(
        "%(choice)s, because of the score: you are %(own)s-away and the opponent is "
        "%(other)s-away, and <causes>for money you would wait</causes>."
    ),
    "money-doubles": Message(
        "%(choice)s, because of the score: you are %(own)s-away and the opponent is "
        "%(other)s-away, and <causes>for money you would double</causes>."
    ),
    "money-plays-on": Message(
        "%(choice)s, because of the score: you are %(own)s-away and the opponent is "
        "%(other)s-away, and <causes>for money you would play on for the gammon</causes>."
    ),
    "money-takes": Message(
        "%(choice)s, because of the score: you are %(own)s-away and the opponent is "
        "%(other)s-away, and <causes>for money you would take</causes>."
    ),
    "money-passes": Message(
        "%(choice)s, because of the score: you are %(own)s-away and the opponent is "
        "%(other)s-away, and <causes>for money you would pass</causes>."
    ),
    "money-take-point": Message("For money you would need <causes>%(share)s</causes>."),
    "score-take-point": Message(
        "At this score you need <take>%(needed)s wins</take> to take, against <causes>%(share)s "
        "for money</causes>."
    ),
    "score-opposing-take-point": Message(
        "At this score the opponent needs <take>%(needed)s wins</take> to take, against "
        "<causes>%(share)s for money</causes>."
    ),
    "nothing-to-risk": Message(
        "Losing this game loses the match as it is, so <causes>a higher cube risks "
        "nothing</causes>."
    ),
    "advice-with-nothing-to-risk": Message(
        "%(choice)s: losing this game loses the match as it is, so <causes>a higher cube risks "
        "nothing</causes>."
    ),
    "gammon-wins-match": Message(
        "Once you double, <take>your %(gammons)s gammons</take> win the match."
    ),
    "no-redouble": Message(
        "At this score <causes>the opponent has no use for the cube</causes>, so giving it away "
        "costs you nothing."
    ),
    "both-two-away": Message(
        "%(choice)s: at 2-away 2-away the opponent has no use for the cube, so <market>any risk "
        "of losing your market</market> is reason enough."
    ),
    "free-redouble": Message(
        "At this score a double <causes>makes your gammons worthless</causes>, and the opponent "
        "can redouble at no risk."
    ),
    "no-gammons-after": Message(
        "At this score a double <causes>makes your gammons worthless</causes>."
    ),
    "gammon-not-needed": Message(
        "At this score <causes>playing on for the gammon is worth less</causes> than it is for "
        "money."
    ),
    "gammon-needed": Message(
        "At this score <causes>playing on is worth more</causes> than it is for money."
    ),
    "score-for-doubling": Message(
        "At this score <causes>a double gains more, for what it risks</causes>, than it does for "
        "money."
    ),
    "trailer-doubles": Message(
        "You trail in the match, so <causes>a higher cube gains you more</causes>, for what it "
        "risks, than it would for money."
    ),
    "leader-waits": Message(
        "You lead the match, so <causes>a higher cube costs you more</causes>, for what it gains, "
        "than it would for money."
    ),
    "score-against-doubling": Message(
        "At this score <causes>a double risks more, for what it gains</causes>, than it does for "
        "money."
    ),
    # For the taker.
    "right-beaver": Message(
        "Beaver: once you own the cube you are the favourite, at <equities>%(equity)s</equities>."
    ),
    "wrong-beaver": Message(
        "A beaver needs you to be the favourite, and you are at <equities>%(equity)s</equities>."
    ),
    "your-wins": Message(
        "You win <take>%(wins)s of the games</take> and need <take>%(needed)s</take>."
    ),
    "only-wins": Message(
        "You win only <take>%(wins)s of the games</take>, and need <take>%(needed)s</take>."
    ),
    "wins-despite-gammons": Message(
        "You win <take>%(wins)s of the games</take>, and need <take>%(needed)s</take> even with "
        "the opponent's <take>%(gammons)s gammons</take>."
    ),
    "gammon-risk": Message(
        "You win <take>%(wins)s of the games</take>, but are <take>gammoned in "
        "%(gammons)s</take>, so you need <take>%(needed)s</take>."
    ),
    "recube-value": Message(
        "Owning the cube takes <take>%(share)s</take> off what you need, since you can redouble "
        "if the game turns."
    ),
    # For the doubler.
    "too-good": Message(
        "Play on: with <take>%(gammons)s gammons</take> the game is worth "
        "<equities>%(equity)s</equities>, more than the +1.000 of a pass."
    ),
    "cash-later": Message(
        "You can still cash next turn after <market>%(rough_share)s of the sequences</market>."
    ),
    "always-cash-later": Message(
        "You can still cash next turn, <market>whatever is rolled</market>."
    ),
    "must-pass": Message(
        "It is a pass: the opponent wins <take>%(wins)s of the games</take>, and needs "
        "<take>%(needed)s</take>."
    ),
    "bare-pass": Message(
        "It is only just a pass, with <take>%(wins)s wins</take> for the opponent."
    ),
    "pass-for-gammons": Message(
        "It is a pass: the opponent wins <take>%(wins)s of the games</take>, but your "
        "<take>%(gammons)s gammons</take> mean that they need <take>%(needed)s</take>."
    ),
    "playing-on": Message(
        "Waiting is worth only <equities>%(equity)s</equities>, against +1.000 for cashing now."
    ),
    "market-lost": Message(
        "If you wait, you lose your market after <market>%(rough_share)s of the sequences</market>."
    ),
    "market-always-lost": Message(
        "If you wait, you lose your market <market>whatever is rolled</market>."
    ),
    "waiting-is-worse": Message("Waiting is worth only <equities>%(equity)s</equities>."),
    "jacoby-gammons": Message(
        "Your <take>%(gammons)s gammons</take> do not count until the cube is turned."
    ),
    "jacoby-cashes": Message(
        "%(choice)s: you would be too good, but under the Jacoby rule your <take>%(gammons)s "
        "gammons</take> do not count until the cube is turned."
    ),
    "opponent-takes": Message(
        "It is still a take: the opponent wins <take>%(wins)s of the games</take>, and needs "
        "<take>%(needed)s</take>."
    ),
    "has-take": Message(
        "It would be a take: the opponent wins <take>%(wins)s of the games</take>, and needs "
        "<take>%(needed)s</take>."
    ),
    "has-easy-take": Message(
        "It would be an easy take: the opponent wins <take>%(wins)s of the games</take>, and "
        "needs only <take>%(needed)s</take>."
    ),
    "has-beaver": Message(
        "It would be a beaver: the opponent wins <take>%(wins)s of the games</take>, and needs "
        "only <take>%(needed)s</take> to take."
    ),
    "not-favourite": Message("The opponent is the favourite, with <take>%(wins)s wins</take>."),
    "no-losers": Message(
        "Waiting costs nothing, as <market>no sequence loses your market</market>."
    ),
    "few-losers": Message(
        "If you wait, you lose your market after <market>only %(rough_share)s of the "
        "sequences</market>."
    ),
    "losers-outweighed": Message(
        "You would lose your market after <market>%(rough_share)s of the sequences</market>, "
        "which is too few to pay for those that go badly."
    ),
    "keeps-cube": Message(
        "You would double from the middle, but <causes>owning the cube is worth more</causes> "
        "than redoubling now."
    ),
}
