"""What the answers on a play and on the cube share. `static/parts/why/types.d.ts` has the shape."""

from collections.abc import Iterable
from functools import partial

from gammonry.analysis.why.change import Change
from gammonry.analysis.why.differences import differences
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.sentences import phrases, sentence
from gammonry.draw.picture import picture
from gammonry.formats import xgid
from gammonry.rules import Play, Situation
from gammonry.text import gettext
from gammonry.web.matches.view import Json


def summary_json(facts: Iterable[Fact]) -> list[Json]:
    return [phrase._asdict() for phrase in phrases(facts)]


def play_text(play: Play) -> str:
    return str(play) or gettext("Cannot move")


def change_json(
    title: str, before: Situation, change: Change | None, play: Play | None = None
) -> Json:
    if change is None:
        text = gettext(
            "No small change was found: this choice stays wrong in the nearby positions searched."
        )
        return {"title": title, "text": text, "found": None}
    # The decider sits at the bottom, and keeps the colour that the ID gives them.
    for_mover = not before.doubled
    is_white = before.bottom_on_roll == for_mover
    draw = partial(picture, mover_at_bottom=for_mover, white_at_bottom=is_white)
    effect = gettext("That makes this choice right by %(margin)s.", margin=f"{change.margin:.3f}")
    return {
        "title": title,
        "text": " ".join([*map(sentence, differences(before, change.situation)), effect]),
        "found": {
            "id": xgid(change.situation),
            "before": draw(before, play, unlike=change.situation.position),
            "after": draw(change.situation, play, unlike=before.position),
        },
    }
