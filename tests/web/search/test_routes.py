import csv
import html
import io
import re
from dataclasses import replace

import pytest

from gammonry.store.search.filters import FIELDS
from tests.support.imports import import_and_review
from tests.support.reviews import short_match

NAME = '=<img src=x> "Zoë"'


@pytest.fixture(scope="module")
def anna(club):
    member = club.member()
    import_and_review(member, replace(short_match(games=6, length=7), players=(NAME, "Ben")))
    return member


def test_a_forms_empty_fields_are_left_out_of_the_link(anna):
    answer = anna.get("/search?who=&mark=mistake&mark=blunder&dice=+")
    assert answer.headers["location"] == "/search?mark=mistake,blunder"


def test_the_pages_and_the_export_hold_the_same_hits(anna):
    first, second = (anna.get(f"/search?score=match&page={n}").text for n in (1, 2))
    assert 'href="/search?score=match&amp;page=2"' in first
    assert 'href="/study/quiz?score=match"' in first
    assert (NAME in first, NAME in html.unescape(first)) == (False, True)
    links = re.findall(r'href="(/review/[^"]+)"', first + second)
    rows = csv.DictReader(io.StringIO(anna.get("/api/search.csv?score=match").text))
    assert len(links) > 24
    assert [row["review"] for row in rows] == [str(anna.base_url.join(each)) for each in links]


@pytest.mark.parametrize("name", sorted({*FIELDS, "unknown"} - {"player"}))
def test_a_senseless_filter_is_told_once_and_as_text(anna, name):
    page = anna.get("/search", params={name: NAME})
    assert (page.status_code, page.text.count('id="fault"'), NAME in page.text) == (422, 1, False)
    assert 'id="results"' not in page.text
    assert name in anna.get("/api/search.csv", params={name: NAME}).json()["detail"]


def test_nothing_of_one_member_shows_to_another(club, anna):
    anna.put("/api/names", json={"names": [NAME]}).raise_for_status()
    anna.post("/api/searches", json={"name": "Zoë's", "query": "who=me"}).raise_for_status()
    other = club.member()
    assert other.delete("/api/searches", params={"name": "Zoë's"}).status_code == 404
    for path in "/search", "/progress", "/api/search.csv":
        assert "Zoë" in anna.get(path).text
        assert "Zoë" not in other.get(path).raise_for_status().text
    assert other.post("/api/searches", json={"name": "x", "query": "who=x"}).status_code == 422
