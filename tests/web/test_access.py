"""Walks every route and socket message of a club as each kind of person, by `rights.py`."""

import re
from contextlib import ExitStack, closing

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from gammonry.club import limits
from gammonry.engine import Engine
from gammonry.live import secure_dice
from gammonry.store import Store
from gammonry.store.limits import OverLimitError
from gammonry.web.app import create_app
from tests.support.belongings import SECRET
from tests.support.club import Club
from tests.web.rights import OK, RIGHTS
from tests.web.walker import Walker


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Not the shared one, whose dice are seeded and so have no secret to keep."""
    with Club(tmp_path_factory.mktemp("access")) as club:
        yield club
    assert "Traceback" not in club.errors


@pytest.fixture(scope="module")
def walker(club):
    with closing(Store.open(club.wait_for_engine().home)) as store:
        walker = Walker(club, store)
        for name in "match", "imported", "collection", "search", "card":
            assert walker.things[name]  # so that every list has something to give away
        yield walker


def test_no_route_is_unknown(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        app = create_app(store, Engine, secure_dice, is_club=True)
    found = set()
    for context in iter_route_contexts(app.routes):
        route = context.original_route
        path = context.path or route.path
        if isinstance(route, Mount):
            found.add(f"GET {path}/{{file}}")
        else:
            found |= {f"{each} {path}" for each in getattr(route, "methods", ["SOCKET"])}
    assert found - {"HEAD /openapi.json"} == set(RIGHTS)


@pytest.mark.parametrize("route", RIGHTS)
def test_each_person_gets_their_due_and_nothing_of_anothers(walker, route):
    answers = {asker: walker.ask(person, route) for asker, person in walker.people.items()}
    if route == "POST /api/sign-up":  # which has made a member of the guest
        walker.people["guest"] = walker.club.guest()
    statuses = tuple(status for status, _ in answers.values())
    assert statuses == RIGHTS[route].statuses, [text[:200] for _, text in answers.values()]
    del answers["owner"]
    for asker, (_, text) in answers.items():
        assert not [each for each in (SECRET, *walker.things.private_ids) if each in text], asker


def test_the_owner_does_see_what_the_others_are_searched_for(walker):
    owner, things = walker.people["owner"], walker.things
    for route, sought in [
        ("GET /review", things["imported"]),
        ("GET /api/matches", things["match"]),
        ("GET /search", SECRET),
        ("GET /study", SECRET),
        ("POST /api/study/answer", SECRET),
    ]:
        assert sought in walker.ask(owner, route)[1], route


def test_a_refusal_comes_before_the_body_is_read(walker):
    broken = {"content": b"{", "headers": {"Content-Type": "application/json"}}
    for route, right in RIGHTS.items():
        method, path = re.sub("{.*?}", "1", route).split()
        if isinstance(right.body, dict) and right.statuses[0] == 401:
            assert walker.client.request(method, path, **broken).status_code == 401, route


def test_a_spent_allowance_stops_its_routes(walker, club):
    greedy = club.member()
    limited = {route: right.limit for route, right in RIGHTS.items() if right.limit}
    for limit in set(limited.values()):
        limits.Limit(limit.name, 1, 100 * limit.seconds).spend(walker.store, greedy.number)
    assert [route for route in limited if walker.ask(greedy, route)[0] != 429] == []


def test_a_strangers_allowance_is_that_of_their_address(walker, club):
    limit = limits.POSITIONS
    limits.Limit(limit.name, 1, 100 * limit.seconds).spend(walker.store, "192.0.2.9")
    for address, status in ("192.0.2.9", 429), ("192.0.2.10", 200):
        stranger = club.stranger(headers={"X-Forwarded-For": address})
        assert stranger.get("/analysis").status_code == status


def test_a_flood_is_refused_and_holds_up_nobody_else(walker, club):
    pace = limits.Pace(limits.Limit("requests", 3, 3600))
    for who in "aaab":
        pace.spend(who)
    with pytest.raises(OverLimitError, match="too many requests: try again in 20 minutes"):
        pace.spend("a")
    greedy, route = club.member(), "SOCKET /api/club/socket"
    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS_AT_ONCE):
            sockets.enter_context(walker.socket(greedy, route.split()[1]))
        assert [walker.ask(each, route)[0] for each in (greedy, club.member())] == [429, OK]
