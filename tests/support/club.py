"""A real `gammonry serve --club`, and people who visit it.

with Club(tmp_path / "home") as club:
    anna, friend = club.member("Anna"), club.guest("Ben")
    anna.post("/api/matches", json={})  # an httpx client that keeps its cookie
    with Client(club, match_id, additional_headers=anna.cookie): ...
"""

from contextlib import closing
from unittest import mock

import httpx

from gammonry.club import accounts
from gammonry.store import Store
from gammonry.web.core.sign_in import COOKIE
from tests.support.server import Server

PASSWORD = "six and one, bar point"


class Visitor(httpx.Client):
    """A stranger, until they sign up or in."""

    number = name = None

    def __init__(self, url, **options):
        options = {"verify": False} | options  # loading certificates takes a while
        super().__init__(base_url=url, trust_env=False, timeout=60, **options)

    @property
    def token(self):
        return self.cookies[COOKIE]

    @property
    def cookie(self):
        """As a header, for a socket."""
        return {"Cookie": f"{COOKIE}={self.token}"}

    def sign_up(self, name, link=None, password=PASSWORD):
        form = {"name": name, "password": password, "link": link and link.rpartition("/")[2]}
        return self._note(self.post("/api/sign-up", json=form))

    def sign_in(self, name, password=PASSWORD):
        return self._note(self.post("/api/sign-in", json={"name": name, "password": password}))

    def _note(self, answer):
        if answer.is_success:
            self.number, self.name = answer.json()["number"], answer.json()["name"]
        return answer


class Club(Server):
    """Unless `founded` is false, `administrator` has followed the printed link."""

    def __init__(self, home, *, founded=True, options=(), **others):
        super().__init__(home, options=["--club", *options], **others)
        self._founded, self._visitors = founded, []
        self.administrator = None

    def __enter__(self):
        self.start()
        if self._founded:
            self.administrator = self.stranger()
            self.administrator.sign_up("Founder", self.printed_link()).raise_for_status()
        return self

    def __exit__(self, *error):
        for visitor in self._visitors:
            visitor.close()
        super().__exit__(*error)

    def printed_link(self):
        self.process.stdout.readline()
        return self.process.stdout.readline().strip()

    def stranger(self, **options):
        """Each comes from an address of their own, as if through a proxy, to stay within limits."""
        count = len(self._visitors)
        address = {"X-Forwarded-For": f"2001:db8:{count:x}::1"}
        self._visitors.append(Visitor(self.url, **{"headers": address} | options))
        return self._visitors[-1]

    def invitation(self):
        answer = self.administrator.post("/api/admin/invitations", json={})
        return answer.raise_for_status().json()["path"]

    def member(self, name=None):
        visitor = self.stranger()
        visitor.sign_up(
            name or f"Member {len(self._visitors)}", self.invitation()
        ).raise_for_status()
        return visitor

    def guest(self, name="Guest"):
        visitor = self.stranger()
        with mock.patch.dict("os.environ", self.env), closing(Store.open(self.home)) as store:
            account, token = accounts.admit_guest(store, name, f"guest {len(self._visitors)}")
        visitor.cookies.set(COOKIE, token, domain="127.0.0.1")
        visitor.number, visitor.name = account.number, name
        return visitor
