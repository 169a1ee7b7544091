"""A player who is away from the board hears what a friend has done."""

import json

from websockets.sync.client import connect

from tests.support.friends import begin, follow, link_of, seated, step


def news(club, visitor):
    address = f"ws://127.0.0.1:{club.port}/api/club/socket"
    with connect(address, proxy=None, additional_headers=visitor.cookie) as socket:
        friends = json.loads(socket.recv(timeout=30))["friends"]
    return [(each["kind"], each["name"], each["match"]) for each in friends]


def test_a_join_and_a_rematch_are_news_until_they_are_answered(club):
    host, guest = club.member(), club.stranger()
    first = follow(guest, link_of(host, length=1, clock=None), "Newcomer")
    assert (news(club, host), news(club, guest)) == ([("joined", "Newcomer", first)], [])
    with seated(first, (club, host), (club, guest)) as (hosts, guests):
        step(*begin(hosts, guests), "forfeit")
        assert news(club, host) == []
        hosts.send(type="rematch")
        guests.until(lambda page: page.online["rematch_by"])
        assert news(club, guest) == [("rematch offered", host.name, first)]
        assert news(club, host) == []
        guests.send(type="rematch")
        hosts.until(lambda page: page.online["rematch"])
    assert news(club, host) == [("rematch accepted", "Newcomer", hosts.online["rematch"])]
    assert news(club, guest) == []
