"""Online matches that end without being played out."""

from collections.abc import Collection
from contextlib import suppress

import sqlalchemy as sa

from gammonry.rules import MatchState, judged
from gammonry.rules.actions import Forfeit, ForfeitCause
from gammonry.store.matches.queries import find_match, load_events
from gammonry.store.matches.records import read_cause
from gammonry.store.matches.tables import actions
from gammonry.store.matches.writing import MatchChange, NumberTakenError, append_actions
from gammonry.store.online.tables import duels


def award_match(
    connection: sa.Connection, match_id: str, loser: int, cause: ForfeitCause = ForfeitCause.AWARD
) -> bool:
    """End a match against this account. Return False if it was over."""
    match = find_match(connection, match_id)
    if match is None:
        return False
    forfeit = Forfeit([seat.account for seat in match.seats].index(loser), cause)
    while True:  # A player may act between the reading and the writing.
        events = load_events(connection, match)
        state = events[-1].after if events else MatchState(match.terms)
        if state.winner is not None:
            return False
        with suppress(NumberTakenError), connection.begin_nested():
            append_actions(connection, MatchChange(match, judged(state, [forfeit], len(events))))
            return True


def forfeit_causes(connection: sa.Connection, numbers: Collection[int]) -> dict[int, ForfeitCause]:
    """Return the cause for each of these online matches that was forfeited."""
    is_last = (actions.c.match_number == duels.c.match_number) & (actions.c.seq == duels.c.seq)
    query = sa.select(duels.c.match_number, actions.c.detail).join(actions, is_last)
    query = query.where(duels.c.match_number.in_(numbers), actions.c.kind == "forfeit")
    return {number: read_cause(detail) for number, detail in connection.execute(query)}
