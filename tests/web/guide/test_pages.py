import json
from html.parser import HTMLParser

import pytest

from gammonry.rules import GammonryError
from gammonry.web.guide import examples
from gammonry.web.guide.pages import CHAPTERS
from gammonry.web.guide.pictures import board

PATHS = ["/guide", *(f"/guide/{chapter.slug}" for chapter in CHAPTERS)]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.elements.append(dict(attrs))

    def each(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]


@pytest.fixture(scope="module")
def pages(server):
    return {path: Page(server.request("GET", path).raise_for_status().text) for path in PATHS}


def test_every_link_and_anchor_resolves(server, pages):
    links = {link for page in pages.values() for link in page.each("href") + page.each("src")}
    assert {*PATHS, "/", "/?new=beginner", "/guide/rules#bearing-off"} <= links
    for link in links:
        assert link.startswith("/"), link
        path, _, anchor = link.partition("#")
        if anchor:
            assert anchor in pages[path].each("id"), link
        elif path not in pages:
            assert server.request("GET", path).status_code == 200, link


@pytest.mark.parametrize(("way", "order"), [("next", PATHS[1:]), ("prev", PATHS[:0:-1])])
def test_the_pages_lead_through_the_whole_guide(pages, way, order):
    led_to = [
        each["href"] for path in order for each in pages[path].elements if each.get("rel") == way
    ]
    assert led_to == order[1:]


@pytest.mark.parametrize("slug", ["nonsense", "frame", "contents", "rules.html"])
def test_only_its_pages_are_served(server, slug):
    answer = server.request("GET", f"/guide/{slug}")
    assert (answer.status_code, "The guide has no such page" in answer.text) == (404, True)


def test_the_stored_theme_is_used(server):
    server.request("PATCH", "/api/settings", json={"theme": "dark"}).raise_for_status()
    page = Page(server.request("GET", "/guide/cube").text)
    server.request("PATCH", "/api/settings", json={"theme": "system"}).raise_for_status()
    assert page.each("data-theme") == ["dark"]


def test_the_scores_that_are_explained_are_shown(pages):
    scenes = [json.loads(figure)["scene"] for figure in pages["/guide/score"].each("data-figure")]
    shown = {away for scene in scenes for away in scene["table"]["away"].values()}
    assert shown >= {"5a", "1a", "pc", "∞"}


ILLEGAL = {
    "a closed point": lambda: board().rolls("51").plays("24/19 6/5"),
    "half a play": lambda: board().rolls("31").plays("8/5"),
    "other dice": lambda: board().rolls("31").picking_up("8/4 6/5"),
    "an empty point": lambda: board().rolls("31").lifting(7),
    "a double after the roll": lambda: board().rolls("31").doubles(),
    "a take of nothing": lambda: board().takes(),
    "a Crawford double": lambda: board(length=7, points=(4, 6), crawford=True).offering(),
    "a shared point": lambda: board("24:2 19:1"),
}


@pytest.mark.parametrize("example", ILLEGAL)
def test_an_illegal_example_cannot_be_drawn(example):
    with pytest.raises(GammonryError):
        ILLEGAL[example]()


def test_a_legal_play_cannot_be_shown_as_a_wrong_one():
    rolled = board().rolls("31")
    assert "both dice can be played" in examples.refusal(rolled, "8/5")
    with pytest.raises(ValueError, match="is a legal play"):
        examples.refusal(rolled, "8/5 6/5")


def test_a_picture_is_described_in_words():
    picture = board("bar:1 6:2", "3:1 1:2").rolls("43").plays("bar/22* 6/2")
    assert picture.description.endswith(
        "White has 1 on the bar, 2 on point 6, 12 borne off. "
        "Black has 1 on point 3, 2 on point 1, 12 borne off. White rolls 4-3 and plays bar/22* 6/2."
    )


@pytest.mark.parametrize(
    ("white", "wins", "equities", "verdict"),
    [
        ("5:1 2:1", 19, ["+0.056", "+0.111", "+1.000"], "Double, take"),
        ("4:1 3:1", 17, ["-0.056", "-0.111", "+1.000"], "No double, take"),
    ],
)
def test_the_last_roll_is_counted_exactly(white, wins, equities, verdict):
    sums = examples.last_roll(board(white, "1:1"))
    assert (sums.wins, [line.equity for line in sums.lines]) == (wins, equities)
    assert sums.verdict == verdict
