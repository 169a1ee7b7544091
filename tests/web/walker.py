"""Asks a club's routes as each kind of person, with the IDs of one member's real things."""

import json
import re
from contextlib import contextmanager

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from gammonry.store.accounts import accounts
from gammonry.store.friends import friend_links
from gammonry.web.core.sign_in import COOKIE
from tests.support.belongings import Belongings
from tests.web.rights import ASKERS, OK, RIGHTS, Own

WAYS_IN = {"/sign-in": 401, "/sign-up": 403}


class Walker:
    def __init__(self, club, store):
        self.club, self.store, self.client = club, store, club.stranger()
        people = [None, club.guest(), club.member(), club.member(), club.member()]
        self.people = dict(zip(ASKERS, people, strict=True))
        self.appoint("administrator")
        self.things = Belongings(club, store, self.people["owner"])

    def appoint(self, asker):
        self.store.run(accounts.set_rights, self.people[asker].number, administrator=True)

    def cookie(self, person):
        """Some routes end the sign-in that they are given, and some all the person's others."""
        if person is None:
            return {}
        if not self.store.run(accounts.signed_in, person.token):
            account = self.store.run(accounts.find, [person.number])[person.number]
            person.cookies.clear()
            person.cookies.set(
                COOKIE, self.store.run(accounts.sign_in, account), domain="127.0.0.1"
            )
        return person.cookie

    def filled(self, value, used):
        if isinstance(value, dict):
            return {name: self.filled(each, used) for name, each in value.items()}
        if isinstance(value, Own):
            used.append(value)
            return self.things[value]
        return value

    @contextmanager
    def socket(self, person, path):
        url = f"ws://127.0.0.1:{self.club.port}{path}"
        with connect(url, proxy=None, additional_headers=self.cookie(person)) as socket:
            yield socket

    def gaps(self, route, right=None, used=None):
        """What goes into the route's path, by name."""
        self.cookie(self.things.owner)
        parts = (right or RIGHTS[route]).parts.split()
        named = zip(re.findall("{(.*?)}", route), parts, strict=True)
        gaps = {name: Own(part) if self.things.has(part) else part for name, part in named}
        return self.filled(gaps, [] if used is None else used)

    def ask(self, person, route, right=None):
        """OK or the status, and the text of the answer."""
        right, used = right or RIGHTS[route], []
        method, path = route.format(**self.gaps(route, right, used)).split()
        if method == "SOCKET":
            return self._listen(person, path)
        body, query = self.filled(right.body, used), self.filled(right.query, used)
        sent = {"content" if isinstance(body, str) else "json": body}
        answer = self.client.request(
            method, path, params=query, headers=self.cookie(person), **sent
        )
        self.client.cookies.clear()
        status = WAYS_IN.get(answer.headers.get("location", "").split("?")[0], answer.status_code)
        if status < 400 and method != "GET":
            self.things.forget(used)
        return OK if status < 400 else status, answer.text

    def tell(self, person, match_id, message):
        """The reason for which the message is refused, if it is."""
        token = self.store.run(friend_links.watch_link, match_id)
        with self.socket(person, f"/api/watch-links/{token}/socket") as socket:
            socket.send(json.dumps(message))
            socket.send("{}")  # whose refusal shows that the first has been dealt with
            while (told := json.loads(socket.recv(60)))["type"] != "refused":
                pass
        return None if "discriminator 'type'" in told["reason"] else told["reason"]

    def _listen(self, person, path):
        try:
            with self.socket(person, path) as socket:
                first = socket.recv(60)
                if json.loads(first).get("type") == "refused":
                    socket.recv(60)
                return OK, first
        except InvalidStatus as refusal:
            return refusal.response.status_code, ""
        except ConnectionClosed as closed:
            return closed.rcvd.code - 4000, first
