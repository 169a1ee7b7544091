"""In the pseudo-locale, any English in the why has escaped the catalogue."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from gammonry import Cube, CubeOwner, Engine, Money, Position, Score, Situation
from gammonry.analysis.why import CubeReasons, explain
from gammonry.analysis.why.facts import Fact
from gammonry.analysis.why.sentences import SENTENCES, phrases
from gammonry.text import Message, languages, speaking
from gammonry.web.why.cube import cube_json
from gammonry.web.why.plays import plays_json
from tests.support.pseudo_locale import LANGUAGE, english_in
from tests.support.why import LAST_MAN, LAST_ROLL, OPENING_31, RACE

ENGINE = Engine(threads=1)
NOT_READ = {"id", "opens", "before", "after", "theme"}


@pytest.fixture(autouse=True)
def _in_the_pseudo_locale(pseudo_locale, monkeypatch):
    catalogue = Path(pseudo_locale["GAMMONRY_CATALOGUES"], f"{LANGUAGE}.po")
    monkeypatch.setattr(languages, "_files", lambda: {LANGUAGE: catalogue})
    with speaking(LANGUAGE):
        yield


def texts(value):
    if isinstance(value, dict):
        value = [each for name, each in value.items() if name not in NOT_READ]
    if isinstance(value, list):
        return "\n".join(map(texts, value))
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("situation", "choice"),
    [
        (replace(OPENING_31, score=Money(jacoby=True)), "24/20"),
        (replace(LAST_MAN, score=Score((1, 1))), "13/9 6/3"),
        (Situation(Position.parse("5:1 1:1", "1:1"), "51"), "5/4 4/off"),
        (Situation(LAST_ROLL), "no double"),
        (Situation(RACE, cube=Cube(2, CubeOwner.MOVER), score=Score((5, 7))), "double"),
        (Situation(RACE), "pass"),
        (Situation(RACE.swapped(), score=Money(beavers=True)), "take"),
    ],
)
def test_no_english_escapes_from_an_answer(situation, choice):
    reasons = explain(ENGINE, situation, choice)
    explanation = cube_json if isinstance(reasons, CubeReasons) else plays_json
    answer = explanation(reasons).model_dump(mode="json")
    assert any(phrase["opens"] for phrase in answer["summary"])
    assert english_in(texts(answer)) == []
    with speaking("en"):
        english = explanation(reasons).model_dump(mode="json")
    assert english_in(texts(english["summary"]))


@pytest.mark.parametrize("num", [1, 2, 5])
def test_every_sentence_is_translated_and_keeps_its_links(num):
    results = [Fact("more-wins", share=0.02), Fact("fewer-backgammons")]
    fields = {"num": num, "choice": "play on", "gains": results, "costs": results}
    fields |= {"yours": results, "opposing": results, "dice": [6, 4]}
    fields |= {"points": [20, 18, 15, 13, 7, 5], "rival": [6, 5]}
    fields |= {"gain": results[0], "cost": results[1], "reason": results[0], "also": results[1]}
    fields |= {"old": [6, 5], "new": [4]}
    for kind, source in SENTENCES.items():
        english = source.message if isinstance(source, Message) else source.plural
        values = {name: fields.get(name, 1) for name in re.findall(r"%\((\w+)\)", english)}
        said = phrases([Fact(kind, **values)])
        assert english_in("".join(phrase.text for phrase in said)) == []
        assert set(re.findall(r"<(\w+)>", english)) <= {phrase.opens for phrase in said}
