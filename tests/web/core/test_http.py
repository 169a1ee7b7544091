import re
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from gammonry.rules import Roll, Terms
from gammonry.rules.actions import Move, OpeningThrow
from tests.support.client import Client
from tests.support.matches import PERSON, run_sql, stored_match

OPENING = [0] * 6 + [5, 0, 3] + [0] * 4 + [5] + [0] * 10 + [2, 0]


def test_the_first_page_is_the_newest_unfinished_match(server):
    older, newer = server.new_match(length=5), server.new_match()
    assert server.page_start()["match_id"] == newer
    assert server.page_start()["apart"] is False
    assert server.page_start()["table"]["away"] == {"near": "7a", "far": "7a"}
    start = server.page_start(f"/matches/{older}")
    assert (start["match_id"], start["engine"]) == (older, "ready")
    assert start["table"]["checkers"] == {"near": OPENING, "far": OPENING}


def test_a_damaged_match_is_reported_and_does_not_bar_the_first_page(server):
    actions = [OpeningThrow(PERSON, Roll(3, 1)), Move(PERSON, ((24, 21), (21, 20)))]
    sound, match_id = server.new_match(), stored_match(server.home, Terms(5), actions)
    newest = "(SELECT max(number) FROM matches)"
    run_sql(
        server.home, f"UPDATE actions SET detail = '24/1' WHERE match_number = {newest} AND seq = 2"
    )
    assert server.request("GET", "/api/matches").json()[0]["id"] == sound
    assert server.page_start()["match_id"] is None
    answer = server.request("GET", f"/matches/{match_id}")
    assert (answer.status_code, "is damaged" in answer.text) == (503, True)


def test_an_unknown_match_is_not_found(server):
    answer = server.request("GET", "/matches/unknown")
    assert (answer.status_code, "There is no such match" in answer.text) == (404, True)
    assert server.request("GET", "/api/unknown").json() == {"detail": "Not Found"}


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"length": 65}, "1 to 64"),
        ({"length": "7"}, "length: Input should be a valid integer"),
        ({"length": 5, "jacoby": True}, "not for matches"),
        ({"cube_limit": 3}, "power of two"),
        ({"jacoby": True, "cube": False}, "need the cube"),
        ({"level": "grandmaster"}, "level: Input should be 'beginner'"),
        ({"opponent": "person", "names": {"black": "x" * 25}}, "Black's name has more than 24"),
        ({"lenght": 5}, "lenght"),
        ([], "dictionary"),
    ],
)
def test_bad_terms_start_no_match(server, terms, cause):
    before = server.new_match()
    answer = server.request("POST", "/api/matches", json=terms)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert server.page_start()["match_id"] == before


def test_a_broken_or_huge_body_is_refused(server):
    headers = {"Content-Type": "application/json"}
    for body, status in (b"{", 422), (b"\xff", 400):
        answer = server.request("POST", "/api/matches", content=body, headers=headers)
        assert (answer.status_code, type(answer.json()["detail"])) == (status, str)
    huge = server.request("POST", "/api/matches", content=b" " * 5000 + b"{}", headers=headers)
    assert huge.status_code == 413


def test_scripts_have_their_type_and_are_revalidated(server):
    script = re.search(r'src="(/static/[^"]+\.js)"', server.request("GET", "/").text)[1]
    headers = server.request("GET", script).headers
    assert headers["content-type"].startswith("text/javascript")
    assert headers["cache-control"] == "no-cache"
    assert (
        server.request("GET", script, headers={"If-None-Match": headers["etag"]}).status_code == 304
    )


def test_nothing_may_load_from_another_host(server):
    policy = server.request("GET", "/").headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
    assert server.request("GET", "/docs").status_code == 404
    paths = server.request("GET", "/openapi.json").json()["paths"]
    assert set(paths) >= {"/api/matches", "/api/settings", "/api/engine"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "foreign.example"},
        {"Host": "localhost.foreign.example"},
        {"Host": "127.0.0.1.foreign.example:80"},
        {"Host": "foreign.example", "Origin": "http://foreign.example"},
        {"Origin": "http://foreign.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    before = server.new_match()
    assert server.request("POST", "/api/matches", json={}, headers=headers).status_code == 403
    assert server.request("GET", "/", headers=headers).status_code == 403
    assert server.page_start()["match_id"] == before


def test_our_own_page_is_let_in_under_any_loopback_name(server):
    for host in f"localhost:{server.port}", f"[::1]:{server.port}":
        headers = {"Host": host, "Origin": f"http://{host}"}
        assert server.request("POST", "/api/matches", json={}, headers=headers).status_code == 201


def test_a_socket_from_a_foreign_page_is_refused(server):
    match_id = server.new_match()
    with Client(server, match_id, origin=server.url) as ours:
        assert ours.waiting == {"for": "opening"}
    with (
        pytest.raises(InvalidStatus, match="403"),
        Client(server, match_id, origin="http://foreign.example"),
    ):
        pass


def test_a_socket_to_a_foreign_name_is_refused(server):
    url = f"ws://foreign.example/api/matches/{server.new_match()}/socket"
    ours = socket.create_connection(("127.0.0.1", server.port))
    with ours, pytest.raises(InvalidStatus, match="403"), connect(url, sock=ours, proxy=None):
        pass
