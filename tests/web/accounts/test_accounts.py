import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Client
from tests.support.club import PASSWORD

JSON = {"Content-Type": "application/json"}


def socket_of(club, visitor, **options):
    match_id = visitor.post("/api/matches", json={"opponent": "person"}).json()["id"]
    return Client(club, match_id, additional_headers=visitor.cookie, **options)


def assert_signed_out(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.receive("nothing")
    assert closed.value.rcvd.code == 4401


def test_a_stranger_is_sent_to_sign_in_and_back(club):
    stranger = club.stranger()
    for path in "/", "/openapi.json", "/api/health", "/guide":
        assert stranger.get(path).status_code == 200
    page = stranger.get("/stats?a=1&b=2", follow_redirects=True)
    assert (page.url.path, 'data-next="/stats?a=1&amp;b=2"' in page.text) == ("/sign-in", True)
    for elsewhere in "//foreign.example", "/\\foreign.example", "/\t/foreign.example", "https://a":
        answer = club.administrator.get("/sign-in", params={"next": elsewhere})
        assert answer.headers["location"] == "/"
    assert club.guest().get("/stats").headers["location"] == "/sign-up?next=%2Fstats"


@pytest.mark.parametrize("body", [b"{", b"\xff", b'{"note": 1}', rb'{"note": "\ud800"}'])
def test_a_refusal_comes_before_any_complaint_about_the_body(club, body):
    askers = club.stranger(), club.guest(), club.member(), club.administrator
    answers = [each.post("/api/admin/invitations", content=body, headers=JSON) for each in askers]
    assert [answer.status_code for answer in answers[:3]] == [401, 403, 403]
    assert answers[3].status_code in (400, 422)


def test_the_cookie_is_guarded_and_secure_behind_tls(club):
    name = club.member().name
    plain = club.stranger().sign_in(name)
    secure = club.stranger(headers={"X-Forwarded-Proto": "https"}).sign_in(name)
    for answer in plain, secure:
        flags = set(answer.headers["set-cookie"].split("; "))
        assert {"HttpOnly", "SameSite=lax"} <= flags
        assert ("Secure" in flags) == (answer is secure)
    assert plain.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://my-club.example"}, 201),
        ({"Origin": "https://my-club.example", "Host": "my-club.example:443"}, 201),
        ({"Origin": "http://my-club.example"}, 403),
        ({"Origin": "https://my-club.example:8443"}, 403),
        ({"Origin": "https://foreign.example", "X-Forwarded-Host": "foreign.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate"}, 403),
        ({"Host": "a; script-src *"}, 403),
    ],
)
def test_behind_a_proxy_only_our_own_pages_may_ask(club, headers, status):
    headers = {"Host": "my-club.example", "X-Forwarded-Proto": "https"} | headers
    assert club.administrator.post("/api/matches", json={}, headers=headers).status_code == status


def test_another_site_may_link_to_us_and_no_more(club):
    for mode, status in ("navigate", 200), ("no-cors", 403):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        assert club.administrator.get("/account", headers=headers).status_code == status
    with (
        pytest.raises(InvalidStatus, match="403"),
        socket_of(club, club.administrator, origin="http://foreign.example"),
    ):
        pass
    with pytest.raises(InvalidStatus, match="401"), Client(club, "any"):
        pass


def test_suspending_ends_sign_ins_and_sockets_until_reinstated(club):
    member = club.member()
    path = f"/api/admin/accounts/{member.number}"
    with socket_of(club, member) as client:
        club.administrator.patch(path, json={"suspended": True}).raise_for_status()
        assert_signed_out(client)
    assert member.get("/api/account").status_code == 401
    assert "suspended" in member.sign_in(member.name).json()["detail"]
    club.administrator.patch(path, json={"suspended": False})
    assert member.get("/api/account").status_code == 401
    assert member.sign_in(member.name).status_code == 200


def test_signing_out_ends_one_device_and_a_new_password_all_others(club):
    desk, phone, tablet = club.member(), club.stranger(), club.stranger()
    phone.sign_in(desk.name)
    tablet.sign_in(desk.name)
    with socket_of(club, phone) as on_phone, socket_of(club, tablet) as on_tablet:
        cookie = phone.cookie
        phone.post("/api/sign-out")
        assert_signed_out(on_phone)
        assert phone.get("/api/account", headers=cookie).status_code == 401
        on_tablet.offer("roll")
        on_tablet.receive("update")
        for present, status in ("a guess", 403), (PASSWORD, 204):
            change = {"present": present, "password": "something new"}
            assert desk.put("/api/account/password", json=change).status_code == status
        assert_signed_out(on_tablet)
    assert desk.get("/api/account").status_code == 200
    assert tablet.sign_in(desk.name).status_code == 401


def test_no_administrator_can_take_the_club_from_its_first(club):
    second, guest = club.member(), club.guest()
    for account, status in (second, 204), (guest, 422):
        path = f"/api/admin/accounts/{account.number}"
        assert club.administrator.patch(path, json={"administrator": True}).status_code == status
    assert second.get("/admin").status_code == 200
    for number, status in (club.administrator.number, 403), (second.number, 403), (10**6, 404):
        path = f"/api/admin/accounts/{number}"
        assert second.patch(path, json={"suspended": True}).status_code == status
        assert second.post(f"{path}/password-link").status_code == status


def test_a_guest_who_joins_keeps_what_is_theirs(club):
    guest = club.guest()
    guest.patch("/api/settings", json={"theme": "dark"}).raise_for_status()
    guest.sign_up("Once a guest", club.invitation()).raise_for_status()
    elsewhere = club.stranger()
    elsewhere.sign_in("once a guest")
    assert 'data-theme="dark"' in elsewhere.get("/account").text


def test_a_limit_says_when_to_come_back(club):
    member, change = club.member(), {"present": "a guess", "password": "something new"}
    *within, over = (member.put("/api/account/password", json=change) for _ in range(11))
    assert ({answer.status_code for answer in within}, over.status_code) == ({403}, 429)
    assert 0 < int(over.headers["retry-after"]) <= 361


@pytest.mark.parametrize("text", [r"a\u0000b", r"a\ud800b"])
def test_odd_characters_are_never_a_server_error(club, text):
    for path, body in [
        ("/api/sign-in", '{"name": "%", "password": "%"}'),
        ("/api/sign-up", '{"name": "%", "password": "%", "link": "%"}'),
        ("/api/admin/invitations", '{"note": "%"}'),
        ("/api/admin/invitations", '{"%": 1}'),
    ]:
        answer = club.administrator.post(path, content=body.replace("%", text), headers=JSON)
        assert answer.status_code < 500
    assert club.administrator.get("/admin?name=%00%ED%A0%80").status_code == 200
    assert club.administrator.get("/welcome/%00%ED%A0%80").status_code == 404


def test_a_member_is_told_who_reset_their_password_and_when(club):
    anna, intruder = club.member(), club.stranger()
    assert "reset a password, which lets them sign in" in intruder.get(club.invitation()).text
    assert "password-reset" not in anna.get("/guide").text
    made = club.administrator.post(f"/api/admin/accounts/{anna.number}/password-link")
    (reset,) = anna.get("/api/account/password-resets").json()
    assert (reset["by"], reset["used_at"]) == ("Founder", None)
    for path in "/", "/guide", "/account":
        page = " ".join(anna.get(path).text.split())
        assert "<bdi>Founder</bdi> made a link to reset your password" in page
        assert f"at {reset['made_at'][11:16]} UTC" in page

    form = {"link": made.json()["path"].rpartition("/")[2], "password": "the intruder's own"}
    intruder.post("/api/new-password", json=form).raise_for_status()
    change = {"present": form["password"], "password": "and another one"}
    intruder.put("/api/account/password", json=change).raise_for_status()
    (reset,) = intruder.get("/api/account/password-resets").json()
    told = anna.sign_in(anna.name)
    assert (told.status_code, anna.get("/api/account").status_code) == (401, 401)
    assert (
        f"{reset['used_at'][11:16]} UTC, through a link made by the administrator Founder"
        in told.text
    )
    assert "Founder" not in club.stranger().sign_in(anna.name, "just a guess").text


def test_suspending_a_member_who_has_a_match_needs_a_choice(club):
    anna, ben = club.member(), club.member()
    offer = anna.post("/api/club/challenges", json={"opponent": ben.name}).json()["id"]
    ben.post(f"/api/club/challenges/{offer}/match").raise_for_status()
    administrator, path = club.administrator, f"/api/admin/accounts/{anna.number}"
    match = {"opponent": ben.name, "rated": True, "has_clock": True}
    assert administrator.get(f"{path}/unfinished").json() == {"matches": [match], "tournaments": []}
    refused = administrator.patch(path, json={"suspended": True})
    assert (refused.status_code, ben.name in refused.text) == (409, True)
    assert anna.get("/api/account").status_code == 200
    administrator.patch(path, json={"suspended": True, "unfinished": "forfeit"}).raise_for_status()
    assert anna.get("/api/account").status_code == 401
    assert administrator.get(f"{path}/unfinished").json()["matches"] == []
