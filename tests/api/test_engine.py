import csv
import io
import runpy
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest

import gammonry as bg
from gammonry import CubeChoice
from gammonry.store import LOCAL, Store, data_folder
from gammonry.store.library import tags
from tests.support.command import gammonry

ENGINE = bg.Engine(ply=0, threads=1)
EXAMPLES = Path(__file__).parents[2] / "examples"
OPENING = bg.Situation(bg.Position.opening(), bg.Roll(3, 1))
LAST_ROLL = bg.Situation(bg.Position.parse("5:1 2:1", "1:1"))
NAMES = "<script>alert(1)</script>", "a & $b$"


@pytest.fixture(scope="module")
def match():
    match = bg.Match.start(3, players=NAMES, seed=5)
    while not match.is_over:
        match = match.after(ENGINE.choose(match.situation, ("expert", 30)[match.player]))
    return match


def cells(drawn):
    page = ElementTree.fromstring(f"<div>{drawn._repr_html_()}</div>")
    return [span.text for span in page.iter("span")]


@pytest.mark.parametrize("level", ["deep", bg.Level.DEEP])
def test_the_deep_level_is_played_at_whatever_the_engines_depth(level):
    with mock.patch.object(ENGINE, "cube", wraps=ENGINE.cube) as asked:
        assert str(ENGINE.choose(LAST_ROLL, level)) == "double"
    assert asked.call_args.kwargs["ply"] is bg.DEEP


def test_a_situation_brings_its_roll_cube_and_score():
    cube, score = bg.Cube(2, bg.CubeOwner.MOVER), bg.Score((3, 7))
    situation = replace(OPENING, cube=cube, score=score)
    position = situation.position
    assert ENGINE.plays(situation)[:] == ENGINE.plays(position, "31", cube=cube, score=score)[:]
    assert ENGINE.cube(situation) == ENGINE.cube(position, cube=cube, score=score)
    assert ENGINE.cube(situation, cube=bg.Cube(), score=bg.Money()) == ENGINE.cube(position)
    assert ENGINE.rolls(OPENING.without_cube()) == ENGINE.rolls(position, cube=None)
    assert ENGINE.rollout(OPENING, trials=36, truncate=1).lines[0].play is not None
    with pytest.raises(bg.GammonryError, match="without a roll"):
        ENGINE.plays(LAST_ROLL)


def test_it_chooses_for_whoever_must_decide():
    assert ENGINE.choose(OPENING) == bg.Play("8/5 6/5")
    assert ENGINE.choose(LAST_ROLL) is CubeChoice.DOUBLE
    assert ENGINE.choose(replace(LAST_ROLL, doubled=True)) is CubeChoice.TAKE
    assert ENGINE.choose(LAST_ROLL.without_cube()) is CubeChoice.NO_DOUBLE
    for level in "master", 1, 31, None:
        with pytest.raises(bg.GammonryError, match=r"a level is beginner, .* a PR from 2 to 30"):
            ENGINE.choose(OPENING, level)


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (ENGINE.choose, "Situation"),
        (ENGINE.plays, "Situation"),
        (ENGINE.reference, "Situation"),
        (ENGINE.review, "Transcript"),
        (bg.Match.start, "int"),
        (lambda text: bg.Match.start(players=text), "two names"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, wanted):
    with pytest.raises(TypeError, match=f"{wanted}.* not 'ab'"):
        call("ab")


def test_a_review_has_the_engine_and_depth_that_it_is_given(match):
    class Counting(bg.Engine):
        asked = 0

        def plays(self, *arguments, **options):
            self.asked += 1
            return super().plays(*arguments, **options)

    engine = Counting(ply=0, threads=1)
    review = engine.review(match)
    assert engine.asked
    assert review.pr[0] == 0 < review.pr[1]
    assert {each["ply"] for each in review.records()} == {0}
    assert {each["ply"] for each in engine.review(match, deepen=True).records()} == {0, 1}
    assert 1 in {each["ply"] for each in bg.review(match, engine=engine, ply=1).records()}


def test_a_decision_and_its_situation_draw_themselves(match):
    worst = max(ENGINE.review(match).decisions, key=lambda each: each.loss)
    assert worst.situation._repr_svg_().startswith("<svg")
    assert all(part in worst._repr_html_() for part in ("<svg", f"{worst.loss:.3f}"))


def test_records_are_flat_with_one_plain_type_in_each_column(match):
    review = ENGINE.review(match)
    records = review.records()
    assert [(each["xgid"], each["played"]) for each in records] == [
        (each.situation.xgid, str(each.played)) for each in match.decisions()
    ]
    for column in records[0]:
        assert {type(each[column]) for each in records} in ({int}, {float}, {str}, {bool})
    losses = [each["loss"] for each in records if each["name"] == NAMES[1] and each["counted"]]
    assert 500 * sum(losses) / len(losses) == pytest.approx(review.pr[1])
    assert all(each["luck"] == 0 for each in records if each["kind"] != "play")
    assert max(each["luck"] for each in records) > 0.1


def test_answers_draw_themselves_and_names_stay_text(match):
    assert cells(ENGINE.plays(OPENING))[8] == "8/5 6/5"
    assert cells(ENGINE.cube(LAST_ROLL))[0] == "Double, take"
    assert "Double, Take" not in cells(ENGINE.cube(LAST_ROLL, cube=None))
    assert {*NAMES, "Costliest decisions"} <= set(cells(ENGINE.review(match)))
    assert "Costliest decisions" not in cells(ENGINE.review(bg.Match.start()))


def test_stored_matches_come_with_their_reviews(match, tmp_path):
    assert list(bg.stored_matches()) == []
    match.write(tmp_path / "a.sgf")
    assert gammonry("import", "--ply", "0", tmp_path / "a.sgf").returncode == 0
    (stored,) = bg.stored_matches()
    assert (stored.transcript.fingerprint, stored.review.players) == (match.fingerprint, NAMES)
    assert stored.review.pr == pytest.approx(ENGINE.review(match).pr, abs=0.01)
    with closing(Store.open(data_folder())) as store:
        store.run(tags.change, LOCAL, [stored.id], ["cup"], [])
    assert [each.tags for each in bg.stored_matches(tag="cup", min_pr=0)] == [("cup",)]
    assert list(bg.stored_matches(player="Nobody")) == []
    with pytest.raises(bg.GammonryError, match="no filter called 'colour'"):
        list(bg.stored_matches(colour="red"))


def test_every_example_runs(tmp_path, monkeypatch, capsys):
    ran = set()

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        ran.add(name)
        return capsys.readouterr().out

    file = tmp_path / "match.mat"
    assert "'expert' against 'medium'" in run("self_play.py", file)
    rows = list(csv.DictReader(io.StringIO(run("review_to_csv.py", file, tmp_path / "none.mat"))))
    assert len(rows) == len(list(bg.read_match(file).decisions()))
    race = bg.Match.of(bg.Situation(bg.Position.parse("6:5 5:5", "6:5 5:5")).without_cube())
    race.after(race.choices[0]).write(tmp_path / "race.sgf")
    assert "Isight: 1 of 1" in run("race_counts.py", tmp_path / "race.sgf")
    assert run("opening_rolls.py").startswith("31: 8/5 6/5")
    assert ran == {each.name for each in EXAMPLES.glob("*.py")}
