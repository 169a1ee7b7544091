"""Windows handles Ctrl-C on a thread of its own, which wakes no other. So do these tests."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gammonry import Engine, Position
from gammonry.analysis.passes import ReviewPass
from gammonry.engine import search
from gammonry.engine.cluster import Workers
from gammonry.engine.threads import lower_priority, priority

each_thread_has_a_priority = pytest.mark.skipif(
    sys.platform == "darwin", reason="macOS lowers the whole process"
)


def press_ctrl_c_soon():
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()


def at_low_priority(work):
    with ThreadPoolExecutor(1, initializer=lower_priority) as low:
        return low.submit(work).result()


def test_ctrl_c_is_heard_while_a_task_still_runs():
    heard, ended = threading.Event(), threading.Event()

    def task():
        press_ctrl_c_soon()
        heard.wait(30)
        ended.set()

    with pytest.raises(KeyboardInterrupt):
        list(Workers(1).map(task, [()]))
    assert not ended.is_set()
    heard.set()


def test_ctrl_c_stops_a_search_that_would_take_hours():
    (engine := Engine(7, threads=1)).warm_up()
    press_ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        engine.cube(Position.opening())
    assert engine.cube(Position.opening(), ply=3).ply == 3  # Its one thread is free again.


def test_a_tasks_own_timeout_is_not_taken_for_the_waits():
    def task():
        raise TimeoutError("the task's")

    with pytest.raises(TimeoutError, match="the task's"):
        list(Workers(1).map(task, [()]))


@each_thread_has_a_priority
def test_a_rollouts_threads_have_their_askers_low_priority():
    usual, low = priority(), at_low_priority(priority)
    if usual == -19:
        pytest.skip("the tests already run at the lowest priority")
    assert low < usual == priority()
    assert at_low_priority(lambda: set(Workers(2).map(priority, [()] * 8))) == {low}


@each_thread_has_a_priority
def test_a_searchs_threads_have_their_askers_low_priority(monkeypatch):
    (engine := Engine(2, threads=2)).warm_up()
    seen, kernel = {}, search.search_rolls

    def noting(*arguments):
        seen[threading.current_thread().name.partition("_")[0]] = priority()
        kernel(*arguments)

    monkeypatch.setattr(search, "search_rolls", noting)
    at_low_priority(lambda: engine.cube(Position.opening()))
    assert seen == {"gammonry-search": at_low_priority(priority)}


@each_thread_has_a_priority
def test_a_reviews_threads_have_their_askers_low_priority(engine):
    review = ReviewPass([lambda *_: priority()] * 4)
    assert at_low_priority(lambda: review.run(engine)) == [at_low_priority(priority)] * 4


def test_threads_that_come_and_go_take_no_more_memory():
    engine, used = Engine(0, threads=1), []

    def ask():
        engine.cube(Position.opening())
        used.append(engine._search()._scratch.work)

    for _ in range(3):
        (thread := threading.Thread(target=ask)).start()
        thread.join()
    assert used[1] is used[2]
