import sys
import threading

import pytest

from gammonry import Engine, GammonryError, Position
from gammonry.engine.cluster import Workers, workers
from gammonry.engine.weights import fingerprint, read_weights
from gammonry.training.history import History
from gammonry.training.trainer import Recipe, Trainer
from tests.support.cluster import Cluster


def test_work_on_a_cluster_is_that_of_one_thread_though_a_worker_dies():
    def roll_out(**options):
        terms = {"trials": 720, "truncate": 3, "seed": 4, "stop_early": False}
        return Engine(0, 1).rollout(Position.opening(), "43", **terms, **options)

    def train(pool):
        recipe = Recipe(positions=400, steps=2, batch=64, window=4000)
        trainer = Trainer(recipe, read_weights(), History(), 1, pool)
        trainer.run_round()
        return trainer.history.positions, fingerprint(trainer.weights)

    with Cluster(workers=2) as cluster:

        def kill_half_way(result):
            if result.trials == 288:
                cluster.workers[0].kill()

        assert roll_out(scheduler=cluster.address, progress=kill_half_way) == roll_out()
        assert cluster.workers[0].wait(60) != 0
        with workers(cluster.address, 1) as pool:
            assert train(pool) == train(Workers(1))


def test_tasks_are_answered_in_order_and_begun_only_a_few_ahead():
    tasks = iter([(n, 2) for n in range(1000)])
    results = Workers(2).map(pow, tasks)
    assert [next(results) for _ in range(4)] == [0, 1, 4, 9]
    assert next(tasks)[0] < 12


@pytest.mark.parametrize("address", ["", "smoke://127.0.0.1:1"])
def test_an_address_that_is_none_is_named(address):
    with pytest.raises(GammonryError, match="no Dask scheduler answers at"), workers(address, 1):
        pass


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(GammonryError, match=r"\[cluster\] extra"), workers("anywhere", 1):
        pass


def test_spared_cores_do_no_task_until_they_are_given_back():
    pool, both = Workers(2), threading.Barrier(2)
    with pool.sparing(1):
        assert len(set(pool.map(threading.get_ident, [()] * 50))) == 1
    assert sorted(pool.map(both.wait, [(60,), (60,)])) == [0, 1]
