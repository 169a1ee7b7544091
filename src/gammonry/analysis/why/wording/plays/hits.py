"""What a hit is for."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

HITS: Wording = {
    "hits-two": PluralForms(
        "%(play)s <causes>hits %(num)s checker</causes>, which leaves the opponent little to do "
        "but enter.",
        "%(play)s <causes>hits %(num)s checkers</causes>, which leaves the opponent little to do "
        "but enter.",
    ),
    "hits-farther": PluralForms(
        "%(play)s hits the blot that matters more, on the %(point)s-point: it <causes>costs the "
        "opponent %(num)s pip</causes>.",
        "%(play)s hits the blot that matters more, on the %(point)s-point: it <causes>costs the "
        "opponent %(num)s pips</causes>.",
    ),
    "hits-another": PluralForms(
        "%(play)s hits on the %(point)s-point, which <causes>leaves the opponent with %(num)s "
        "checker on the bar</causes> and keeps the attack going.",
        "%(play)s hits on the %(point)s-point, which <causes>leaves the opponent with %(num)s "
        "checkers on the bar</causes> and keeps the attack going.",
    ),
    "hits-runner": PluralForms(
        "%(play)s hits the checker that is getting away, and <causes>gains %(num)s pip</causes> "
        "in the race.",
        "%(play)s hits the checker that is getting away, and <causes>gains %(num)s pips</causes> "
        "in the race.",
    ),
    "hits-back": PluralForms(
        "%(play)s hits on the %(point)s-point, which sends a checker back and <causes>gains "
        "%(num)s pip</causes> in the race.",
        "%(play)s hits on the %(point)s-point, which sends a checker back and <causes>gains "
        "%(num)s pips</causes> in the race.",
    ),
    "hits-from-behind": Message(
        "%(play)s <causes>hits on the %(point)s-point</causes>: you are far behind in the race, so "
        "your way to win is to send a checker back and keep it there."
    ),
    "points-on-blot": Message(
        "%(play)s <causes>makes %(points)s on the opponent's head</causes>, gaining a point and a"
        " hit at once."
    ),
    "switches-on-blot": Message(
        "%(play)s switches points, to <causes>make %(points)s on the opponent's head</causes>."
    ),
    "hits-off-edge": Message(
        "%(play)s <causes>hits on the %(point)s-point</causes>, to knock the opponent off the "
        "edge of your prime."
    ),
    "tempo-against-hit": Message(
        "%(play)s hits for tempo: from the bar the opponent would hit you elsewhere with "
        "<causes>%(ours)s of 36 rolls instead of %(theirs)s</causes>."
    ),
    "tempo-against-point": Message(
        "%(play)s hits for tempo: from the bar the opponent would make a home or bar point "
        "with <causes>%(ours)s of 36 rolls instead of %(theirs)s</causes>."
    ),
    "stops-anchor": Message(
        "%(play)s hits on the %(point)s-point, to take away half of the opponent's roll and "
        "prevent an anchor: they would make one with <causes>%(ours)s of 36 rolls instead of "
        "%(theirs)s</causes>."
    ),
    "stops-second-anchor": Message(
        "%(play)s hits on the %(point)s-point to prevent another anchor: the opponent would make "
        "one with <causes>%(ours)s of 36 rolls instead of %(theirs)s</causes>."
    ),
    "stops-escape": Message(
        "%(play)s attacks the blot on the %(point)s-point before it gets away: from the bar the "
        "opponent would escape with <causes>%(ours)s of 36 rolls instead of %(theirs)s</causes>."
    ),
    "hits-to-attack": Message(
        "%(play)s attacks the blot on the %(point)s-point, and puts the opponent <causes>on the "
        "bar against a %(size)s-point board</causes>."
    ),
    "fights-for-point": Message(
        "%(play)s <causes>hits loose on the %(point)s-point</causes>, to take away half of the "
        "opponent's roll and fight for a point that both sides want."
    ),
    "hits-loose": Message(
        "%(play)s <causes>hits loose on the %(point)s-point</causes>, which takes away half of "
        "the opponent's roll."
    ),
    "picks-and-passes": Message(
        "%(play)s <causes>hits on the %(point)s-point and moves on</causes>, so that it leaves no "
        "blot there."
    ),
    "hits-other-blot": Message(
        "%(play)s <causes>hits on the %(point)s-point</causes>, which is a better place to fight "
        "than the %(passed)s-point."
    ),
}
