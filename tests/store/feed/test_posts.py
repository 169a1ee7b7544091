"""The feed's rows, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from gammonry.engine import Candidate, Chances, CubeDecision
from gammonry.rules import GammonryError, Position, Roll, Situation
from gammonry.store import Store, data_folder
from gammonry.store.feed import comments, posts
from gammonry.store.feed.posts import PAGE_SIZE, NotInFeedError, PostFilter
from gammonry.store.feed.verdict import Verdict
from gammonry.study.feed.access import FeedAccess, NotPermittedError

START, ROLL = Position.opening(), Roll(3, 1)
OPENING = Situation(START, ROLL)
EVEN = Chances(0.5, 0.125, 0.0, 0.125, 0.0)
PLAYS = [
    Candidate(play, START.after(play, ROLL), -index / 8, EVEN, 3, None)
    for index, play in enumerate(START.plays(ROLL))
]
VERDICT = Verdict("any", tuple(PLAYS[:2]))
DAY = date(2024, 2, 29)


def at_once(work, count=6):
    """Each call has connections of its own, as another process would."""

    def call(index):
        with closing(stores[index]) as store:
            return work(store, index)

    stores = [Store.open(data_folder()) for _ in range(count)]
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(call, range(count)))


def test_a_day_has_one_problem_whoever_makes_it(store):
    cube = Verdict("any", cube=CubeDecision(0.5, 0.25, EVEN, 3))
    numbers = at_once(lambda own, _: own.run(posts.add_daily, DAY, Situation(START), cube), 3)
    (post,) = store.run(posts.listing, 1, PostFilter.ALL, 1).posts
    assert numbers == [post.number] * 3
    assert (post.day, post.author, post.verdict) == (DAY, None, cube)
    assert store.run(posts.listing, 1, PostFilter.ALL, 1, but=DAY).posts == []

    today = store.run(posts.add_daily, date.today(), OPENING, VERDICT)
    administrator = FeedAccess(store, 0, is_administrator=True)
    with pytest.raises(NotPermittedError, match="stays until tomorrow"):
        administrator.delete_post(today)
    with pytest.raises(NotPermittedError, match="only its author or an administrator"):
        FeedAccess(store, 1).delete_post(post.number)
    administrator.delete_post(post.number)
    assert store.run(posts.daily, DAY, 1) is None


def test_answers_at_one_moment_count_once_each_and_lose_no_play(store):
    number = store.run(posts.add, 1, OPENING, "", VERDICT)

    def answer(own, index):  # three people, each from two tabs
        play = PLAYS[2 + index]
        return own.run(posts.answer, number, index // 2, str(play.play), Verdict("any", (play,)))

    counted = at_once(answer)
    assert [sum(counted[n : n + 2]) for n in (0, 2, 4)] == [1, 1, 1]
    kept = [play for play, is_counted in zip(PLAYS[2:8], counted, strict=True) if is_counted]
    post, outcome = FeedAccess(store, 0).open(number)
    assert post.verdict.plays == (*PLAYS[:2], *kept)
    split = [(judgement.played, count) for judgement, count in outcome.split]
    assert split == [(PLAYS[0].play, 0), *((each.play, 1) for each in kept)]


def test_the_list_is_paged_and_filtered_for_its_reader(store):
    made = [store.run(posts.add, n % 2, OPENING, "", VERDICT) for n in range(PAGE_SIZE + 2)][::-1]
    store.run(posts.answer, made[0], 0, str(PLAYS[0].play), None)

    def listed(reader, shown, page=1):
        return [post.number for post in store.run(posts.listing, reader, shown, page).posts]

    assert listed(0, PostFilter.ALL) + listed(0, PostFilter.ALL, 2) == made
    assert listed(0, PostFilter.ALL, 10**30) == made[PAGE_SIZE:]
    assert listed(0, PostFilter.MINE) == made[1::2]
    assert listed(0, PostFilter.UNANSWERED) == made[1 : PAGE_SIZE + 1]
    assert listed(1, PostFilter.UNANSWERED) == made[:PAGE_SIZE]
    assert [store.run(posts.latest_unanswered, reader) for reader in (1, 0)] == made[:2]


def test_a_deleted_post_takes_all_with_it_and_its_number_is_not_reused(store, monkeypatch):
    monkeypatch.setattr(comments, "MOST_COMMENTS", 2)
    number = store.run(posts.add, 1, OPENING, "", VERDICT)
    store.run(posts.answer, number, 1, str(PLAYS[0].play), None)
    first, _ = (store.run(comments.add, number, 1, text) for text in "ab")
    store.run(comments.edit, first, "c")
    assert [(c.text, c.edited) for c in store.run(comments.of_post, number, 1)] == [
        ("c", True),
        ("b", False),
    ]
    with pytest.raises(GammonryError, match="can take no more"):
        store.run(comments.add, number, 1, "d")

    store.run(posts.delete, number)
    assert (store.run(posts.answer_counts, number), store.run(comments.of_post, number, 1)) == (
        {},
        [],
    )
    assert store.run(posts.add, 1, OPENING, "", VERDICT) != number
    with pytest.raises(NotInFeedError):
        store.run(comments.add, number, 1, "too late")
    with pytest.raises(NotInFeedError):
        store.run(posts.answer, number, 2, str(PLAYS[0].play), None)
