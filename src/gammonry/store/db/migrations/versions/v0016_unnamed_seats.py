"""A player with no name of their own has an empty one, and not the English word for them."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    # A name in a file or of an account is a real one, whatever it says.
    op.execute("""
        UPDATE seats SET name = ''
        WHERE account IS NULL
            AND match_number IN (SELECT number FROM matches WHERE NOT imported)
            AND name = CASE
                WHEN kind = 'computer' THEN 'Computer'
                WHEN EXISTS (
                    SELECT 1 FROM seats AS other
                    WHERE other.match_number = seats.match_number AND other.kind = 'computer'
                ) THEN 'You'
                WHEN player = 0 THEN 'White'
                ELSE 'Black'
            END
    """)
    for table in "decisions", "blocks":
        op.execute(f"""
            UPDATE {table} SET name = ''
            WHERE name IN ('You', 'Computer', 'White', 'Black')
                AND (match_number, player) IN (
                    SELECT match_number, player FROM seats WHERE name = ''
                )
        """)
