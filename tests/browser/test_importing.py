"""The report of an import, and the other formats on the pages that take them."""

import re

from playwright.sync_api import expect

from gammonry import parse_match
from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.formats.ids.test_ogid_and_snowie import IDS
from tests.formats.matches.test_pasted import PLAYS
from tests.support.match_files import SHORT_MATCH
from tests.support.other_formats import bgf_file

UNDATED = SHORT_MATCH.replace("EventDate", "Day")


def choose(page, **files):
    payloads = [{"name": n, "mimeType": "text/plain", "buffer": data} for n, data in files.items()]
    page.locator("#files").set_input_files(payloads)


def test_the_report_names_the_code_page_and_what_each_copy_did(visit, server):
    page = visit(f"{server.url}/review", PHONE).page
    whole = UNDATED.replace("north", "Ayşe")
    choose(page, part=whole.partition(" Game 2")[0].encode("cp1254"))
    expect(page.locator("#outcomes")).to_contain_text("was read as Windows-125")
    expect(page.locator("#matches")).to_contain_text("No date")
    dated = parse_match(SHORT_MATCH.replace("north", "Ayşe"))
    choose(page, whole=whole.encode(), dated=bgf_file(dated), again=whole.encode())
    expect(page.locator("#tally")).to_have_text("1 extended, 1 corrected, 1 already here")
    expect(page.locator("#matches li")).to_have_text([re.compile("Ayşe.*9 Mar 2024", re.DOTALL)])
    check(page)


def test_the_analysis_board_finds_an_id_of_any_kind(shared_server):
    ogid, *_, snowie = IDS
    xgid = PLAYS.splitlines()[1]
    pasted = {
        f"What about {ogid}, then?": IDS[ogid],
        snowie: IDS[snowie],
        PLAYS.replace("Der Punkt", f"Anders als {IDS[ogid]}"): xgid,
    }
    for text, expected in pasted.items():
        answer = shared_server.request("POST", "/api/analysis/open", json={"id": text})
        assert expected in answer.text
