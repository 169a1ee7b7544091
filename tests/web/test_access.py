"""Every route of a club refuses whom its access type says, and the public ones are known."""

import re
from contextlib import closing
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from gammonry.club import limits
from gammonry.engine import Engine
from gammonry.live import secure_dice
from gammonry.store import Store
from gammonry.web import access
from gammonry.web.app import create_app

PUBLIC = {
    "GET /",
    "GET /analysis",
    "POST /api/analysis/draft",
    "POST /api/analysis/open",
    "GET /api/engine",
    "GET /api/health",
    "POST /api/new-password",
    "POST /api/position",
    "GET /api/position/picture",
    "GET /api/position/text",
    "POST /api/sign-in",
    "POST /api/sign-out",
    "POST /api/sign-up",
    "GET /guide",
    "GET /guide/{slug}",
    "GET /sign-in",
    "GET /sign-up",
    "GET /welcome/{token}",
}
GATES = [
    get_args(each)[1].dependency for each in (access.Guest, access.Member, access.Administrator)
]


def rank(dependant):
    """How many of a stranger, a guest and a member are refused."""
    own = GATES.index(dependant.call) + 1 if dependant.call in GATES else 0
    return max([own, *map(rank, dependant.dependencies)])


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    with closing(Store.open(tmp_path_factory.mktemp("routes"))) as store:
        app = create_app(store, Engine, secure_dice, is_club=True)
    found = {}
    for context in iter_route_contexts(app.routes):
        if hasattr(route := context.original_route, "dependant"):
            for method in getattr(route, "methods", ["SOCKET"]):
                found[f"{method} {context.path or route.path}"] = rank(route.dependant)
    return found


def test_only_these_routes_serve_a_stranger(routes):
    assert {route for route, refused in routes.items() if not refused} == PUBLIC


def test_the_others_refuse_before_they_read_the_request(club, routes):
    askers = club.stranger(), club.guest(), club.member()
    broken = {"content": b"{", "headers": {"Content-Type": "application/json"}}
    for route, refused in routes.items():
        method, path = re.sub(r"\{.*?\}", "x", route).split()
        for asker, status in list(zip(askers, (401, 403, 403), strict=True))[:refused]:
            if method == "SOCKET":
                url, cookie = f"ws://127.0.0.1:{club.port}{path}", asker.name and asker.cookie
                with (
                    pytest.raises(InvalidStatus, match=str(status)),
                    connect(url, proxy=None, additional_headers=cookie),
                ):
                    pass
                continue
            answer = asker.request(method, path, **({} if method == "GET" else broken))
            is_sent_to_sign_in = answer.headers.get("location", "").startswith("/sign-")
            assert answer.status_code == status or (is_sent_to_sign_in and "/api/" not in path), (
                route
            )


@pytest.mark.parametrize(
    ("limit", "path", "body"),
    [
        (limits.ENGINE_REQUESTS, "/api/analysis", {"json": {}}),
        (limits.UPLOADS, "/api/imports", {"content": b"x"}),
        (limits.UPLOADED_BYTES, "/api/imports", {"content": b"x"}),
    ],
    ids=["engine", "files", "bytes"],
)
def test_one_members_spent_allowance_is_not_anothers(club, limit, path, body):
    greedy, modest = club.member(), club.member()
    with closing(Store.open(club.home)) as store:
        limits.Limit(limit.name, 1, 100 * limit.seconds).spend(store, greedy.number)
    refusal = greedy.post(path, **body)
    assert (refusal.status_code, limit.name in refusal.json()["detail"]) == (429, True)
    assert modest.post(path, **body).status_code != 429
