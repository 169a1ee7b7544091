"""Asks a club's routes as each kind of person, with the IDs of one member's real things.

Every answer and message on the way is checked against /openapi.json.
"""

import json
import re
from contextlib import contextmanager

import schemathesis
from schemathesis import checks
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from gammonry.store.accounts import accounts
from gammonry.store.friends import friend_links
from gammonry.web.core.sign_in import COOKIE
from tests.support.belongings import Belongings
from tests.support.contract import message_reader, validator
from tests.web.rights import ASKERS, OK, RIGHTS, Own

WAYS_IN = {"/sign-in": 401, "/sign-up": 403}
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
JSON_LINES = "application/x-ndjson"


class Contract:
    """A club's /openapi.json, against which answers are checked."""

    def __init__(self, club):
        self.description = club.request("GET", "/openapi.json").json()
        self.schema = schemathesis.openapi.from_dict(self.description)
        self.schema.config.update(base_url=club.url)

    def check(self, route, answer):
        method, path = route.split()
        if not path.startswith("/api/"):
            return
        operation = self.schema[path][method]
        gaps = dict.fromkeys(re.findall("{(.*?)}", path), "gap")
        operation.Case(path_parameters=gaps).validate_response(answer, checks=CHECKS)
        if answer.headers.get("content-type") == JSON_LINES:  # schemathesis does not read these.
            described = self.description["paths"][path][method.lower()]["responses"]["200"]
            line = validator(self.description, described["content"][JSON_LINES]["schema"])
            for each in answer.text.splitlines():
                line.validate(json.loads(each))


class Walker:
    def __init__(self, club, store):
        self.club, self.store, self.client = club, store, club.stranger()
        self.contract = Contract(club)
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
        self.contract.check(route, answer)
        status = WAYS_IN.get(answer.headers.get("location", "").split("?")[0], answer.status_code)
        if status < 400 and method != "GET":
            self.things.forget(used)
        return OK if status < 400 else status, answer.text

    def tell(self, person, match_id, message):
        """The reason for which the message is refused, if it is."""
        token = self.store.run(friend_links.watch_link, match_id)
        path = f"/api/watch-links/{token}/socket"
        read = message_reader(self.club, path)
        with self.socket(person, path) as socket:
            socket.send(json.dumps(message))
            socket.send("{}")  # whose refusal shows that the first has been dealt with
            while (told := read(socket.recv(60)))["type"] != "refused":
                pass
        return None if "discriminator 'type'" in told["reason"] else told["reason"]

    def _listen(self, person, path):
        try:
            with self.socket(person, path) as socket:
                first = socket.recv(60)
                if message_reader(self.club, path)(first).get("type") == "refused":
                    socket.recv(60)
                return OK, first
        except InvalidStatus as refusal:
            return refusal.response.status_code, ""
        except ConnectionClosed as closed:
            return closed.rcvd.code - 4000, first
