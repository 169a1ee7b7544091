"""A question and its graded answer, as the page takes them. See `study/types.d.ts`."""

from gammonry.analysis import Judgement
from gammonry.rules import Situation
from gammonry.study.answers import Grade
from gammonry.study.wording import conditions, task
from gammonry.web.analysis.panel import judgement_json
from gammonry.web.analysis.position_view import position_json
from gammonry.web.matches.view import Json


def question_json(situation: Situation) -> Json:
    """All that is needed to answer, and nothing that the engine thinks."""
    return dict(position_json(situation)) | {
        "task": task(situation),
        "conditions": conditions(situation),
        "cubeless": situation.cubeless,
    }


def graded_json(judgement: Judgement) -> Json:
    grade = Grade.of(judgement)
    return {
        "choice": str(judgement.played),
        "best": str(judgement.best),
        "loss": judgement.millipoints,
        "grade": grade.value,
        "right": grade.is_right,
        "analysis": judgement_json(judgement),
    }
