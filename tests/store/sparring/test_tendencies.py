import pytest

from gammonry.analysis.habits import Habit
from gammonry.analysis.phases import GamePhase
from gammonry.live import two_people
from gammonry.store.library import names
from gammonry.store.sparring.tendencies import tendencies
from tests.support.reviews import do_first_passes, play_here, short_game
from tests.support.sparring import BOLD, TERMS, TIMID, timid_against_bold


def test_planted_habits_and_a_weak_phase_are_found(store):
    for actions in timid_against_bold(20):
        play_here(store, TERMS, actions, two_people("Timid", "Bold"))
    do_first_passes(store)
    timid, bold = (store.run(tendencies, 0, name) for name in ("Timid", "Bold"))
    assert Habit.DOUBLES_LATE in timid.habits.clear
    assert timid.habits.taking.decisions > 0
    assert Habit.DOUBLES_EARLY in bold.habits.clear
    assert timid.style.doubling == pytest.approx(TIMID.doubling, abs=0.1)
    assert bold.style.doubling == pytest.approx(BOLD.doubling, abs=0.1)
    assert timid.style.phases[GamePhase.OPENING] > 2 * bold.style.phases[GamePhase.OPENING]
    assert (timid.matches, timid.matches_needed()) == (20, 0)


def test_a_player_with_few_matches_needs_more_and_has_no_habit(store):
    for _ in range(2):
        play_here(store, TERMS, short_game(TERMS), two_people("Ann", ""))
    do_first_passes(store)
    ann = store.run(tendencies, 0, "Ann")
    assert (ann.matches, ann.overall.decisions, ann.matches_needed(150)) == (2, 4, 2)
    assert ann.habits.taking.direction == 0
    assert store.run(tendencies, 0, "Ann", 1).matches == 1
    nobody = store.run(tendencies, 0)
    assert (nobody.matches, nobody.matches_needed(), nobody.overall.pr) == (0, 5, None)
    assert store.run(tendencies, 0, "") == store.run(tendencies, 1, "Ann") == nobody
    store.run(names.claim, 0, ["Ann"])
    assert store.run(tendencies, 0) == ann
