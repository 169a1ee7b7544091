"""Counts the result of a match, and moves its players' ratings by the FIBS formula."""

import math

import sqlalchemy as sa

from gammonry.store.club import results
from gammonry.store.club.results import ClubRating
from gammonry.store.online.online_matches import OnlineResult

SETTLED_EXPERIENCE = 400
"""A rating moves faster until its player has this much experience."""


def change(player: ClubRating, opponent: ClubRating, length: int, *, won: bool) -> float:
    """Return what a match to `length` points adds to the player's rating."""
    root = math.sqrt(length)
    chance = 1 / (10 ** ((opponent.points - player.points) * root / 2000) + 1)
    experience = player.experience + length  # FIBS counts the match that has just ended.
    boost = max(1, 1 + (SETTLED_EXPERIENCE - experience) / 100)
    return 4 * boost * root * (won - chance)


def count(connection: sa.Connection, outcome: OnlineResult) -> None:
    """Record a result. A match by link is not the club's, and a walkover is not rated."""
    number, length = outcome.match_number, outcome.length
    is_rated = results.is_rated_if_uncounted(connection, number)
    if is_rated is None:
        return
    score = results.scores(connection, [outcome.match_id]).get(outcome.match_id)
    players = results.competitors(connection, [outcome.winner, outcome.loser])
    for account, other in (outcome.winner, outcome.loser), (outcome.loser, outcome.winner):
        won, old = account == outcome.winner, players[account].rating
        points = length if won else score[account] if score else 0
        results.record(connection, number, account, points, won=won)
        if is_rated and score:
            gain = change(old, players[other].rating, length, won=won)
            tally = old.wins + won, old.losses + (not won)
            new = ClubRating(old.points + gain, old.experience + length, *tally)
            results.rate(connection, number, account, new, gain)
