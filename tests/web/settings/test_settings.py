import pytest

from gammonry.rules import BLACK, Roll, Terms
from gammonry.rules.actions import OpeningThrow
from tests.support.client import Client
from tests.support.matches import run_sql, stored_match
from tests.support.server import Server


@pytest.fixture
def change(server):
    yield lambda **changes: server.request("PATCH", "/api/settings", json=changes)
    run_sql(server.home, "DELETE FROM settings")  # other tests share the server


def test_settings_are_changed_one_by_one_or_not_at_all(server, change):
    change(home="left", speed="fast")
    settings = change(mwc=True).json()
    assert (settings["home"], settings["speed"], settings["mwc"]) == ("left", "fast", True)
    assert change(home="right", theme="pink").status_code == 422
    assert server.page_start()["settings"] == settings


def test_damaged_and_unknown_settings_fall_back_with_a_notice_that_comes_once(server, change):
    settings = change(home="left", theme="dark", auto_advance="off").json()
    server.new_match(length=3)
    damage = {"theme": "7", "auto_advance": "{", "setup": '{"length": 99}', "wallpaper": "1"}
    for name, value in damage.items():
        run_sql(server.home, f"REPLACE INTO settings VALUES (0, '{name}', '{value}')")
    start = server.page_start()
    assert start["settings"] == settings | {"theme": "system", "auto_advance": "no_double"}
    assert start["setup"]["length"] == 7
    assert sorted(start["notices"]) == [
        "The setting 'auto_advance' could not be read, and is back at its default.",
        "The setting 'theme' could not be read, and is back at its default.",
        "The unknown setting 'wallpaper' was ignored.",
        "Your last choice of match could not be read, and is back at the default.",
    ]
    assert server.page_start() == start | {"notices": []}


def test_auto_advance_reaches_the_match(server, change):
    change(auto_advance="always")
    match_id = stored_match(server.home, Terms(5), [OpeningThrow(BLACK, Roll(3, 1))])
    with Client(server, match_id) as client:
        client.await_turn()
    assert client.waiting["for"] == "play"


def test_the_first_choice_is_expert_and_then_the_last_is_remembered(tmp_path):
    with Server(tmp_path) as server:
        first = server.page_start()["setup"]
        assert (first["length"], first["level"], first["cube"]) == (7, "expert", True)
        chosen = {"single_game": True, "level": "medium", "colour": "black"}
        server.request("DELETE", f"/api/matches/{server.new_match(**chosen)}")
        start = server.restart().page_start()
    assert start["setup"] == first | chosen | {"length": 0, "cube": False}
    assert (start["match_id"], start["colours"]["near"]) == (None, "black")
