"""The feed, as the members of a club use it."""

from contextlib import closing

import pytest

from gammonry.club import limits
from gammonry.store import Store
from gammonry.store.accounts import accounts
from tests.support.club import Club, Visitor
from tests.support.server import Server

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
# Bear-offs, which are quick to search. In the first, 6/3 5/4 is not among the best.
RACE = "XGID=-BBBBBB------------bbbbbb-:0:0:1:31:0:0:0:0:10"
CUBE = "XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10"
TAKE = "XGID=------A-----------------a-:0:0:1:D:0:0:0:0:10"
FORCED = "XGID=-A----------------------a-:0:0:1:31:0:0:0:0:10"
# Both ways from 24 to 20 hit, and not the same blot.
TWO_HITS = "XGID=-b----E-C---eE---c-c-a-aB-:0:0:1:31:0:0:0:0:10"
MARKUP = "</script><img src=x onerror=alert(1)> & {{ 7 * 7 }}"


@pytest.fixture(scope="module")
def anna(club):
    return club.member()


@pytest.fixture(scope="module")
def ben(club):
    return club.member()


def post(member, xgid=CUBE, question="Well?"):
    made = member.post("/api/feed", json={"id": xgid, "question": question})
    return f"/api/feed/{made.raise_for_status().json()['id']}"


def answer(member, path, text):
    return member.post(f"{path}/answer", json={"answer": text})


def comment(member, path, text):
    made = member.post(f"{path}/comments", json={"text": text})
    return f"{path}/comments/{made.raise_for_status().json()['id']}"


def test_nothing_of_the_outcome_is_sent_before_the_answer(club, anna, ben):
    path = post(anna, OPENING)
    outcome = answer(anna, path, "24/23 13/10").json()["outcome"]
    comment(anna, path, "A golden point")
    equity = outcome["analysis"]["candidates"][0]["equity"].lstrip("+")
    secrets = ["8/5 6/5", "24/23 13/10", equity, "A golden point", '"split"', '"analysis"']
    places = [path, path.removeprefix("/api")]

    for member in ben, club.administrator:
        seen = [member.get(place).raise_for_status() for place in [*places, "/feed"]]
        seen += [answer(member, path, "24/10"), member.post(f"{path}/comments", json={"text": "?"})]
        assert [each.status_code for each in seen[-2:]] == [422, 403]
        assert [secret for secret in secrets for each in seen if secret in each.text] == []

    answer(ben, path, "6/5 8/5").raise_for_status()
    for place in places:
        assert [secret for secret in secrets if secret not in ben.get(place).text] == []


def test_spellings_of_one_play_count_together_and_the_first_answer_stands(club, anna, ben):
    path = post(anna, RACE)
    before = answer(club.administrator, path, "3/off 1/off").json()["outcome"]
    assert before["grade"] == "best"
    listed = before["analysis"]["candidates"]
    assert "6/3 5/4" not in [each["label"] for each in listed]

    answer(anna, path, "6/3 5/4").raise_for_status()
    assert answer(ben, path, "5/4, 6/3").json()["counted"]
    again = answer(ben, path, "3/off 1/off").json()
    outcome = again["outcome"]
    assert (again["counted"], outcome["choice"], outcome["right"]) == (False, "6/3 5/4", False)
    assert [(row["choice"], row["count"], row["loss"]) for row in outcome["split"]] == [
        ("3/off 1/off", 1, 0),
        ("6/3 5/4", 2, outcome["loss"]),
    ]
    # The play that was passed over joins the others at their depth, and changes none of them.
    *others, added = outcome["analysis"]["candidates"]
    assert (others, added["label"], added["ply"]) == (listed, "6/3 5/4", 3)


def test_a_bad_answer_is_named_and_not_counted(anna):
    path = post(anna, TWO_HITS)
    bad = {"run": "Unreadable", "": "Unreadable", "13/12 13/10": "Illegal", "24/20": "Ambiguous"}
    for text, kind in bad.items():
        refused = answer(anna, path, text)
        assert refused.status_code == 422
        assert refused.json()["detail"].startswith(f"{kind.lower()} answer, not graded")
    assert anna.get(path).json()["answers"] == 0


def test_cube_decisions_are_graded_for_the_side_that_is_asked(anna, ben):
    # 27 rolls of 36 bear the checker off: a double, and a take or pass that are worth the same.
    path = post(anna, CUBE)
    assert answer(anna, path, "double, take").json()["outcome"]["grade"] == "best"
    assert answer(ben, path, "no double").json()["outcome"]["loss"] == 500
    path = post(anna, TAKE)
    assert answer(anna, path, "double").status_code == 422
    assert answer(anna, path, "drop").json()["outcome"]["loss"] == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"id": "XGID=nonsense"}, "XGID"),
        ({"id": FORCED}, "nothing to decide"),
        ({"id": CUBE, "question": "?" * 1001}, "at most 1000 characters"),
    ],
)
def test_a_post_that_cannot_be_asked_is_refused(anna, body, cause):
    refused = anna.post("/api/feed", json=body)
    assert refused.status_code == 422
    assert cause in refused.json()["detail"]


def test_authors_edit_and_delete_and_an_administrator_only_deletes(club, anna, ben):
    path = post(anna)
    for member in anna, ben:
        answer(member, path, "double")
    first, second = comment(ben, path, "One"), comment(ben, path, "Two")
    for other in ben, club.administrator:
        assert other.patch(path, json={"question": "Mine"}).status_code == 403
    for other in anna, club.administrator:
        assert other.patch(first, json={"text": "Mine"}).status_code == 403
    assert (ben.delete(path).status_code, anna.delete(first).status_code) == (403, 403)
    assert ben.patch(first, json={"text": " \n\0"}).status_code == 422

    anna.patch(path, json={"question": " Now?\r\n\n\n\nOr\0 never? "}).raise_for_status()
    ben.patch(first, json={"text": "🎲" * 4000}).raise_for_status()
    club.administrator.delete(second).raise_for_status()
    seen = ben.get(path).json()
    assert (seen["question"], seen["edited"]) == ("Now?\n\nOr never?", True)
    said = [(each["author"], each["text"]) for each in seen["outcome"]["comments"]]
    assert said == [(ben.name, "🎲" * 4000)]

    ben.delete(first).raise_for_status()
    for remover, gone in (anna, path), (club.administrator, post(anna)):
        remover.delete(gone).raise_for_status()
        assert ben.get(gone).status_code == ben.get(gone.removeprefix("/api")).status_code == 404


def test_a_question_stays_text_in_every_page(anna):
    path = post(anna, question=MARKUP)
    assert anna.get(path).json()["question"] == MARKUP
    pages = [anna.get("/feed"), anna.get(path.removeprefix("/api"))]
    for page in [*pages, anna.get("/feed/new", params={"id": MARKUP})]:
        assert "&lt;img src=x" in page.text
        assert "<img src=x" not in page.text


def test_posts_and_comments_share_a_limit(club):
    member = club.member()
    path = post(member)
    answer(member, path, "double")
    with closing(Store.open(club.home)) as store:
        limits.POSTS.spend(store, member.number, limits.POSTS.most - 1)
    assert member.post(f"{path}/comments", json={"text": "More"}).status_code == 429
    assert member.post("/api/feed", json={"id": CUBE}).status_code == 429


def test_a_post_outlives_the_match_that_it_came_from(anna):
    match = anna.post("/api/matches", json={"id": RACE}).raise_for_status().json()["id"]
    path = post(anna, RACE)
    anna.delete(f"/api/matches/{match}").raise_for_status()
    assert answer(anna, path, "4/off").json()["outcome"]["best"] == "3/off 1/off"


def test_a_notebook_stays_private_in_a_club_until_each_part_is_shared(tmp_path):
    with Server(tmp_path) as server, Visitor(server.url) as alone:
        path = post(alone, question="A private question")
        answer(alone, path, "double").raise_for_status()
        note = comment(alone, path, "A private note")
        own = alone.get(path).json()
        assert own["author"] == own["outcome"]["comments"][0]["author"] == "You"
    with Club(tmp_path) as club, closing(Store.open(tmp_path)) as store:
        author, other = club.administrator, club.member()
        store.run(accounts.set_rights, other.number, administrator=True)
        assert "A private question" in author.get("/feed").text
        assert "A private question" not in other.get("/feed").text
        tried = [other.get(path), other.get(path.removeprefix("/api")), other.delete(path)]
        tried += [answer(other, path, "double"), other.post(f"{path}/share"), other.delete(note)]
        assert [each.status_code for each in tried] == [404] * 6
        assert answer(other, post(other), "double").json()["outcome"]["next"] is None
        comment(author, path, "Added while private")

        author.post(f"{path}/share").raise_for_status()
        seen = answer(other, path, "double").json()
        assert (seen["question"], seen["comments"]) == ("A private question", 0)
        assert (seen["outcome"]["comments"], other.post(f"{note}/share").status_code) == ([], 404)

        author.post(f"{note}/share").raise_for_status()
        comment(author, path, "For everyone")
        said = other.get(path).json()["outcome"]["comments"]
        assert [each["text"] for each in said] == ["A private note", "For everyone"]
