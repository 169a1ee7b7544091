"""What the better play gains and the worse one costs, in the two halves of one sentence."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

CONTRAST: Wording = {
    # Translators: both fields are clauses with their own subject, such as "24/14 runs your last
    # back checker" and "8/2 buries a checker on your 2-point".
    "gain-against-cost": Message("%(gain)s, while %(cost)s."),
    "gain-runs": Message("%(play)s <causes>gets a back checker out</causes>"),
    "gain-runs-two": Message(
        "%(play)s <causes>runs two checkers from the %(point)s-point</causes>"
    ),
    "gain-runs-last": Message("%(play)s <causes>runs your last back checker</causes>"),
    "gain-runs-to-safety": Message(
        "%(play)s <causes>brings a back checker to safety</causes> on %(points)s"
    ),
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
}
