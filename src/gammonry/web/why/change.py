"""The smallest change that makes a choice right, in words and as two boards."""

from functools import partial

from gammonry.analysis.why.change import Change
from gammonry.analysis.why.differences import differences
from gammonry.analysis.why.sentences import sentence
from gammonry.draw.picture import picture
from gammonry.formats import xgid
from gammonry.rules import Play, Situation
from gammonry.text import gettext
from gammonry.web.why.models import ChangedPosition, SmallestChange


def change_json(
    title: str, before: Situation, change: Change | None, play: Play | None = None
) -> SmallestChange:
    if change is None:
        text = gettext(
            "No small change was found: this choice stays wrong in the nearby positions searched."
        )
        return SmallestChange(title=title, text=text)
    # The decider sits at the bottom, and keeps the colour that the ID gives them.
    for_mover = not before.doubled
    is_white = before.bottom_on_roll == for_mover
    draw = partial(picture, mover_at_bottom=for_mover, white_at_bottom=is_white)
    effect = gettext("That makes this choice right by %(margin)s.", margin=f"{change.margin:.3f}")
    return SmallestChange(
        title=title,
        text=" ".join([*map(sentence, differences(before, change.situation)), effect]),
        found=ChangedPosition(
            id=xgid(change.situation),
            before=draw(before, play, unlike=change.situation.position),
            after=draw(change.situation, play, unlike=before.position),
        ),
    )
