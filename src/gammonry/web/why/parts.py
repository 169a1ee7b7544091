"""What the answers on a play and on the cube share. `static/why/types.d.ts` is their shape."""

from functools import partial

from gammonry.analysis.why.change import Change, described
from gammonry.analysis.why.words import Words, listed
from gammonry.draw.picture import picture
from gammonry.formats import xgid
from gammonry.rules import Play, Situation
from gammonry.web.matches.view import Json


def summary_json(words: Words) -> list[Json]:
    return [phrase._asdict() for phrase in words if phrase.text]


def thousandths(millipoints: int) -> str:
    return f"{millipoints / 1000:+.3f}" if millipoints else "0.000"


def change_json(
    before: Situation, change: Change | None, choice: Play | str, *, for_mover: bool = True
) -> Json:
    name = str(choice)
    if change is None:
        text = f"No small change was found: {name} stays wrong in the nearby positions searched."
        return {"title": f"When is {name} right?", "text": text, "found": None}
    play = choice if isinstance(choice, Play) else None
    # The decider sits at the bottom, and keeps the colour that the ID gives them.
    is_white = before.bottom_on_roll == for_mover
    draw = partial(picture, mover_at_bottom=for_mover, white_at_bottom=is_white)
    differences = listed(described(before, change, for_mover=for_mover))
    return {
        "title": f"When is {name} right?",
        "text": f"With {differences}, {name} is right by {change.margin:.3f}.",
        "found": {
            "id": xgid(change.situation),
            "before": draw(before, play, unlike=change.situation.position),
            "after": draw(change.situation, play, unlike=before.position),
        },
    }
