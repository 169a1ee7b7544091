"""The queue knows nothing of any kind of job, so these tests make up their own."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from gammonry.store.jobs import queue
from gammonry.store.jobs.queue import Job
from tests.support.reviews import claim


def job(subject, priority=1, **facts):
    return Job(subject, "rollout", 3, priority, **facts)


def take(store, network="ours"):
    return claim(store, "rollout", network=network)


def test_jobs_go_by_priority_and_then_by_rank(store):
    wanted = [job("a", 2, rank=2**50), job("b", 2, rank=1), job("c", rank=2**60)]
    store.run(queue.enqueue, [wanted[1], wanted[2], wanted[0]])
    assert [take(store).job for _ in wanted] == wanted
    assert take(store) is None


def test_a_worker_takes_only_its_kinds_and_its_networks(store):
    store.run(queue.enqueue, [job("a", network="theirs"), replace(job("b"), kind="other")])
    assert take(store) is None
    assert take(store, "theirs").job.subject == "a"


def test_rival_workers_never_claim_one_job_twice(store):
    store.run(queue.enqueue, [job(subject) for subject in "abcdef"])
    with ThreadPoolExecutor(4) as pool:
        leases = list(pool.map(lambda _: take(store), range(8)))
    assert sorted(lease.job.subject for lease in leases if lease) == list("abcdef")


def test_progress_is_kept_for_the_next_worker(store):
    store.run(queue.enqueue, [job("a", total=3)])
    lease = take(store)
    store.run(queue.enqueue, [replace(lease.job, done=1)])
    assert take(store) is None
    store.run(queue.release, lease)
    assert list(take(store).job.steps_left) == [2, 3]


def test_a_cancelled_job_is_lost_to_its_worker_even_if_it_is_added_again(store):
    store.run(queue.enqueue, [job("a")])
    lease = take(store)
    store.run(queue.cancel, ["a"])
    store.run(queue.enqueue, [job("a")])
    assert not store.run(queue.renew, lease)
    assert not store.run(queue.finish, lease)
    assert store.run(queue.finish, take(store))
    assert take(store) is None


def test_only_a_free_job_of_higher_priority_interrupts(store):
    store.run(queue.enqueue, [job("a")])
    lease = take(store)
    store.run(queue.enqueue, [job("b", rank=9)])
    assert not store.run(queue.has_more_urgent, lease)
    store.run(queue.enqueue, [job("c", 2)])
    assert store.run(queue.has_more_urgent, lease)
    take(store)
    assert not store.run(queue.has_more_urgent, lease)
