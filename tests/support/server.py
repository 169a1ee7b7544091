"""A real `gammonry serve` process on a data folder of its own.

with Server(tmp_path / "home", seed=7) as server:
    match_id = server.new_match(length=3)
    server.restart()  # killed without warning, and back on the same port
"""

import json
import os
import re
import sys
import tempfile
import time

import httpx

from tests.support.launching import launch, launch_preloaded

FIRST_COMPILE = 300  # seconds to allow, on a slow machine with an empty cache


class Server:
    """With `cold`, it starts in a new interpreter, as the tests of the start itself need."""

    def __init__(self, home, *, seed=None, port=0, env=None, options=(), cold=False):
        # Python and the libraries read their own settings as they load.
        cold |= not all(name.startswith(("GAMMONRY_", "LANGUAGE")) for name in env or ())
        self._launch = launch if cold else launch_preloaded
        self.home, self.seed, self.port = home, seed, port
        self.env, self.options = env or {}, options
        self.process = None
        self.errors = ""  # all that the processes wrote to standard error, once they have ended

    @property
    def url(self):
        """With no slash at the end."""
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Returns once pages are served, which may be before the engine is ready."""
        arguments = ["serve", "--no-browser", f"--port={self.port}", *self.options]
        if self.seed is not None:
            arguments.append(f"--seed={self.seed}")
        self._stderr = tempfile.TemporaryFile("w+")  # noqa: SIM115 (kill() closes it)
        environment = os.environ | {"GAMMONRY_HOME": str(self.home)} | self.env
        self.process = self._launch(arguments, environment, self._stderr)
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        if not address:
            self.kill()
            raise RuntimeError(f"the server did not start:\n{self.errors}")
        self.port = int(address[1])
        self.request("GET", "/api/health").raise_for_status()
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
            with self._stderr:
                self._stderr.seek(0)
                self.errors += self._stderr.read()

    def restart(self):
        self.kill()
        return self.start()

    def request(self, method, path, **options):
        with httpx.Client(trust_env=False, verify=False, timeout=60) as client:
            return client.request(method, self.url + path, **options)

    def new_match(self, **terms):
        return self.request("POST", "/api/matches", json=terms).raise_for_status().json()["id"]

    def page_start(self, path="/"):
        """The protocol's `Start`, as that page carries it."""
        page = self.request("GET", path).raise_for_status().text
        return json.loads(re.search(r'id="start">(.*?)</script>', page, re.DOTALL)[1])

    def wait_for_engine(self):
        deadline = time.monotonic() + FIRST_COMPILE
        while (engine := self.request("GET", "/api/health").json()["engine"]) == "warming up":
            assert time.monotonic() < deadline, "the engine is still warming up"
            time.sleep(0.05)
        assert engine == "ready", "the engine failed, and the log says why"
        return self

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        sys.stderr.write(self.errors)  # pytest shows it if the test failed
