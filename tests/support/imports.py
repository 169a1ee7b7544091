"""Matches sent to a running server."""

import time

from gammonry.formats.matches.sgf import write_sgf
from tests.support.server import FIRST_COMPILE


def import_and_review(client, transcript):
    """The match's ID, once both passes are done. The client is a `Server` or a club's member."""
    sent = client.request("POST", "/api/imports", content=write_sgf(transcript).encode())
    return wait_for_review(client, sent.json()["id"])


def wait_for_review(client, match_id):
    deadline = time.monotonic() + FIRST_COMPILE
    while client.request("GET", f"/api/reviews/{match_id}/progress").json()["text"]:
        assert time.monotonic() < deadline, "the review did not end"
        time.sleep(0.05)
    return match_id
