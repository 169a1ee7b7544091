"""Suspending an account that still has matches or tournaments to play."""

from dataclasses import dataclass
from typing import Literal

from gammonry.club import accounts, tournaments
from gammonry.rules import GammonryError
from gammonry.rules.actions import ForfeitCause
from gammonry.store import Store
from gammonry.store.club import unfinished
from gammonry.store.club.tournaments import Tournament
from gammonry.store.club.unfinished import OpenMatch
from gammonry.store.online.forfeits import award_match

Choice = Literal["keep", "forfeit"]


@dataclass(frozen=True, slots=True)
class Unfinished:
    matches: list[OpenMatch]
    tournaments: list[Tournament]


class ChoiceNeededError(GammonryError):
    def __init__(self, stake: Unfinished) -> None:
        named = [
            *(
                f"a {'rated ' * each.is_rated}match against {each.opponent}"
                for each in stake.matches
            ),
            *(f"a place in the tournament {each.name}" for each in stake.tournaments),
        ]
        super().__init__(
            f"this account has {', '.join(named)}: set `unfinished` to keep or to forfeit"
        )


def unfinished_of(store: Store, number: int) -> Unfinished:
    with store.transaction() as connection:
        return Unfinished(
            unfinished.open_matches(connection, number),
            unfinished.open_tournaments(connection, number),
        )


def suspend(store: Store, by: int, number: int, choice: Choice | None) -> None:
    """With something at stake and no choice, nothing changes."""
    accounts.managed_account(store, by, number)
    stake = unfinished_of(store, number)
    if choice is None and (stake.matches or stake.tournaments):
        raise ChoiceNeededError(stake)
    accounts.set_rights(store, by, number, suspended=True)
    if choice != "forfeit":
        return
    stake = unfinished_of(store, number)  # read again, now that they can begin nothing more
    administrator = tournaments.Requester(by, is_administrator=True)
    for tournament in stake.tournaments:
        tournaments.withdraw(store, tournament.number, number, administrator)
    for match in unfinished_of(store, number).matches:
        store.run(award_match, match.id, number, ForfeitCause.REMOVAL)
