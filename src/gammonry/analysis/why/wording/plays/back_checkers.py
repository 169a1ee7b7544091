"""Anchoring, splitting, running, and staying for a shot."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

BACK_CHECKERS: Wording = {
    "breaks-anchor": Message(
        "%(other)s <causes>gives up your anchor</causes> on the %(point)s-point and leaves a lone"
        " checker there, while %(play)s keeps it."
    ),
    "leaves-anchor": Message(
        "%(other)s <causes>gives up your anchor</causes> on the %(point)s-point too soon, while "
        "%(play)s keeps it."
    ),
    "makes-anchor": Message(
        "%(play)s <causes>makes an anchor</causes> on the %(point)s-point, which is safe from "
        "attack."
    ),
    "makes-low-anchor": Message(
        "%(play)s <causes>anchors on the %(point)s-point</causes>, so that you cannot be closed "
        "out."
    ),
    "higher-anchor": Message(
        "%(play)s <causes>holds the %(point)s-point anchor</causes>, which is harder to block "
        "than the %(deeper)s-point."
    ),
    "makes-higher-anchor": Message(
        "%(play)s <causes>makes an anchor on the %(point)s-point</causes>, which is a better one "
        "than the %(deeper)s-point."
    ),
    "second-anchor": Message(
        "%(play)s <causes>makes another anchor</causes>, on the %(point)s-point."
    ),
    "keeps-second-anchor": Message(
        "%(other)s <causes>gives up one of your anchors</causes>, the %(point)s-point, while "
        "%(play)s keeps it."
    ),
    "steps-to-edge": Message(
        "%(play)s gets to the edge of the prime: as the board stands, you could jump it with "
        "<causes>%(ours)s of 36 rolls instead of %(theirs)s</causes>."
    ),
    "reaches-edge": Message(
        "%(play)s <causes>gets a checker to the edge of the prime</causes>, on the %(point)s-point."
    ),
    "jumps-prime": Message(
        "%(play)s <causes>gets a checker past the %(size)s-point prime</causes> while it can."
    ),
    "splits-back": Message(
        "%(play)s <causes>splits your back checkers</causes> to the %(point)s-point, to get them "
        "moving and play for a better anchor."
    ),
    "steps-up": Message(
        "%(play)s <causes>brings a back checker up to the %(point)s-point</causes>, where it is "
        "harder to shut in."
    ),
    "steps-out": Message(
        "%(play)s <causes>brings a back checker up to the %(point)s-point</causes>, on its way "
        "out of the opponent's board."
    ),
    "steps-for-anchor": Message(
        "%(play)s <causes>brings a back checker up to the %(point)s-point</causes>, to play for "
        "an advanced anchor."
    ),
    "unstacks-back": Message(
        "%(play)s <causes>unstacks the %(start)s-point</causes>, and gets a spare back checker "
        "moving to the %(point)s-point."
    ),
    "runs-for-shots": Message(
        "%(play)s gets a back checker out, and covers the outfield: you hit next turn "
        "<causes>%(often)s of the time instead of %(seldom)s</causes>."
    ),
    "joins-anchor": Message(
        "%(play)s <causes>brings a lone back checker to your anchor</causes> on the "
        "%(point)s-point, where it cannot be attacked."
    ),
    "splits-for-shots": Message(
        "%(play)s splits to the %(point)s-point, to play for a better anchor and cover the "
        "outfield: you hit next turn <causes>%(often)s of the time instead of "
        "%(seldom)s</causes>."
    ),
    "early-split": Message(
        "%(other)s <causes>splits at the wrong time</causes>: your back checkers are better left "
        "together on the %(point)s-point."
    ),
    "too-far-up": Message(
        "%(other)s <causes>brings a blot up to the %(point)s-point</causes> too soon, where the "
        "opponent is glad to attack it."
    ),
    "moves-while-free": Message(
        "%(play)s <causes>gets a back checker moving</causes> while the opponent is on the bar "
        "and can do little about it."
    ),
    "breaks-contact": PluralForms(
        "%(play)s gets clear and makes it a race, which you <causes>lead by %(num)s pip</causes>.",
        "%(play)s gets clear and makes it a race, which you <causes>lead by %(num)s pips</causes>.",
    ),
    "runs-last": Message(
        "%(play)s <causes>runs your last back checker</causes>, before it can be attacked or shut"
        " in."
    ),
    "runs-last-ahead": PluralForms(
        "%(play)s runs your last back checker: you <causes>lead by %(num)s pip</causes> after the "
        "roll, so your plan is to race.",
        "%(play)s runs your last back checker: you <causes>lead by %(num)s pips</causes> after "
        "the roll, so your plan is to race.",
    ),
    "runs-ahead": PluralForms(
        "%(play)s runs a back checker: you <causes>lead by %(num)s pip</causes> after the roll, "
        "so your plan is to race.",
        "%(play)s runs a back checker: you <causes>lead by %(num)s pips</causes> after the roll, "
        "so your plan is to race.",
    ),
    "runs-one": Message("%(play)s <causes>gets a back checker out</causes> while it can."),
    "runs-freely": Message(
        "%(play)s <causes>gets a back checker out</causes> and on its way home."
    ),
    "runs-all": Message(
        "%(play)s <causes>gets all your back checkers out</causes>, before they can be attacked or "
        "shut in."
    ),
    "frees-spare": Message(
        "%(play)s <causes>gets a spare back checker out</causes>, which gives you something to "
        "move while you keep your anchor."
    ),
    "runs-to-safety": Message(
        "%(play)s <causes>brings a back checker to safety</causes> on %(points)s."
    ),
    "runs-two": Message(
        "%(play)s <causes>runs two checkers from the %(point)s-point</causes> while it has the "
        "roll for it."
    ),
    "runs-together": Message(
        "%(play)s <causes>runs two back checkers together</causes> to %(points)s, where they "
        "cannot be hit."
    ),
    "brings-round": Message(
        "%(play)s <causes>brings your last checkers nearer home</causes>, to %(points)s, from "
        "where they are easier to clear."
    ),
    "splits-into-attack": Message(
        "%(other)s splits your back checkers into an attack on the %(point)s-point: the opponent "
        "would choose to hit in their board with <causes>%(theirs)s of 36 rolls, against "
        "%(ours)s</causes> after %(play)s."
    ),
    "moves-into-attack": Message(
        "%(other)s steps into an attack on the %(point)s-point: the opponent would choose to hit "
        "in their board with <causes>%(theirs)s of 36 rolls, against %(ours)s</causes> after "
        "%(play)s."
    ),
    "stays-under-attack": Message(
        "%(other)s leaves a blot to be attacked on the %(point)s-point: the opponent would choose "
        "to hit in their board with <causes>%(theirs)s of 36 rolls, against %(ours)s</causes> "
        "after %(play)s."
    ),
    "keeps-contact": PluralForms(
        "%(play)s stays for a shot, while %(other)s settles for a race in which you <causes>trail"
        " by %(num)s pip</causes>.",
        "%(play)s stays for a shot, while %(other)s settles for a race in which you <causes>trail"
        " by %(num)s pips</causes>.",
    ),
    "waits-in-contact": Message(
        "%(play)s <causes>keeps contact</causes>, which is worth more here than the plain race "
        "after %(other)s."
    ),
    "stays-back": PluralForms(
        "%(play)s stays back on the %(point)s-point: you <causes>trail by %(num)s pip</causes> "
        "after the roll, and want all the contact that you can keep.",
        "%(play)s stays back on the %(point)s-point: you <causes>trail by %(num)s pips</causes> "
        "after the roll, and want all the contact that you can keep.",
    ),
    "more-shots": Message(
        "%(play)s places your checkers better for a shot: you hit next turn <causes>%(often)s of "
        "the time instead of %(seldom)s</causes>."
    ),
    "stays-for-shots": Message(
        "%(play)s stays back on the %(point)s-point for a shot: you hit next turn "
        "<causes>%(often)s of the time instead of %(seldom)s</causes>."
    ),
}
