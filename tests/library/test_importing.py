"""Several files of one match are stored as one, and different matches never are."""

import datetime
from dataclasses import replace
from itertools import permutations

import pytest
import sqlalchemy as sa

from gammonry import parse_match, write_mat
from gammonry.formats.transcripts.transcript import Transcript
from gammonry.library import importing
from gammonry.library.search import all_hits
from gammonry.live import two_people
from gammonry.rules import MatchState, Terms, judged
from gammonry.rules.actions import Award
from gammonry.store.jobs.kinds import JobKind
from gammonry.store.library import listing, names, transcripts
from gammonry.store.matches.queries import create_match, find_match
from gammonry.store.matches.writing import MatchChange, append_actions
from gammonry.store.review import findings as review_findings
from gammonry.store.review import scheduling
from gammonry.store.review.progress import Progress, review_progress
from gammonry.store.review.tables import decisions, findings
from gammonry.store.search.filters import Filter
from gammonry.store.search.progress import progress
from tests.store.library.test_transcripts import stored
from tests.support.reviews import claim, do_first_passes, short_match, turns

DAY = datetime.date(2025, 6, 1)
GAMES = [
    ("31: 8/5 6/5", "42: 8/4 6/4", "61: 13/7 8/7", "53: 8/3 6/3"),
    ("65: 24/13", "65: 24/13", "43: 13/9 13/10", "21: 13/11 6/5"),
    ("54: 13/8 13/9", "31: 8/5 6/5", "21: 9/8 13/11", "61: 13/7 8/7"),
]
TERMS = Terms(7)
ACTIONS = [action for game in GAMES for action in (*turns(TERMS, 0, *game), Award(0, 1))]
WHOLE = Transcript(TERMS, ("north", "south"), tuple(ACTIONS), format="mat")


def first(count, **facts):
    return replace(WHOLE, actions=WHOLE.actions[:count], **facts)


def mirrored(match):
    actions = tuple(replace(action, by=1 - action.by) for action in match.actions)
    return replace(match, players=match.players[::-1], actions=actions)


def game_alone(number):
    head, *games = write_mat(WHOLE).split(" Game ")
    return parse_match(f"{head} Game {games[number]}")


def reviewed(store, table=decisions):
    with store.transaction() as connection:
        return connection.execute(sa.select(table).order_by(table.c.seq)).all()


PARTS = {
    "two games": first(18),
    "stopped in a game": first(14),
    "stopped in the first game": first(4),
    "other seats": mirrored(first(18)),
    "a later game": game_alone(1),
}


@pytest.mark.parametrize("part", PARTS)
def test_a_part_and_the_whole_are_one_match_in_either_order(store, part):
    for owner, files in enumerate(permutations([replace(PARTS[part], comments={2: "Hm"}), WHOLE])):
        earlier = importing.add(store, files[0], owner)
        do_first_passes(store)
        later = importing.add(store, files[1], owner)
        do_first_passes(store)
        assert (later.id, later.outcome) == (earlier.id, "known" if owner else "extended")
        match = stored(store, later, owner)
        assert (match.actions, match.players) == (WHOLE.actions, WHOLE.players)
        assert list(match.comments.values()) == ["Hm"]
        (entry,) = store.run(listing.list_matches, owner).entries
        assert (entry.score, entry.progress.first) == ((3, 0), 3)
    mine, theirs = ([row.seq for row in reviewed(store) if row.owner == o] for o in (0, 1))
    assert mine == theirs != []


def test_the_whole_takes_the_place_of_all_its_parts(store):
    assert len({importing.add(store, game_alone(number)).id for number in range(3)}) == 3
    added = importing.add(store, WHOLE)
    assert [entry.id for entry in store.run(listing.list_matches).entries] == [added.id]


def test_finished_games_keep_their_review_and_a_worker_on_the_rest_is_stopped(store):
    importing.add(store, first(14))
    do_first_passes(store)
    before = reviewed(store, findings)
    lease = claim(store, JobKind.SECOND_PASS)
    match = store.run(find_match, importing.add(store, WHOLE).id)
    assert reviewed(store, findings) == [row for row in before if row.seq <= 9] != []
    assert not store.run(review_findings.save, match, lease, 2, [])
    assert store.run(review_progress, match) == Progress(3, 1, 0)


def test_matches_that_begin_alike_and_then_differ_are_two(store):
    other = first(18).actions + tuple(turns(TERMS, 1, "31: 8/5 6/5"))
    given_up = (*first(13).actions, Award(1, 1))
    for actions in WHOLE.actions, other, given_up:
        assert importing.add(store, replace(WHOLE, actions=actions)).is_new


LONG_GAMES = [
    (opening, *GAMES[0][1:], "21: 13/10", "21: 13/10", "43: 13/6")
    for opening in (
        "31: 8/5 6/5",
        "32: 6/4 6/3",
        "41: 6/2 6/5",
        "31: 8/5 6/5",
        "51: 13/8 6/5",
    )
]
EACH = 15  # actions in one of those games


def long_match(terms=TERMS):
    actions = [a for game in LONG_GAMES for a in (*turns(terms, 0, *game), Award(0, 1))]
    return Transcript(terms, ("north", "south"), tuple(actions), format="mat")


def stretch(match, start, stop, **facts):
    """As a file has it: from the start of one game, counted from 0, to the end of an action."""
    head, *games = write_mat(replace(match, actions=match.actions[:stop])).split(" Game ")
    return replace(parse_match(" Game ".join([head, *games[start:]])), **facts)


@pytest.mark.parametrize("terms", [TERMS, Terms()], ids=["match", "money"])
@pytest.mark.parametrize("stop", [3 * EACH, 3 * EACH - 3], ids=["after a game", "in a game"])
def test_two_files_that_overlap_are_joined_in_either_order(store, terms, stop):
    whole = long_match(terms)
    files = [
        stretch(whole, 0, stop, comments={4: "Early"}),
        stretch(whole, 2, None, comments={4: "Late"}),
    ]
    for owner, (one, other) in enumerate(permutations(files)):
        earlier = importing.add(store, one, owner)
        do_first_passes(store)
        later = importing.add(store, other, owner)
        assert (later.id, later.outcome) == (earlier.id, "extended")
        assert [importing.add(store, file, owner).outcome for file in files] == ["known"] * 2
        match = stored(store, later, owner)
        assert (match.actions, match.comments) == (
            whole.actions,
            {4: "Early", 2 * EACH + 4: "Late"},
        )
        assert len(store.run(listing.list_matches, owner).entries) == 1


def test_a_file_with_other_seats_bridges_two_parts(store):
    whole = long_match()
    for start, stop in (0, 2 * EACH), (3, None):
        assert importing.add(store, stretch(whole, start, stop)).is_new
    added = importing.add(store, stretch(mirrored(whole), 1, 4 * EACH))
    assert [entry.id for entry in store.run(listing.list_matches).entries] == [added.id]
    assert (stored(store, added).actions, stored(store, added).players) == (
        whole.actions,
        whole.players,
    )


def test_games_played_here_are_not_stored_again_with_a_file_that_goes_on(store):
    whole = long_match()
    here = store.run(create_match, TERMS, two_people(*whole.players))
    store.run(
        append_actions, MatchChange(here, judged(MatchState(TERMS), whole.actions[: 2 * EACH + 5]))
    )
    file = stretch(whole, 0, 4 * EACH, comments={2: "Here", 3 * EACH + 2: "There"})
    added = importing.add(store, file)
    match = stored(store, added)
    assert (added.outcome, match.comments) == ("continued", {EACH + 2: "There"})
    assert [game.start_score for game in match.games] == [(2, 0), (3, 0)]
    assert store.run(transcripts.transcript, here).comments == {2: "Here"}
    assert importing.add(store, file).outcome == "known"
    assert importing.add(store, whole) == replace(added, outcome="extended")
    store.run(scheduling.discover)
    do_first_passes(store)
    importing.add(store, whole, owner=1)
    do_first_passes(store)
    mine, once = (sorted(r.xgid for r in reviewed(store) if r.owner == o) for o in (0, 1))
    assert mine == once != []


def test_a_short_match_is_told_by_its_players_day_and_winner(store):
    plays = turns(Terms(1), 0, "31: 8/5 6/5", "42: 8/4 6/4")
    short = Transcript(Terms(1), ("north", "south"), (*plays, Award(0, 1)), date=DAY)
    files = [
        short,
        replace(short, players=("north", "west")),
        replace(short, players=("south", "north")),
        replace(short, date=DAY.replace(day=2)),
        replace(short, actions=(*plays, Award(1, 1))),
    ]
    ids = [importing.add(store, file).id for file in files]
    assert len(set(ids)) == len(files)
    assert [importing.add(store, mirrored(file)).id for file in files] == ids
    assert importing.add(store, replace(short, players=("North", ""), date=None)).id == ids[0]


def test_a_long_match_is_the_same_under_other_names(store):
    added = importing.add(store, replace(WHOLE, date=DAY))
    again = importing.add(store, replace(WHOLE, players=("é", "è"), date=DAY.replace(day=2)))
    assert (again.id, again.outcome) == (added.id, "known")
    assert stored(store, added).players == WHOLE.players


@pytest.mark.parametrize("match", [WHOLE, short_match()], ids=["long", "short"])
def test_a_copy_in_unicode_corrects_the_names_everywhere(store, match):
    text = write_mat(replace(match, players=("Ayşe", "south"), comments={0: "Ayşe"}))
    garbled, right = (parse_match(text.encode(each)) for each in ("cp1254", "utf-8"))
    wrong = "Ayþe"
    garbled = replace(garbled, players=(wrong, "south"), comments={0: wrong})
    added = importing.add(store, garbled)
    do_first_passes(store)
    store.run(names.claim, 0, [wrong])
    before = store.run(progress, 0).checker
    assert importing.add(store, mirrored(right)).outcome == "corrected"
    assert importing.add(store, garbled).outcome == "known"
    assert stored(store, added).players == ("Ayşe", "south")
    assert stored(store, added).comments == {0: "Ayşe"}
    assert {row.name for row in reviewed(store)} == {"Ayşe", "south"}
    assert (store.run(names.mine, 0), store.run(progress, 0).checker) == (["Ayşe"], before)


def test_a_file_without_a_date_is_in_the_totals_and_in_no_period(store):
    importing.add(store, WHOLE)
    importing.add(store, replace(short_match(date=DAY), players=WHOLE.players))
    do_first_passes(store)
    store.run(names.claim, 0, ["north"])
    always, lately = store.run(progress, 0), store.run(progress, 0, DAY)
    assert [period.start for period in always.periods] == [DAY]
    assert (always.checker.count, lately.checker.count) == (7, 1)

    def days(**words):
        return [hit.played_on for hit in all_hits(store, 0, Filter.parse(words.items()))]

    assert list(dict.fromkeys(days(order="date"))) == [DAY, None]
    assert set(days(since="2000-01-01")) == set(days(until="2100-01-01")) == {DAY}
    assert importing.add(store, replace(WHOLE, date=DAY)).outcome == "corrected"
    assert store.run(progress, 0, DAY).checker.count == 7
