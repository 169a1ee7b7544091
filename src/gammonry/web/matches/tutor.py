"""What the tutor says when it stops a person, as the protocol's `Stop`."""

from gammonry.analysis import Choice, Judgement
from gammonry.formats import xgid
from gammonry.rules import Play
from gammonry.web.matches.view import Json, play_json


def stop_json(judgement: Judgement) -> Json:
    error = judgement.cube_error
    return {
        "xgid": xgid(judgement.situation),
        "mark": judgement.mark,
        "loss": f"{judgement.loss:.3f}",
        "cube_error": error and error.value,
        "played": _choice(judgement.played),
        "best": _choice(judgement.best),
    }


def _choice(choice: Choice) -> Json:
    return play_json(choice) if isinstance(choice, Play) else {"steps": [], "text": str(choice)}
