"""The rules on engine help: an account gets none while it has a rated match in progress.

Its player could become a guest in another window, so a guest gets none with a position of their
own choosing.
"""

from gammonry.club.accounts import NotAllowedError
from gammonry.rules import Situation
from gammonry.store import Store
from gammonry.store.club import unfinished
from gammonry.store.review import decisions
from gammonry.text import Message


class RatedMatchError(NotAllowedError):
    def __init__(self, opponent: str) -> None:
        super().__init__(
            Message(
                "there is no engine help while your rated match against %(opponent)s is in "
                "progress. Finish it, or claim it at its board if your opponent stays away.",
                opponent=opponent,
            )
        )
        self.opponent = opponent


def require_no_rated_match(store: Store, account: int) -> None:
    for match in store.run(unfinished.open_matches, account):
        if match.is_rated and match.is_in_progress:
            raise RatedMatchError(match.opponent)


def require_own_decision(store: Store, guest: int, situation: Situation) -> None:
    """Refuse a position that is not from one of the guest's own reviewed matches.

    A guest plays only people, and such a match is reviewed only once it is over.
    """
    if not store.run(decisions.is_reviewed, guest, situation):
        raise NotAllowedError(
            Message(
                "guests get the engine's help only with the decisions of their own finished matches"
            )
        )
