"""The one rule on engine help: an account gets none while it has a rated match in progress."""

from gammonry.club.accounts import NotAllowedError
from gammonry.store import Store
from gammonry.store.club import commitments


class RatedMatchError(NotAllowedError):
    def __init__(self, opponent: str) -> None:
        super().__init__(
            f"there is no engine help while your rated match against {opponent} is in progress. "
            "Finish it, or claim it at its board if your opponent stays away."
        )


def require_no_rated_match(store: Store, account: int) -> None:
    with store.transaction() as connection:
        playing = commitments.open_matches(connection, account)
    for match in playing:
        if match.is_rated and match.is_in_progress:
            raise RatedMatchError(match.opponent)
