"""What the better play gains and the worse one costs, in the two halves of one sentence."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

CONTRAST: Wording = {
    # Translators: both fields are clauses with their own subject, such as "24/14 runs your last
    # back checker" and "8/2 buries a checker on your 2-point".
    "gain-against-cost": Message("%(gain)s, while %(cost)s."),
    # Translators: both fields are clauses about the same play, or the second is about the score.
    "two-reasons": Message("%(reason)s, and %(also)s."),
    "gain-runs": Message("%(play)s <causes>gets a back checker out</causes>"),
    "gain-runs-two": Message(
        "%(play)s <causes>runs two checkers from the %(point)s-point</causes>"
    ),
    "gain-runs-last": Message("%(play)s <causes>runs your last back checker</causes>"),
    "gain-runs-to-safety": Message(
        "%(play)s <causes>brings a back checker to safety</causes> on %(points)s"
    ),
    "gain-runs-together": Message(
        "%(play)s <causes>runs two back checkers together</causes> to %(points)s"
    ),
    "gain-unstacks-back": Message(
        "%(play)s <causes>gets a back checker moving</causes> from the stack on the %(start)s-point"
    ),
    "gain-brings-round": Message("%(play)s <causes>brings your last checkers nearer home</causes>"),
    "gain-splits": Message(
        "%(play)s <causes>gets your back checkers moving</causes> with a split to the "
        "%(point)s-point"
    ),
    "gain-steps-up": Message(
        "%(play)s <causes>brings a back checker up to the %(point)s-point</causes>"
    ),
    "gain-reaches-edge": Message(
        "%(play)s <causes>gets a checker to the edge of the prime</causes>"
    ),
    "gain-anchors": Message("%(play)s <causes>anchors on the %(point)s-point</causes>"),
    "gain-makes-point": Message("%(play)s <causes>makes %(points)s</causes>"),
    "gain-makes-board": Message(
        "%(play)s makes %(points)s for <causes>a %(size)s-point board</causes>"
    ),
    "gain-hits": Message("%(play)s <causes>hits on the %(point)s-point</causes>"),
    "gain-slots": Message("%(play)s <causes>slots %(points)s</causes>"),
    "gain-builds": Message("%(play)s <causes>brings a builder to %(points)s</causes>"),
    "gain-unstacks": Message(
        "%(play)s <causes>unstacks %(rival)s</causes> to bring a builder to %(points)s"
    ),
    "gain-builders": Message("%(play)s <causes>places your builders better</causes>"),
    "gain-has-cover": Message("%(play)s <causes>plays to make %(points)s</causes>"),
    "gain-more-shots": Message("%(play)s <causes>gives you more chances of a hit</causes>"),
    "gain-clears": Message("%(play)s <causes>clears the %(point)s-point</causes>"),
    "gain-safer-next": Message("%(play)s <causes>is safer for next turn</causes>"),
    "gain-stays": Message("%(play)s <causes>stays back on the %(point)s-point</causes> for a shot"),
    "cost-buries": PluralForms(
        "%(other)s <causes>buries a checker</causes> on %(points)s",
        "%(other)s <causes>buries %(num)s checkers</causes> on %(points)s",
    ),
    "cost-hits-deep": Message(
        "the hit with %(other)s <causes>puts a checker out of play</causes> on %(points)s"
    ),
    "cost-gives-up": Message("%(other)s <causes>gives up %(points)s</causes>"),
    "cost-anchor": Message(
        "%(other)s <causes>gives up your anchor</causes> on the %(point)s-point"
    ),
    "cost-slot": Message("%(other)s <causes>gives up the slot on %(points)s</causes>"),
    "cost-splits": Message(
        "%(other)s <causes>splits your back checkers at the wrong time</causes>"
    ),
    "cost-splits-into-attack": Message(
        "%(other)s <causes>splits your back checkers into an attack</causes> on the %(point)s-point"
    ),
    "cost-returns": PluralForms(
        "the hit with %(other)s <causes>leaves %(num)s return shot</causes> at %(points)s",
        "the hit with %(other)s <causes>leaves %(num)s return shots</causes> at %(points)s",
    ),
    "cost-leaves-blot": Message("%(other)s <causes>leaves a blot on %(points)s</causes>"),
    "cost-more-blots": PluralForms(
        "%(other)s <causes>leaves %(num)s blot instead of %(ours)s</causes>",
        "%(other)s <causes>leaves %(num)s blots instead of %(ours)s</causes>",
    ),
    "cost-shots": PluralForms(
        "%(other)s <causes>leaves %(num)s shot</causes> at %(points)s",
        "%(other)s <causes>leaves %(num)s shots</causes> at %(points)s",
    ),
    "cost-more-shots": PluralForms(
        "%(other)s <causes>leaves %(num)s shot</causes> at %(points)s, instead of %(ours)s at "
        "%(rival)s",
        "%(other)s <causes>leaves %(num)s shots</causes> at %(points)s, instead of %(ours)s at "
        "%(rival)s",
    ),
    "cost-is-attacked": Message(
        "%(other)s <causes>leaves a blot to be attacked</causes> on the %(point)s-point"
    ),
    "score-losses-cheap": Message("at this score <causes>losing a gammon costs little</causes>"),
    "score-wins-cheap": Message("at this score <causes>your gammons count for little</causes>"),
    "score-gammons-dear": Message(
        "at this score <causes>gammons count for more</causes> than for money"
    ),
}
