from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from gammonry.club import accounts as club
from gammonry.club import credentials, limits
from gammonry.club.limits import OverLimitError
from gammonry.rules import GammonryError, Terms
from gammonry.store import LOCAL
from gammonry.store.accounts import accounts, links
from gammonry.store.db.tables import all_tables
from gammonry.store.matches.queries import create_match, find_own_match
from tests.support.matches import SEATS

PASSWORD, HERE = "a golden point", "192.0.2.1"


def join(store, name, link, guest=None):
    return club.sign_up(store, name, PASSWORD, link, guest, HERE)


def invited(store, name, guest=None):
    return join(store, name, club.invite(store, LOCAL, ""), guest)


def winners(attempts):
    with ThreadPoolExecutor(len(attempts)) as pool:
        outcomes = [pool.submit(*attempt) for attempt in attempts]
    assert all(isinstance(each.exception(), GammonryError | None) for each in outcomes)
    return [each.result() for each in outcomes if not each.exception()]


def test_there_is_one_first_administrator_and_earlier_matches_are_theirs(store):
    earlier = store.run(create_match, Terms(3), SEATS)
    printed = [club.first_administrators_link(store) for _ in range(4)]
    ((first, _),) = winners([(join, store, f"Name {n}", printed[n]) for n in range(3)])
    assert first.is_administrator
    assert store.run(find_own_match, earlier.id, first.number)
    with pytest.raises(links.DeadLinkError):
        store.run(links.find, printed[3])
    second, _ = invited(store, "Second")
    assert not second.is_administrator
    assert not store.run(find_own_match, earlier.id, second.number)


def test_an_invitation_admits_one_person_and_survives_a_taken_name(store):
    invited(store, "Zoë Straße")
    link = club.invite(store, LOCAL, "")
    with pytest.raises(GammonryError, match="name is taken"):
        join(store, " ZOE\u0308  strasse", link)
    assert len(winners([(join, store, f"Name {n}", link) for n in range(3)])) == 1
    with pytest.raises(links.DeadLinkError):
        join(
            store,
            "Late",
            store.run(links.create, links.LinkPurpose.INVITATION, timedelta(seconds=-1)),
        )
    with pytest.raises(club.NotAllowedError, match="by invitation"):
        join(store, "Uninvited", None)
    store.run(links.set_open, True)
    assert join(store, "Uninvited", None)


def test_a_link_does_only_its_own_job_and_no_secret_is_stored(store):
    member, token = invited(store, "Anna")
    invitation, reset = (
        club.invite(store, LOCAL, ""),
        club.password_link(store, LOCAL, member.number),
    )
    with pytest.raises(links.DeadLinkError):
        join(store, "Other", reset)
    with pytest.raises(links.DeadLinkError):
        club.set_password_by_link(store, invitation, PASSWORD)
    with pytest.raises(club.NotSignedInError):
        club.sign_in(store, PASSWORD, "Anna", HERE)  # the fields mixed up
    with store.transaction() as connection:
        stored = str([connection.execute(t.select()).all() for t in all_tables().tables.values()])
    assert "$argon2id$" in stored
    assert not [secret for secret in (token, invitation, reset, PASSWORD) if secret in stored]


def test_a_new_password_ends_sign_ins_and_links(store):
    member, token = invited(store, "Anna")
    used, spare = (club.password_link(store, LOCAL, member.number) for _ in range(2))
    _, new_token = club.set_password_by_link(store, used, "re\u0301sume\u0301 play")
    assert store.run(accounts.signed_in, token) is None
    assert store.run(accounts.signed_in, new_token).name == "Anna"
    assert store.run(accounts.sign_in, member) is None  # checked against the old one meanwhile
    for link in used, spare:
        with pytest.raises(links.DeadLinkError):
            club.set_password_by_link(store, link, PASSWORD)
    assert club.sign_in(store, "anna", "résumé play", HERE)


@pytest.mark.parametrize("loss", [{"suspended": True}, {"administrator": False}])
def test_an_administrators_links_go_with_their_rights(store, loss):
    (second, _), (member, _) = invited(store, "Second"), invited(store, "Member")
    theirs = (
        club.invite(store, second.number, ""),
        club.password_link(store, second.number, member.number),
    )
    ours = club.invite(store, LOCAL, "")
    club.set_rights(store, LOCAL, second.number, **loss)
    assert store.run(links.find, ours)
    for link in theirs:
        with pytest.raises(links.DeadLinkError):
            store.run(links.find, link)


def test_a_guest_becomes_a_member_with_the_same_number(store):
    guest, token = club.admit_guest(store, "Ben", HERE)
    assert club.admit_guest(store, "Ben", HERE)[0].number != guest.number
    with pytest.raises(club.NotSignedInError):
        club.sign_in(store, "Ben", "", HERE)
    member, _ = invited(store, "Benjamin", guest.number)
    assert (member.number, member.is_guest, guest.is_guest) == (guest.number, False, True)
    assert store.run(accounts.signed_in, token) is None
    assert [each.name for each in store.run(accounts.search, "ben", 9, 0)[0]] == ["Benjamin", "Ben"]
    assert store.run(accounts.search, "%", 9, 0) == ([], 0)


def test_guessing_is_cut_off_without_locking_the_owner_out(store):
    invited(store, "Anna")
    club.sign_in(store, "Anna", PASSWORD, HERE)  # which is not counted
    for _ in range(limits.WRONG_PASSWORDS.most):
        with pytest.raises(club.NotSignedInError):
            club.sign_in(store, "Anna", "a guess", HERE)
    with pytest.raises(OverLimitError, match="too many wrong passwords: try again in"):
        club.sign_in(store, "ANNA", PASSWORD, HERE)
    assert club.sign_in(store, "Anna", PASSWORD, "192.0.2.2")


def test_an_old_sign_in_expires(store, monkeypatch):
    _, fresh = club.admit_guest(store, "Fresh", HERE)
    monkeypatch.setattr(accounts, "SIGN_IN_LIFE", timedelta(seconds=-1))
    _, old = club.admit_guest(store, "Old", HERE)
    assert store.run(accounts.signed_in, old) is None
    store.run(accounts.forget_expired)
    assert store.run(accounts.signed_in, fresh)


@pytest.mark.parametrize(
    "name",
    ["", " ", "...", "x" * 25, "a\0", "a\ud800", "a\u202eb", "a\x1b[2J", "\u3164", "COMPUTER"],
)
def test_a_name_that_would_mislead_is_refused(name):
    with pytest.raises(GammonryError, match="name"):
        credentials.checked_name(name)


@pytest.mark.parametrize("name", ["O'Neil-Smith", "望月", "می\u200cمر", "<b>Al</b>", "Mo 🎲"])
def test_names_of_all_kinds_are_kept(name):
    assert credentials.checked_name(name) == name
