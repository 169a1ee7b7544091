"""A claim to a name holds in any case, and changes no match."""

import pytest

from gammonry.store.library import names, spellings
from gammonry.store.search import samples
from gammonry.store.search.progress import progress
from tests.store.library.test_headings import add, edit, listed_names
from tests.support.reviews import do_first_passes


@pytest.mark.parametrize(("usual", "other"), [("Anna", "anna"), ("Дмитрий", "ДМИТРИЙ")])
def test_a_name_in_two_cases_is_one_player(store, usual, other):
    written = [(usual, "Bo"), (usual, "Cy"), (other, "Bo")]
    for length, players in enumerate(written, 5):
        add(store, *players, length)
    add(store, usual.swapcase(), "Bo", owner=1)
    assert store.run(names.likely_mine, 0) == [usual, "Bo", "Cy"]
    store.run(names.claim, 0, [other])
    assert store.run(names.offered, 0) == [(usual, 3, True), ("Bo", 2, False), ("Cy", 1, False)]
    assert store.run(names.mine, 0) == sorted([usual, other])

    written.append((usual.swapcase(), "Cy"))
    add(store, *written[-1], 8)
    do_first_passes(store)
    assert [store.run(progress, owner).checker.count for owner in (0, 1)] == [4, 0]
    assert listed_names(store) == written
    store.run(names.claim, 0, names.without(store.run(names.mine, 0), usual))
    assert store.run(progress, 0).checker.count == 0


def test_two_who_have_played_each_other_stay_two(store):
    match = add(store, "Anna", "anna")
    store.run(names.claim, 0, ["Anna"])
    assert sorted(store.run(names.offered, 0)) == [("Anna", 1, True), ("anna", 1, False)]
    edit(store, match, players=("Anna", "Anne"))
    assert store.run(names.mine, 0) == ["Anna"]


@pytest.mark.parametrize(("changed", "kept"), [("Anna", "anna"), ("anna", "Anna")])
@pytest.mark.parametrize("is_merge", [False, True])
def test_a_claim_follows_either_case_to_a_new_name(store, changed, kept, is_merge):
    match = add(store, changed, "Bo")
    add(store, kept, "Bo", 7)
    store.run(names.claim, 0, ["Anna"])
    if is_merge:
        store.run(spellings.merge, 0, changed, "A. Berg")
    else:
        edit(store, match, players=("A. Berg", "Bo"))
    assert store.run(names.mine, 0) == ["A. Berg", kept]
    if is_merge:
        store.run(spellings.undo, 0, changed)
        assert store.run(names.mine, 0) == ["Anna", "anna"]


def test_an_opponent_in_two_cases_counts_once_among_the_others(store):
    store.run(names.claim, 0, ["Me"])
    for length, name in enumerate("AaBCDE", 5):
        assert store.run(samples.others_play, 0) is None
        add(store, name, "Me", length)
        do_first_passes(store)
    assert len(store.run(samples.others_play, 0)) == 2 * 6
