"""What the migration for privacy makes of a store that the first release filled."""

from datetime import UTC, datetime, timedelta

import pytest

from gammonry.store.db.times import in_utc
from gammonry.store.feed.posts import NotInFeedError
from gammonry.study.feed.access import FeedAccess
from tests.support.released import FOUNDER, GUEST, MEMBER

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def post_long_ago(released, *answered_by):
    """A post with a note, from before the club was founded."""
    like = released.rows("posts", author=FOUNDER)[0]
    del like["number"]
    number = released.insert("posts", **like | {"posted_at": LONG_AGO})
    for person in FOUNDER, *answered_by:
        choice = released.rows("post_answers")[0]["choice"]
        answer = {"person": person, "choice": choice, "answered_at": LONG_AGO}
        released.insert("post_answers", post=number, **answer)
    note = {"author": FOUNDER, "text": "Mine", "posted_at": LONG_AGO, "edited": False}
    released.insert("post_comments", post=number, **note)
    return number


def test_what_was_written_before_the_club_becomes_private(released):
    alone, answered = post_long_ago(released), post_long_ago(released, MEMBER)
    with released.open() as store:
        with pytest.raises(NotInFeedError):
            FeedAccess(store, MEMBER).open(alone)
        assert FeedAccess(store, MEMBER).open(answered)[1].comments == []
        assert [note.text for note in FeedAccess(store, FOUNDER).open(alone)[1].comments] == [
            "Mine"
        ]
    assert [row["number"] for row in released.rows("posts", private=True)] == [alone]
    assert [row["text"] for row in released.rows("post_comments", private=False)] == ["Close"] * 2


def test_a_notebook_that_never_had_a_club_is_all_private(released):
    released.run("UPDATE posts SET author = 0 WHERE author IS NOT NULL")
    for table in "pairings", "entrants", "tournaments", "ratings", "results", "challenges":
        released.run(f"DELETE FROM {table}")
    for table in "sign_ins", "account_links", "accounts":
        released.run(f"DELETE FROM {table}")
    with released.open():
        assert [row["author"] for row in released.rows("posts", private=False)] == [None]
        assert released.rows("post_comments", private=False) == []


def test_an_unused_password_link_goes_on_record(released):
    link = {"token_hash": "ab", "purpose": "new password", "account": MEMBER, "made_by": FOUNDER}
    released.insert("account_links", **link, note="", expires_at=LONG_AGO + timedelta(days=2))
    with released.open():
        (reset,) = released.rows("password_resets", account=MEMBER, made_by=FOUNDER)
    assert (in_utc(reset["made_at"]), reset["used_at"]) == (LONG_AGO, None)


def test_a_seat_takes_the_name_that_its_account_has_now(released):
    released.run("UPDATE accounts SET name = 'Renamed' WHERE number = :n", n=GUEST)
    with released.open():
        assert [row["name"] for row in released.rows("seats", account=GUEST)] == ["Renamed"]
