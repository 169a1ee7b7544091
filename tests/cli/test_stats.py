import json
import re

import pytest

from gammonry.live import two_people
from gammonry.rules import BLACK, WHITE, Result, Terms
from tests.support.command import gammonry
from tests.support.matches import game_won_by, run_sql, stored_match

NAME = "[red]Zoë\x1b[2J\n🎲"


@pytest.fixture
def home(tmp_path):
    stored_match(tmp_path / "home", Terms(5), game_won_by(WHITE, Result.GAMMON))
    stored_match(tmp_path / "home", Terms(5), game_won_by(BLACK), two_people(black=NAME))
    return tmp_path / "home"


def test_with_nothing_played_it_says_how_to_begin():
    assert "No games yet. Play one" in gammonry("stats").stdout


def test_the_tables_show_names_as_plain_text(home):
    shown = gammonry("stats", "--percent").stdout
    rows = [re.split(r"\s{2,}", line.strip()) for line in shown.splitlines()]
    assert ["Expert", "2", "0", "1", "0", "0", "100.0%"] in rows
    assert [r"[red]Zoë\x1b[2J\n🎲", "1", "1", "0", "0", "0", "100.0%"] in rows
    assert ["3-1", "100.0%", "-", "5.6%"] in rows
    assert ["Too few throws to judge"] in rows
    assert "\x1b" not in shown


def test_a_reset_asks_first_and_touches_only_its_own_topic(home):
    refused = gammonry("stats", "--reset-games", stdin=b"\n")
    assert (refused.returncode, "nothing was reset" in refused.stderr) == (1, True)
    after = json.loads(gammonry("stats", "--json", "--reset-dice", stdin=b"y\n").stdout)
    assert (after["dice"]["rolls"]["31"]["white"], after["games"]["completed"]) == (0, 2)
    assert after["games"]["people"][NAME]["won"] == 1


def test_a_rebuild_restores_the_figures_and_names_a_damaged_match(home):
    run_sql(home, "DELETE FROM games")
    run_sql(home, "UPDATE actions SET kind = 'juggle' WHERE match_number = 2")
    done = gammonry("stats", "--rebuild", "--json")
    assert json.loads(done.stdout)["games"]["against"]["expert"]["gammons"] == 1
    assert (done.returncode, "is damaged" in done.stderr) == (1, True)
