from contextlib import closing

from playwright.sync_api import expect

from gammonry.formats import parse_id
from gammonry.store import Store
from gammonry.store.search import hits
from gammonry.store.search.filters import Filter
from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.browser.words import english_on
from tests.support.habits import store_a_hitter
from tests.support.pseudo_locale import LANGUAGE, pseudo
from tests.support.server import Server


def test_from_a_habit_to_its_drill_and_its_errors(visit, tmp_path, pseudo_locale):
    with closing(Store.open(tmp_path)) as store:
        store_a_hitter(store)
    with Server(tmp_path, env=pseudo_locale) as server:
        page = visit(f"{server.url}/progress", PHONE, locale=LANGUAGE).page
        card = page.locator("#habits li").first
        expect(card).to_contain_text(pseudo("You hit too eagerly"))
        expect(card).to_contain_text(pseudo("Not drilled yet"))

        drill = card.get_by_role("link").first.get_attribute("href")
        hit = server.page_start(drill)["items"][0]
        answer = {"id": hit["id"], "decision": hit["decision"], "answer": _a_play(hit["id"])}
        server.request("POST", "/api/study/answer", json=answer).raise_for_status()
        page.reload()
        expect(card.locator(".drills rect")).to_have_count(1)

        page.locator("#habits summary").press("Enter")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert english_on(page) == []
        check(page)

        card.locator("a[href^='/search']").click()
        expect(page.locator("select[name=habit]")).to_have_value("hits-too-much")
        expect(page.locator(".hit b").first).to_contain_text("*")


def test_a_player_who_errs_both_ways_is_told_so_once(visit, tmp_path):
    with closing(Store.open(tmp_path)) as store:
        store_a_hitter(store, is_erratic=True)
    with Server(tmp_path) as server:
        page = visit(f"{server.url}/progress", PHONE).page
        card = page.locator("#habits li", has=page.locator("h3", has_text=" hit"))
        expect(card.locator("h3")).to_contain_text("You misjudge when to hit, both ways")
        assert set(card.locator(".way").all_inner_texts()) == {
            "Hitting too eagerly",
            "Missing hits",
        }
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        check(page)
        errors = card.locator("a[href^='/search']")
        with closing(Store.open(tmp_path)) as store:
            asked = Filter.parse(errors.get_attribute("href").partition("?")[2])
            assert len(asked.habit) == 2
            expect(errors).to_have_text(f"{store.run(hits.page, 0, asked).total} errors")
        page.goto(f"{server.url}/today")
        expect(page.get_by_role("link", name="when to hit, both ways")).to_be_visible()


def _a_play(xgid):
    situation = parse_id(xgid)
    return str(situation.position.plays(situation.roll)[0])
