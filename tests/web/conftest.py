import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that leave it running. It must never log a traceback."""
    with Server(tmp_path_factory.mktemp("home"), seed=1) as server:
        yield server.wait_for_engine()
    assert "Traceback" not in server.errors
