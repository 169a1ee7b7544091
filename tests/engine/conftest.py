import pytest

from gammonry import Engine


@pytest.fixture(scope="session")
def engine():
    return Engine(ply=0)
