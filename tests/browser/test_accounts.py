import re

from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.browser.test_axe import check
from tests.support.club import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def submit(page, button, **fields):
    for name, text in fields.items():
        page.locator(f"main [name={name}]").fill(text)
    press(page, button)


def test_from_an_invitation_to_a_suspension(visit, club):
    admin = visit(f"{club.url}/admin").page
    check(admin)
    submit(admin, "Sign in", name="founder", password=PASSWORD)
    expect(admin.get_by_role("heading", name="Run the club")).to_be_visible()
    submit(admin, "Invite", note="<i>Ida</i> from Tuesdays")
    expect(admin.get_by_role("dialog")).to_be_visible()
    link = admin.get_by_label("The link").input_value()
    admin.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    press(admin, "Copy")
    press(admin, "Done")
    expect(admin.get_by_text("<i>Ida</i> from Tuesdays")).to_be_visible()

    admin.locator("main [name=note]").press("ControlOrMeta+v")
    expect(admin.locator("main [name=note]")).to_have_value(re.compile(f"^{link[:40]}"))

    ida = visit(link, PHONE).page
    submit(ida, "Join", name="FOUNDER", password=PASSWORD)
    expect(ida.get_by_role("alert")).to_have_text("That name is taken")
    check(ida)
    submit(ida, "Join", name="<i>Ida</i>")
    ida.wait_for_url(f"{club.url}/")

    submit(admin, "Find", name="<I>")
    admin.wait_for_url("**/admin?name=*")
    check(admin)
    press(admin, "Reset password")
    press(admin.get_by_role("dialog"), "Reset")
    expect(admin.get_by_role("dialog")).to_contain_text("A new password for <i>Ida</i>")
    ida.goto(admin.get_by_label("The link").input_value())
    with admin.expect_navigation():
        press(admin, "Done")
    submit(ida, "Set it and sign in", password="something new")
    ida.wait_for_url(f"{club.url}/")
    told = ida.get_by_role("complementary", name="Your password")
    expect(told).to_contain_text("The administrator Founder made a link to reset your password")
    check(ida)
    press(told, "Dismiss the notice")
    ida.reload()
    expect(told).to_be_hidden()
    ida.goto(f"{club.url}/account")
    expect(ida.get_by_text("It was used on")).to_be_visible()
    submit(ida, "Change it", present="something new", password="newer still")
    expect(ida.locator("#toast")).to_contain_text("Your password is changed")
    check(ida)

    press(admin, "Suspend")
    press(admin.get_by_role("dialog"), "Suspend")
    expect(admin.get_by_role("button", name="Reinstate")).to_be_visible()
    ida.reload()
    expect(ida.get_by_role("heading", name="Sign in")).to_be_visible()
