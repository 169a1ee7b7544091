"""An evening in a room: the director's laptop, a member's phone, a stranger's, and a projector."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.browser.test_accounts import press
from tests.browser.test_axe import check
from tests.browser.test_friends import signed_in
from tests.support.belongings import match_file
from tests.support.club import Club
from tests.support.tournaments import hold, play

NAMES = ["Ann", "Bob", "<b>Cy</b>", "Di", "Émile", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"]
LATE = "Mo"


def link(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()  # A button does nothing until its script has come.


def catch_up(*pages):
    """Their clocks stand still, so they ask the server again only when told."""
    for page in pages:
        page.clock.run_for(20_000)


def make_the_draw(desk):
    link(desk, "Hold a tournament")
    players = desk.get_by_role("textbox", name="Players")
    players.fill("Ann\nann")
    desk.get_by_text("Seeding, tables").click()
    desk.get_by_role("combobox", name="Draw").select_option(label="Seeded as listed")
    desk.get_by_label("Main draw").fill("5 7")
    press(desk, "Create")
    expect(desk.get_by_role("alert")).to_contain_text("more than once")
    check(desk)
    players.fill("\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1)))
    press(desk, "Create")
    desk.wait_for_url("**/desk")
    press(desk, "Make the draw")
    desk.get_by_label("A word from the room").fill("Zugzwang")
    press(desk.get_by_role("dialog"), "Draw")
    press(desk, "Start all")
    expect(desk.locator("#playing .at")).to_have_text([f"Table {n}" for n in range(1, 5)])
    expect(desk.locator("#room")).to_contain_text("--host 0.0.0.0")
    press(desk, "Make it public")
    expect(desk.locator("#room")).to_contain_text("Make it private")


def report_and_dispute(desk, hal, ida):
    """Meanwhile the director is typing a late entry, which the news must not wipe."""
    press(desk, "Late entry")
    desk.get_by_label("Names, one to a line").fill(LATE)
    expect(hal.locator("#own")).to_contain_text("Against Ida")
    check(hal, "#own")
    press(hal, "Report the result")
    hal.get_by_role("radio", name="Hal").check()
    check(hal, "#match")
    press(hal, "5–1")  # noqa: RUF001
    expect(ida.locator("#own")).to_contain_text("Hal reports: Hal beat Ida 5")
    press(ida, "Dispute")
    expect(desk.locator("#matches")).to_contain_text("Disputed.")
    press(desk.get_by_role("dialog"), "Add")
    expect(desk.locator("#ready")).to_contain_text(LATE)
    check(desk)
    press(desk, "Decide")
    desk.get_by_role("radio", name="Ida").check()
    press(desk, "Without a score")
    expect(desk.locator("#results")).to_contain_text("Ida beat Hal")


def correct(desk):
    press(desk, "Ann won")
    press(desk, "5–0")  # noqa: RUF001
    desk.locator("#results li", has_text="Ida beat Hal").get_by_role("button").click()
    desk.get_by_role("radio", name="Hal").check()
    press(desk, "5–1")  # noqa: RUF001
    expect(desk.locator(".consequences")).to_contain_text(re.compile(r"count\s+Ann beat Ida"))
    press(desk, "Correct it")
    expect(desk.locator("#results li")).to_have_text([re.compile("Hal beat Ida 5")])


def play_out(desk):
    """The first player of each match wins it."""
    while not desk.get_by_text("Finished", exact=True).is_visible():
        winner = desk.locator("[data-winner]").first
        entered = desk.locator(f"#{winner.get_attribute('id')}")
        winner.dispatch_event("click")
        desk.locator("#no-score:focus").press("Enter")
        expect(entered).to_have_count(0)


def test_thirteen_players_from_a_list_of_names_to_the_season_table(visit, tmp_path):
    with Club(tmp_path / "home") as club:

        def come(member, path, **options):
            page = visit(club.url + path, prepare=signed_in(club, member), **options).page
            page.clock.resume()
            return page

        members = [club.member(name) for name in ("Hal", "Ida")]
        desk = come(club.administrator, "/admin")
        make_the_draw(desk)
        hal, ida = (come(each, "/t/1", size=PHONE) for each in members)
        phone, wall = visit(f"{club.url}/t/1", PHONE).page, visit(f"{club.url}/t/1/projector").page
        phone.get_by_label("Who are you?").select_option("Ann")
        expect(phone.locator("#own")).to_contain_text("Against the winner of Hal and Ida")
        expect(phone.get_by_label("Who are you?")).to_have_value("Ann")
        expect(wall.locator(".shown li").first).to_contain_text(re.compile(r"Table 1\s+Hal"))

        report_and_dispute(desk, hal, ida)
        for page in hal, ida:
            page.close()
        catch_up(phone)
        expect(phone.locator("#own")).to_contain_text("Against Ida")
        correct(desk)

        desk.keyboard.press("/")
        desk.keyboard.type("emi\n")
        expect(desk.get_by_role("radio", name="Émile")).to_be_checked()
        desk.keyboard.type("3\n")
        expect(desk.locator("#results")).to_contain_text("Émile beat Lu 5–3")  # noqa: RUF001
        expect(desk.get_by_role("searchbox")).to_be_focused()
        desk.keyboard.type("/al/x")
        expect(desk.get_by_role("searchbox")).to_have_value("al/x")
        expect(desk.get_by_text("No player has that name.")).to_be_visible()
        desk.get_by_role("searchbox").clear()
        expect(desk.get_by_text("No player has that name.")).to_be_hidden()

        club.kill()
        press(wall, "Hold")
        catch_up(wall)
        expect(wall.get_by_role("status")).to_contain_text("No connection")
        club.start()
        play_out(desk)
        catch_up(wall, phone)
        expect(wall.locator(".champion")).to_have_text("Ann has won")
        expect(wall.locator("#offline")).to_be_empty()
        expect(phone.locator("#own")).to_contain_text("Place 1")
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        check(phone)

        link(desk, "Log")
        expect(desk.locator("#log")).to_contain_text(re.compile(r"Corrected\s+Ida beat Hal"))
        link(desk, "Add to a season")
        press(desk, "New season")
        desk.get_by_role("textbox", name="Name").fill("Winter")
        press(desk, "Create")
        rows = desk.locator("#season-table tbody tr")
        expect(rows).to_have_count(13)
        expect(rows.first.locator("th")).to_contain_text("Ann")


@pytest.fixture
def director(visit, club):
    member = club.member()
    page = visit(f"{club.url}/api/health", prepare=signed_in(club, member)).page
    page.clock.resume()
    return member, page


def test_a_player_confirms_a_result_and_attaches_its_file(director, club):
    (member, page), rival = director, club.member()
    number = hold(club.administrator, "knockout", [member.name, rival.name], seeding="random")
    match = f"/api/club/tournaments/{number}/matches/main-0-1-2"
    rival.post(f"{match}/result", json={"winner": rival.number}).raise_for_status()
    page.goto(f"{club.url}/t/{number}")
    press(page, "Confirm")
    expect(page.locator(".champion")).to_contain_text(rival.name)
    page.locator(".tie").click()
    file = {"name": "a.mat", "mimeType": "text/plain", "buffer": match_file(member.name).encode()}
    page.locator("#record").set_input_files(file)
    expect(page.get_by_role("button", name="Review")).to_be_visible()
    press(page, "Detach the record")
    page.locator(".tie").click()
    press(page, "Transcribe")
    expect(page.get_by_role("heading", level=1)).to_contain_text(rival.name)


def test_settings_change_after_the_draw_and_limit_the_tables(director, club):
    member, page = director
    number = hold(member, "swiss", [f"Seat {each}" for each in "ABCDEFGH"], losses=2)
    page.goto(f"{club.url}/club/tournaments/{number}/settings")
    page.get_by_label("Tables, if they are few").fill("3")
    page.get_by_label("Main draw").fill("3, 9")
    press(page, "Save")
    page.wait_for_url("**/desk")
    press(page, "Start 3 matches")
    expect(page.locator("#ready")).to_contain_text(re.compile(r"in use.*3 points", re.DOTALL))
    page.locator("#players").get_by_role("button", name="Withdraw").first.click()
    press(page.get_by_role("dialog"), "Withdraw")
    expect(page.locator("#waiting")).to_contain_text("Seat E")
    press(page, "Re-enter")
    press(page.get_by_role("dialog"), "Re-enter")
    expect(page.locator("#ready")).to_contain_text("Seat A")
    link(page, "Draw")
    page.locator("summary").click()
    member.patch(f"/api/club/tournaments/{number}", json={"name": "Renamed"}).raise_for_status()
    expect(page.get_by_role("heading", level=1)).to_have_text("Renamed")
    expect(page.locator("details[open]")).to_have_count(0)


def test_the_next_entry_is_taken_while_the_desk_is_still_being_fetched(director, club):
    member, page = director
    number = hold(member, "knockout", [f"Seat {each}" for each in "ABCDE"])
    page.goto(f"{club.url}/club/tournaments/{number}/desk")
    held = []
    page.route("**/desk", lambda route: held.append(route))
    dialog = page.get_by_role("dialog")
    for index in 0, -1:
        page.locator("[data-winner]").nth(index).click()
        press(dialog, "Without a score")
        expect(dialog).to_be_hidden()
    for name in "Seat F", "Seat G":
        press(page, "Late entry")
        page.get_by_label("Names, one to a line").fill(name)
        press(dialog, "Add")
        expect(dialog).to_be_hidden()
    assert held
    page.unroute("**/desk")
    page.reload()
    expect(page.locator("#results li")).to_have_count(2)
    expect(page.locator("#players li")).to_have_count(7)


def test_a_league_match_is_moved_online_and_lost_by_both(director, club):
    (member, page), rival = director, club.member()
    number = hold(member, "league", [member.name, rival.name])
    page.goto(f"{club.url}/club/tournaments/{number}")
    press(page, "Play it online")
    page.wait_for_url("**/matches/*")
    page.goto(f"{club.url}/club/tournaments/{number}/desk")
    page.get_by_role("button", name="More for").click()
    page.get_by_text("Not played to the end").click()
    press(page, "Neither played: both lose")
    expect(page.locator("#results")).to_contain_text("did not play, and both lose")
    link(page, "Log")
    expect(page.locator("#log")).to_contain_text("did not play, and both lose")


def test_a_league_match_that_is_put_off_holds_up_no_other(director, club):
    member, page = director
    last_week = str(date.today() - timedelta(8))
    names = [member.name, "Zoe Late", "Édith Late", "Flo Late"]
    number = hold(member, "league", names, groups=1, starts_on=last_week)
    page.goto(f"{club.url}/club/tournaments/{number}/desk")
    expect(page.locator("#players .member")).to_have_text([names[each] for each in (2, 3, 0, 1)])
    expect(page.locator("#also-open li")).to_have_text([re.compile("Round 2")] * 2)
    member.patch(f"/api/club/tournaments/{number}", json={"tables": 1}).raise_for_status()
    press(page.locator("#also-open li", has_text="Zoe"), "Start")
    expect(page.locator("#playing")).to_contain_text("Round 2")
    link(page, "Draw")
    expect(page.locator("#own")).to_contain_text(re.compile(r"Against Édith.*in use", re.DOTALL))


def test_pairing_a_swiss_again_calls_off_a_match_that_was_moved_online(director, club, visit):
    (member, page), rival = director, club.member()
    number = hold(member, "swiss", [member.name, rival.name, "Pair C", "Pair D", "Pair E"])
    page.goto(f"{club.url}/club/tournaments/{number}/desk")
    expect(page.locator("#waiting")).to_contain_text(re.compile(r"Pair E\s+Bye"))
    play(member, number, 2)
    other = visit(f"{club.url}/stats", PHONE, signed_in(club, rival)).page
    other.clock.resume()
    path = f"/api/club/tournaments/{number}/matches/main-1-1-2/start"
    member.post(path, json={"here": True}).raise_for_status()
    other.get_by_role("complementary", name="News from the club").get_by_role("link").tap()
    for each in page, other:
        each.wait_for_url("**/matches/*")
    page.goto(f"{club.url}/club/tournaments/{number}/desk")
    press(page.locator("#results li", has_text="Pair C"), "Correct")
    page.get_by_role("radio", name="Pair C").check()
    page.get_by_label("Pair later rounds again").check()
    press(page, "Without a score")
    expect(page.locator(".consequences")).to_contain_text(re.compile(f"off\\s+{member.name}"))
    press(page, "Correct it")
    expect(other.locator("#ending")).to_contain_text(re.compile(r"Called off\s*Nobody wins"))


def test_a_random_draw_is_checked_in_the_browser(director, club):
    member, page = director
    number = hold(member, "knockout", [f"Lot {each}" for each in "ABCDEFG"], seeding="random")
    page.goto(f"{club.url}/club/tournaments/{number}/log")
    press(page, "Check it here")
    expect(page.locator("#toast")).to_contain_text("the seeds follow from it")
    record = member.get(f"/api/club/tournaments/{number}/draw").json()
    record["order"].reverse()
    page.route("**/draw", lambda route: route.fulfill(json=record))
    press(page, "Check it here")
    expect(page.locator("#toast")).to_contain_text("does not follow")


def test_large_draws_print_whole_on_one_sheet(director, club):
    member, page = director
    names = [f"Printed Player {each}" for each in range(64)]
    for kind in "knockout", "groups":
        number = hold(member, kind, names, consolation=True, last_chance=True, groups=16)
        page.goto(f"{club.url}/t/{number}/sheet")
        room, parts = (page.locator(each).bounding_box() for each in (".fitted", "#parts"))
        assert 0.8 * room["height"] < parts["height"] <= room["height"] + 1
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
