import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run and machine, however busy it is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _keep_out_of_the_users_data(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMMONRY_HOME", str(tmp_path / "home"))
