from datetime import UTC, datetime, timedelta

from gammonry.analysis.habits import Habit
from gammonry.store.drills import answers
from gammonry.store.drills.answers import StoredAnswer

THEN = datetime(2026, 3, 1, tzinfo=UTC)


def answer(minutes, xgid="a", is_right=True, **more):
    at = THEN + timedelta(minutes=minutes)
    return StoredAnswer(xgid=xgid, choice="take", is_right=is_right, at=at, **more)


def test_answers_come_back_by_lesson_and_by_habit_to_their_owner_alone(store):
    given = [
        answer(0, "a", False, loss=90, habits=(Habit.PASSES_TOO_MUCH, Habit.PASSES_RACES)),
        answer(1, "b", lesson="taking", habits=(Habit.PASSES_TOO_MUCH,), difficulty=0.5),
        answer(2, "c", False, lesson="taking"),
    ]
    for each in given:
        assert store.run(answers.add, 1, each)
    assert store.run(answers.latest, 1) == given[::-1]
    assert store.run(answers.latest, 1, lesson="taking", limit=1) == given[2:]
    assert store.run(answers.latest, 1, habits=[Habit.PASSES_RACES]) == given[:1]
    assert store.run(answers.by_lesson, 1) == {"taking": (2, 1, given[2].at)}
    assert (store.run(answers.latest, 2), store.run(answers.by_lesson, 2)) == ([], {})


def test_a_second_try_does_not_count_and_the_oldest_are_forgotten(store, monkeypatch):
    monkeypatch.setattr(answers, "MOST_ANSWERS", 2)
    assert store.run(answers.add, 2, answer(0))
    stored = [store.run(answers.add, 1, answer(minutes)) for minutes in (0, 5, 100, 200)]
    assert stored == [True, False, True, True]
    assert store.run(answers.latest, 1) == [answer(200), answer(100)]
    assert store.run(answers.latest, 2) == [answer(0)]
