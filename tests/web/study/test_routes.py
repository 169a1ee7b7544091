"""Quizzes, cards and collections, as a club's members use them."""

import html
import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing

from gammonry.formats import parse_id
from tests.support.study import MARKUP, OPENING, make_two_mistakes

FORCED = "XGID=-B----------------------a-:0:0:1:21:0:0:0:0:10"


def items_of(member, path):
    page = member.get(path).raise_for_status().text
    return json.loads(re.search(r'id="start">(.*?)</script>', page, re.DOTALL)[1])["items"]


def post(member, path, **body):
    return member.post(f"/api/study/{path}", json=body)


def collect(member, any_id=OPENING, collection="Firsts", **notes):
    added = post(member, "positions", id=any_id, collection=collection, **notes)
    return f"/study/collections/{added.raise_for_status().json()['collection']}"


def notes_in(deck):
    """Each note's ID, fields and tags, and the pictures by name."""
    with zipfile.ZipFile(io.BytesIO(deck)) as archive, closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(archive.read("collection.anki2"))
        rows = db.execute("SELECT guid, flds, tags FROM notes JOIN cards ON nid = notes.id")
        names = json.loads(archive.read("media"))
        notes = [(guid, fields.split("\x1f"), tags.split()) for guid, fields, tags in rows]
        return notes, {name: archive.read(key).decode() for key, name in names.items()}


def test_a_new_member_has_something_to_practise_and_no_answer_comes_early(club):
    member = club.member()
    assert "Your mistakes become cards" in member.get("/study").text
    assert len({ask["id"] for ask in items_of(member, "/study/quiz/openings")}) == 15
    for name in "openings", "replies", "problems":
        ask = items_of(member, f"/study/quiz/{name}")[0]
        question = post(member, "question", **ask).raise_for_status()
        assert not re.search("equity|best|candidates|loss", question.text + json.dumps(ask))
        assert question.json()["decision"]

    graded = post(member, "answer", id=OPENING, answer="6/5,8/5").json()
    assert (graded["grade"], graded["loss"], graded["best"]) == ("best", 0, "8/5 6/5")
    for path, body, cause in [
        ("answer", {"id": OPENING, "answer": "8/5"}, "illegal answer, not graded"),
        ("question", {"id": FORCED}, "nothing to decide"),
        ("question", {"rolls": ["33", "21"]}, "doubles"),
        ("question", {"id": OPENING, "seed": 1}, "one of"),
    ]:
        refusal = post(member, path, **body)
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)
    unclear = member.get("/study/quiz?min-loss=0.08")
    assert (unclear.status_code, "millipoints" in unclear.text) == (422, True)


def test_the_days_cards_are_counted_asked_and_scheduled(club):
    member, other = club.member(), club.member()
    make_two_mistakes(club, member.number)
    drill = "/study/quiz?who=me&min-loss=40"
    assert (len(items_of(member, drill)), items_of(other, drill)) == (2, [])
    assert "2 cards are due today" in member.get("/?new").text
    turn = post(member, "cards/next").json()
    assert post(member, "cards/next").json() == turn
    assert (set(turn), post(other, "cards/next").json()) == (
        {"due", "card", "question"},
        {"due": 0},
    )

    path, asked = f"cards/{turn['card']}", turn["question"]["id"]
    roll = (situation := parse_id(asked)).roll
    wrong = "6/3 6/5" if roll else "double"
    assert post(other, f"{path}/answer", id=asked, answer=wrong).status_code == 404
    assert post(member, f"{path}/answer", id=asked, answer="what?").status_code == 422
    assert post(member, "cards/next").json() == turn
    outcome = post(member, f"{path}/answer", id=asked, answer=wrong).json()
    card = outcome["card"]
    assert (outcome["right"], card["days"]) == (False, 1)
    assert (card["form"] == "original") == (parse_id(card["original"]) == situation)
    assert post(member, f"{path}/answer", id=asked, answer=wrong).status_code == 409
    assert "Due tomorrow" in member.get("/study/cards").text

    last = f"/api/study/cards/{post(member, 'cards/next').json()['card']}"
    assert other.patch(last, json={"dropped": True}).status_code == 404
    for dropped, due in (True, 0), (False, 1):
        member.patch(last, json={"dropped": dropped}).raise_for_status()
        assert post(member, "cards/next").json()["due"] == due


def test_a_drill_recalls_the_match_and_a_search_becomes_a_collection(club):
    member, other = club.member(), club.member()
    make_two_mistakes(club, member.number)
    drill = "/study/quiz?cube-error=wrong-double"
    assert "Drill: Wrong double" in member.get(drill).text
    original, neighbour = sorted(items_of(member, drill), key=len)
    number, bad_double = original["decision"], original["id"]
    assert neighbour == original | {"neighbour": True}

    near = post(member, "question", id=bad_double, neighbour_of=number).json()
    assert (near["id"] != bad_double, bool(near["changes"])) == (True, True)
    assert post(other, "question", id=OPENING, neighbour_of=number).json()["id"] == OPENING
    again, beside, elsewhere = (
        post(who, "answer", id=asked, decision=number, answer="double").json()
        for who, asked in [(member, bad_double), (member, near["id"]), (other, bad_double)]
    )
    assert (again["origin"]["form"], again["origin"]["played"]) == ("original", "double")
    assert beside["origin"]["form"] == ("reversal" if beside["right"] else "variation")
    assert member.get(again["origin"]["address"]).status_code == 200
    assert "origin" not in elsewhere

    wanted = {"search": "who=me&min-loss=40", "collection": "Firsts", "tags": "mine"}
    path = collect(member, note="Kept")
    form = member.get("/study/collect", params={"search": wanted["search"]}).text
    assert ("the next 1" in form, form.count('value="Firsts"')) == (True, 1), (
        "offered, not filled in"
    )
    post(member, "positions", **wanted).raise_for_status()
    kept, *added = member.get(f"/api{path}/export.json").json()["positions"]
    assert (kept["note"], [each["tags"] for each in added]) == ("Kept", [["mine"], ["mine"]])
    assert any("chose double and lost 0." in each["note"] for each in added)
    for who, cause in (member, "already"), (other, "no position"):
        assert cause in post(who, "positions", **wanted).json()["detail"]


def test_a_collections_note_is_text_and_follows_the_answer(club):
    member, other = club.member(), club.member()
    path = collect(member, collection=MARKUP, note=f"Secret {MARKUP}", tags="opening")
    collect(member, OPENING.replace(":31:", ":42:"), MARKUP)
    collect(member, FORCED, MARKUP, tags="opening")
    for page in "/study", path, f"{path}/quiz", f"/study/collect?id={OPENING}":
        text = member.get(page).text
        assert ("<img src=x" in text, html.escape(MARKUP) in text) == (False, True)
    assert "Secret" not in member.get(f"{path}/quiz").text
    [ask] = items_of(member, f"{path}/quiz?tag=opening")
    notes = [post(each, "answer", **ask, answer="24/20").json()["note"] for each in (member, other)]
    assert notes == [f"Secret {MARKUP}", ""]

    entry = f"/api/study/positions/{ask['entry']}"
    for refusal in [
        *(other.get(each) for each in (path, f"{path}/quiz", f"/api{path}/export.json")),
        other.get(f"/api{path}/export.apkg"),
        other.patch(f"/api{path}", json={"name": "Mine"}),
        other.put(entry, json={}),
        *(other.delete(each) for each in (entry, f"/api{path}")),
    ]:
        assert refusal.status_code == 404

    file = member.get(f"/api{path}/export.json").content
    copy = other.post("/api/study/collections", content=file).json()["collection"]
    assert other.get(f"/api/study/collections/{copy}/export.json").content == file
    member.put(entry, json={"note": "🎲" * 2000}).raise_for_status()
    member.delete(f"/api{path}").raise_for_status()
    assert member.get(path).status_code == 404


def test_an_anki_deck_has_boards_answers_and_lasting_ids(club):
    member = club.member()
    path = collect(member, note=f"{MARKUP}\x1f\nNext line", tags="opening key-point")
    collect(member, FORCED)
    collect(member, OPENING.replace(":31:", ":00:"))
    notes, pictures = notes_in(member.get(f"/api{path}/export.apkg").content)
    [(_, fields, tags), _, (_, cube, _)] = notes
    assert "<td>double, take</td>" in cube[5]
    position, board, asked, _, solved, ranking, note = fields
    assert (position, asked, tags) == (OPENING, "How do you play 3-1?", ["opening", "key-point"])
    front, back = (pictures[re.fullmatch('<img src="(.*)">', each)[1]] for each in (board, solved))
    assert (front[:4], "8/5 6/5" in front, "8/5 6/5" in back) == ("<svg", False, True)
    assert "http://www.w3.org/2000/svg" in front
    assert ranking.startswith("<table><tr><td>8/5 6/5</td>")
    assert not re.search(r"<img|\[sound", note)
    assert html.unescape(note) == f"{MARKUP} <br>Next line"

    member.patch(f"/api{path}", json={"name": "Renamed"}).raise_for_status()
    [ask] = items_of(member, f"{path}/quiz?tag=opening")
    member.put(f"/api/study/positions/{ask['entry']}", json={"note": "New"}).raise_for_status()
    again, _ = notes_in(member.get(f"/api{path}/export.apkg").content)
    assert ([each[0] for each in again], again[0][1][-1]) == ([each[0] for each in notes], "New")
