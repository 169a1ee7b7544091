"""A real PostgreSQL of the tests' own, on a socket in a temporary folder."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from functools import cached_property
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import psycopg

from gammonry.store import Store
from tests.support.released import dump_of

_SHARED = "/dev/shm"
_SETTINGS = [
    "listen_addresses=",
    "fsync=off",
    "synchronous_commit=off",
    "full_page_writes=off",
    "autovacuum=off",
    "max_wal_size=64MB",
    "min_wal_size=32MB",
    "shared_buffers=32MB",
    "timezone=Pacific/Auckland",  # far from UTC, so that a time without a zone shows
]


def find_programs():
    """The folder of initdb and postgres, which Debian keeps off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([*os.get_exec_path(), *map(str, debian)]))
    return Path(initdb).resolve().parent if initdb and os.name == "posix" else None


def _memory():
    """A database is hundreds of files, which are made and deleted much faster in memory."""
    return (
        _SHARED if os.access(_SHARED, os.W_OK) and shutil.disk_usage(_SHARED).free > 2**32 else None
    )


class Postgres:
    def __init__(self):
        self._programs = find_programs()
        self._numbers = itertools.count()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="gammonry-postgres-", dir=_memory()))
        self._as = {"cwd": self.folder}
        if os.geteuid() == 0:  # which PostgreSQL refuses to be
            shutil.chown(self.folder, "nobody")
            self._as |= {"user": "nobody", "extra_groups": []}
        options = ["--no-sync", "--auth=trust", "--username=club", "--encoding=UTF8", "--no-locale"]
        initdb = [self._programs / "initdb", *options, "data"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as)
        self.start()
        self.run("CREATE DATABASE migrated")
        with mock.patch.dict(os.environ, GAMMONRY_DATABASE=self.url("migrated")):
            Store.open(self.folder).close()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        command = [self._programs / "postgres", "-D", "data", "-k", self.folder]
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                command + [f"--{setting}" for setting in _SETTINGS], stderr=log, **self._as
            )
        while True:
            try:
                return self.run("SELECT 1")
            except psycopg.OperationalError:
                assert self._process.poll() is None, (self.folder / "log").read_text()
                time.sleep(0.02)

    def stop(self):
        """Drops every connection, as an outage does."""
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def url(self, name):
        return f"postgresql://club@/{name}?host={self.folder}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, *, migrated=True):
        """The URL of a database with gammonry's empty tables, or with none."""
        return self._copy("migrated" if migrated else "template0")

    def released_database(self):
        """The URL of a database that the first release filled."""
        return self._copy(self._released)

    @cached_property
    def _released(self):
        self.run("CREATE DATABASE released")
        with psycopg.connect(self.url("released")) as connection:
            connection.execute(dump_of("postgresql"))
        return "released"

    def _copy(self, template):
        name = f"test{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def drop(self, url):
        self.run(f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")
