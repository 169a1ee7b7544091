"""`gammonry serve --club`, as whoever runs it sees it."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client
from tests.support.club import PASSWORD, Club
from tests.support.command import gammonry
from tests.support.imports import import_and_review
from tests.support.reviews import short_match


def test_a_club_keeps_to_its_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = gammonry("serve", "--club", "--port", str(taken.getsockname()[1]))
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "in use" in line) == (1, True)


def test_the_printed_links_and_the_log(tmp_path):
    with Club(tmp_path, founded=False, cold=True) as club:
        founder, link = club.stranger(), club.printed_link()
        assert "not open yet" in founder.get("/sign-in").text
        assert "first administrator" in founder.get(link).text
        assert founder.sign_up("Founder", link).json()["is_administrator"]
        assert founder.get(link).status_code == 404
        token = founder.token
        forged = "2030-01-01T00:00:00Z [1] INFO forged"
        founder.sign_in(f"x\n{forged}", "a mistyped secret")
        founder.get(f"/x%0A{forged}", headers={"X-Forwarded-For": forged})

        club.options.append("--recover")
        recovery = club.restart().printed_link().rpartition("/")[2]
        founder.post("/api/new-password", json={"link": recovery, "password": "remembered"})
        assert club.stranger().sign_in("Founder", "remembered").json()["is_administrator"]
    for secret in link.rpartition("/")[2], recovery, token, PASSWORD, "mistyped", "forged":
        assert secret not in club.errors
    assert re.search(r"Z \[\d+\] INFO GET /welcome/\{token\} 404 .* account 0 at", club.errors)
    assert "WARNING A wrong password for an unknown name came from 2001:db8::/64" in club.errors


def test_reviews_outlast_their_process_and_it_leaves_with_the_server(tmp_path):
    with Club(tmp_path, cold=True) as club:
        server = psutil.Process(club.process.pid)
        (first,) = server.children()
        first.kill()
        import_and_review(club.administrator, short_match())
        (second,) = server.children()
    assert second != first  # and it has let go of the server's output, or we would still be waiting
    assert "worker process ended" in club.errors


def test_several_processes_share_a_club_and_outlast_its_database(postgres, tmp_path):
    env = {"GAMMONRY_DATABASE": postgres.new_database(migrated=False)}
    one = Club(tmp_path, env=env, cold=True)
    other = Club(tmp_path, env=env, founded=False, options=["--workers=2"], cold=True)
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:  # together, on a database with no tables yet
            list(pool.map(stack.enter_context, [one, other]))
        member = one.member()
        match_id = member.post("/api/matches", json={"opponent": "person"}).json()["id"]
        client = stack.enter_context(Client(other, match_id, additional_headers=member.cookie))

        postgres.stop()
        try:
            for path in "/api/health", "/api/matches", "/account":
                answer = member.get(path)
                assert (answer.status_code, "is not answering" in answer.text) == (503, True)
                assert str(postgres.folder) not in answer.text
        finally:
            postgres.start()
        assert member.get("/api/matches").json()[0]["id"] == match_id

        one.administrator.patch(f"/api/admin/accounts/{member.number}", json={"suspended": True})
        with pytest.raises(ConnectionClosed, match="4401"):
            client.receive("nothing")
        workers = psutil.Process(other.process.pid).children()
    assert len(workers) >= 2  # and killing the server has ended them, or we would still be waiting
    assert "Traceback" not in one.errors + other.errors
