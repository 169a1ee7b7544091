"""A forfeit says why it came about, and a tournament knows whom it removed."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    removed = sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("entrants", removed)
    # Only a director's award or removal left a match of a rated tournament unrated.
    op.execute("""
        UPDATE actions SET detail = coalesce(
            (SELECT lapse FROM duels WHERE duels.match_number = actions.match_number),
            (
                SELECT DISTINCT 'award' FROM pairings
                JOIN tournaments ON tournaments.number = pairings.tournament
                JOIN results ON results.match_number = pairings.match_number
                WHERE pairings.match_number = actions.match_number
                    AND tournaments.rated AND NOT results.rated
            ),
            ''
        )
        WHERE kind = 'forfeit'
    """)
    op.drop_column("duels", "lapse")
