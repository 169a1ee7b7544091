"""What two plays lead to, and what can be said when no theme tells them apart."""

from gammonry.analysis.why.facts import PluralForms, Wording
from gammonry.text import Message

RESULTS: Wording = {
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
    "disputed-play": Message(
        "The deeper analysis prefers %(play)s, for a reason that <split>%(ply)s-ply does not "
        "see</split>."
    ),
    "unclear-reason": Message(
        "The reason is unclear: no one theme explains the <split>%(gap)s</split> that %(play)s "
        "gains."
    ),
    "gains-by-cube": Message(
        "%(play)s gains mostly <split>through the cube</split>, not by winning more."
    ),
    "gains-results": Message("In all, the better play %(gains)s."),
    "gains-at-a-price": Message("In all, the better play %(gains)s, though it %(costs)s."),
    "doubled-out": Message("After %(other)s the opponent <counts>doubles you out</counts>."),
    "gives-a-double": Message("After %(other)s the opponent <counts>should double</counts>."),
    # Gammons and the score.
    "goes-for-gammon": Message(
        "%(play)s goes for the gammon, and wins one in <split>%(share)s of games instead of "
        "%(other_share)s</split>."
    ),
    "attacks-for-gammon": Message(
        "%(play)s <causes>brings up more checkers for the attack</causes> to go for the gammon, "
        "and wins one in <split>%(share)s of games instead of %(other_share)s</split>."
    ),
    "runs-from-gammon": Message(
        "%(play)s gets a back checker moving to save the gammon: you lose one in "
        "<split>%(share)s of games instead of %(other_share)s</split>."
    ),
    "off-for-backgammon": Message(
        "%(play)s <causes>takes more checkers off</causes>, to go for the backgammon."
    ),
    "off-for-gammon": Message(
        "%(play)s <causes>takes more checkers off</causes> to go for the gammon, and wins one in "
        "<split>%(share)s of games instead of %(other_share)s</split>."
    ),
    "saves-gammon": Message(
        "%(play)s saves more gammons: you lose one in <split>%(share)s of games instead of "
        "%(other_share)s</split>."
    ),
    "hit-risks-gammon": Message(
        "The hit with %(other)s <causes>invites a return shot</causes> and risks too many "
        "gammons: you lose one in <split>%(other_share)s of games instead of %(share)s</split>."
    ),
    "anchor-saves-gammon": Message(
        "%(play)s <causes>holds the %(point)s-point anchor</causes>, which guards against the "
        "gammon: after %(other)s you lose one in <split>%(other_share)s of games instead of "
        "%(share)s</split>."
    ),
    "saves-by-bearing-off": Message(
        "%(play)s takes a checker off to save the gammon, which you lose in <split>%(share)s of "
        "games instead of %(other_share)s</split>."
    ),
    "saves-by-pips": Message(
        "%(play)s spends more of the roll on coming home, so you lose a gammon in "
        "<split>%(share)s of games instead of %(other_share)s</split>."
    ),
    "saves-by-crossing": Message(
        "%(play)s makes more crossovers, so you lose a gammon in <split>%(share)s of games "
        "instead of %(other_share)s</split>."
    ),
    "saves-backgammon": Message("%(play)s <split>loses fewer backgammons</split>."),
    "runs-from-backgammon": Message(
        "%(play)s hurries to get out of the opponent's board, and so <split>loses fewer "
        "backgammons</split>."
    ),
    "goes-for-backgammon": Message("%(play)s <split>wins more backgammons</split>."),
    "wins-dear": Message(
        "At this score <causes>your gammons count for more</causes> than for money, and %(play)s "
        "wins more of them."
    ),
    "wins-cheap": Message(
        "At this score <causes>your gammons count for little</causes>, so the extra ones after "
        "%(other)s are not worth playing for."
    ),
    "wins-nothing": Message(
        "At this score <causes>your gammons do not count</causes>, so the extra ones after "
        "%(other)s are worth nothing."
    ),
    "losses-dear": Message(
        "At this score <causes>losing a gammon costs more</causes> than for money, and %(play)s "
        "loses fewer."
    ),
    "losses-cheap": Message(
        "At this score <causes>losing a gammon costs little</causes>, so you can afford the extra"
        " ones after %(play)s."
    ),
    "losses-nothing": Message(
        "At this score <causes>losing a gammon costs nothing extra</causes>, so you can ignore "
        "the risk of one."
    ),
    # What the better play gives up.
    "worth-the-shots": PluralForms(
        "%(play)s is right although it <counts>leaves %(num)s shot</counts> at %(points)s.",
        "%(play)s is right although it <counts>leaves %(num)s shots</counts> at %(points)s.",
    ),
    "worth-more-shots": PluralForms(
        "%(play)s is right although it <counts>leaves %(num)s shot</counts> at %(points)s, "
        "instead of %(ours)s at %(rival)s.",
        "%(play)s is right although it <counts>leaves %(num)s shots</counts> at %(points)s, "
        "instead of %(ours)s at %(rival)s.",
    ),
    "worth-the-hit": Message(
        "That matters more than <counts>the hit on the %(point)s-point</counts>."
    ),
    "worth-the-point": Message("That matters more than <counts>holding %(points)s</counts>."),
    "worth-the-anchor": Message(
        "That matters more than <counts>the anchor on the %(point)s-point</counts>."
    ),
    # Translators: the next ten are the items of the lists %(gains)s and %(costs)s.
    "more-wins": Message("wins <split>%(share)s more games</split>"),
    "fewer-wins": Message("wins <split>%(share)s fewer games</split>"),
    "more-gammons": Message("scores <split>%(share)s more gammons</split>"),
    "fewer-gammons": Message("scores <split>%(share)s fewer gammons</split>"),
    "more-lost-gammons": Message("loses <split>%(share)s more gammons</split>"),
    "fewer-lost-gammons": Message("loses <split>%(share)s fewer gammons</split>"),
    "more-backgammons": Message("scores <split>more backgammons</split>"),
    "fewer-backgammons": Message("scores <split>fewer backgammons</split>"),
    "more-lost-backgammons": Message("loses <split>more backgammons</split>"),
    "fewer-lost-backgammons": Message("loses <split>fewer backgammons</split>"),
}
