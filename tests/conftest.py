import gc
import os
import signal
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from gammonry.store import Store, data_folder
from tests.support.released import Released

# The same examples on every run and machine, however busy it is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

os.environ.pop("GAMMONRY_DATABASE", None)  # a real club's, perhaps
os.environ["GAMMONRY_SECOND_PASS"] = "3-ply"  # The tests of the deep one ask for it.
if os.name == "nt":
    os.environ["PYTHONIOENCODING"] = "utf-8"  # A pipe would get the system's code page.
os.environ["LANGUAGE"] = "en"  # Commands would otherwise speak the developer's language.

# A shell's background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

# By default, much of the run would go on visiting the objects of the libraries that it loads.
gc.set_threshold(50_000)

_SLOWEST_FIRST = "browser", "web", "cli", "training", "engine", "store"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out tests that use a server")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=list(filter(_uses_a_server, items)))
        items[:] = [item for item in items if not _uses_a_server(item)]
    # The short files come last, so that no core waits at the end for a long one.
    ranks = {f"tests/{folder}": rank for rank, folder in enumerate(_SLOWEST_FIRST)}
    items.sort(key=lambda item: ranks.get("/".join(item.nodeid.split("/")[:2]), len(ranks)))


def _uses_a_server(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    fixtures = {"browser", "club", "postgres", "server"}.intersection(item.fixturenames)
    return bool(fixtures) or "postgresql" in (
        parameters.get("database"),
        parameters.get("released"),
    )


@pytest.fixture(autouse=True)
def _keep_out_of_the_users_data(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMMONRY_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def pseudo_locale(tmp_path_factory):
    """The environment in which a command speaks the pseudo-locale, and a server knows it."""
    from tests.support.pseudo_locale import LANGUAGE, write_catalogue

    write_catalogue(folder := tmp_path_factory.mktemp("catalogues"))
    return {"GAMMONRY_CATALOGUES": str(folder), "LANGUAGE": LANGUAGE}


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres, find_programs  # psycopg is slow to load

    if not find_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, monkeypatch):
    """Runs a test on each. Every store, command and server that it opens uses that database."""
    if request.param == "sqlite":
        yield request.param
        return
    postgres = request.getfixturevalue("postgres")
    monkeypatch.setenv("GAMMONRY_DATABASE", url := postgres.new_database())
    yield request.param
    postgres.drop(url)


@pytest.fixture
def store(database):
    """An empty store, on each database in turn."""
    with closing(Store.open(data_folder())) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgresql"])
def released(request, monkeypatch):
    """A full store of the first release, not yet migrated, on each database in turn."""
    if request.param == "sqlite":
        yield Released(data_folder())
        return
    postgres = request.getfixturevalue("postgres")
    monkeypatch.setenv("GAMMONRY_DATABASE", url := postgres.released_database())
    yield Released(data_folder(), url)
    postgres.drop(url)


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """One club for the tests that leave it running. It must never log a traceback."""
    from tests.support.club import Club

    with Club(tmp_path_factory.mktemp("club"), seed=1) as club:
        yield club
    assert "Traceback" not in club.errors
