"""Walks every route and socket message of a club as each kind of person, by `rights.py`."""

import re
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import get_args

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from gammonry.club import limits
from gammonry.club.limits import OverLimitError
from gammonry.engine import Engine
from gammonry.live import secure_dice
from gammonry.store import Store
from gammonry.store.matches.queries import find_match, load_actions
from gammonry.store.matches.seeds import seeds_of
from gammonry.store.online.tables import duels
from gammonry.web.app import create_app
from gammonry.web.matches.messages import Action, ClientMessage
from tests.support.belongings import SECRET
from tests.support.club import Club
from tests.support.matches import run_sql
from tests.web.rights import DURING_AN_ONLINE_MATCH, MESSAGES, OK, RIGHTS
from tests.web.walker import Walker

OVERDUE = {"awaited": 1, "deadline": -1e6}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Not the shared one, whose dice are seeded and so have no secret to keep."""
    with Club(tmp_path_factory.mktemp("access")) as club:
        yield club
    assert "Traceback" not in club.errors


@pytest.fixture(scope="module")
def walker(club):
    with closing(Store.open(club.wait_for_engine().home)) as store:
        yield Walker(club, store)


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
    walker.things.stock_up()
    answers = {asker: walker.ask(person, route) for asker, person in walker.people.items()}
    if route == "POST /api/sign-up":  # which has made a member of the guest
        walker.people["guest"] = walker.club.guest()
    statuses = tuple(status for status, _ in answers.values())
    assert statuses == RIGHTS[route].statuses, [text[:200] for _, text in answers.values()]
    del answers["owner"]
    for asker, (_, text) in answers.items():
        assert not [each for each in (SECRET, *walker.things.private_ids) if each in text], asker


@pytest.mark.parametrize("route", DURING_AN_ONLINE_MATCH)
def test_a_match_between_people_is_private_and_has_no_review_yet(walker, route):
    right = DURING_AN_ONLINE_MATCH[route]
    answers = [walker.ask(person, route, right) for person in walker.people.values()]
    assert tuple(status for status, _ in answers) == right.statuses
    secret = walker.store.run(
        seeds_of, walker.store.run(find_match, walker.things["online_match"])
    ).secret
    assert not any(secret in text for _, text in answers)


def test_no_message_is_unknown():
    def words(union, field):
        models = get_args(get_args(union.__value__)[0])
        return {word for each in models for word in get_args(each.model_fields[field].annotation)}

    acts = {f"act {kind}" for kind in words(Action, "kind")}
    assert words(ClientMessage, "type") - {"act"} | acts == set(MESSAGES)


@pytest.mark.parametrize("name", MESSAGES)
def test_a_message_is_heeded_only_from_whom_it_may_come(walker, name):
    before, fields, entitled = MESSAGES[name]
    match name.split():
        case ["act", kind]:
            message = {"type": "act", "seq": len(before) + 1, "action": {"kind": kind, **fields}}
        case _:
            message = {"type": name, **fields}
    senders = walker.people | {"rival": walker.things.rival}
    online = None
    for sender in "stranger", "guest", "member", "administrator", "rival", "owner":
        online = online or walker.things.online_match_after(before)
        if name == "claim":
            with walker.store.transaction() as connection:
                connection.execute(duels.update().filter_by(match_number=online.number), OVERDUE)
        refusal = walker.tell(senders[sender], online.id, message)
        assert (refusal is None) == (sender in entitled), (sender, refusal)
        added = walker.store.run(load_actions, online, len(before))
        if refusal:
            assert not added
            continue
        if name.startswith("act"):
            assert added[0].by == ["owner", "rival"].index(sender)
        online = None


def test_the_owner_does_see_what_the_others_are_searched_for(walker):
    owner, things = walker.people["owner"], walker.things
    things.forget(["imported", "match"])  # older ones are past the first page
    things.stock_up()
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
        replace(limit, most=1, seconds=100 * limit.seconds).spend(walker.store, greedy.number)
    assert [route for route in limited if walker.ask(greedy, route)[0] != 429] == []


def test_all_guests_together_have_one_members_share_of_the_engine(walker, club):
    limit = limits.ENGINE_REQUESTS
    run_sql(club.home, "DELETE FROM allowances WHERE who = 'guests'")  # others have just asked
    replace(limit, most=1, seconds=100 * limit.seconds).spend(walker.store, "guests")
    try:
        asked = [walker.ask(each, "POST /api/why")[0] for each in (club.guest(), club.member())]
    finally:
        run_sql(club.home, "DELETE FROM allowances WHERE who = 'guests'")
    assert asked == [429, OK]


def test_a_strangers_allowance_is_that_of_their_address(walker, club):
    limit = limits.POSITIONS
    replace(limit, most=1, seconds=100 * limit.seconds).spend(walker.store, "192.0.2.9")
    for address, status in ("192.0.2.9", 429), ("192.0.2.10", 200):
        stranger = club.stranger(headers={"X-Forwarded-For": address})
        assert stranger.get("/analysis").status_code == status


def test_a_flood_is_refused_and_holds_up_nobody_else(walker, club):
    pace = limits.ProcessLimit(replace(limits.REQUESTS, most=3, seconds=3600))
    for who in "aaab":
        pace.spend(who)
    with pytest.raises(OverLimitError, match="too many requests: try again in 20 minutes"):
        pace.spend("a")
    greedy, route = club.member(), "SOCKET /api/club/socket"
    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS_AT_ONCE):
            sockets.enter_context(walker.socket(greedy, route.split()[1]))
        assert [walker.ask(each, route)[0] for each in (greedy, club.member())] == [429, OK]
