"""Private posts and notes, links to watch, a record of password resets, and changed names."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_MOMENT = sa.DateTime(timezone=True)
_PASSWORD_LINK_LIFE = timedelta(days=2)


def upgrade() -> None:
    _keep_the_notebook_private()
    op.create_table(
        "watch_links",
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("match_id", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_watch_links"),
    )
    _record_password_links()
    # A guest who signed up under another name kept the old one at their matches.
    op.execute(
        "UPDATE seats SET name = (SELECT name FROM accounts WHERE number = seats.account)"
        " WHERE account IN (SELECT number FROM accounts)"
    )


def _keep_the_notebook_private() -> None:
    """The notebook is what account 0 wrote before there was a club to read it."""
    for table in "posts", "post_comments":
        private = sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column(table, private)
        op.execute(
            f"UPDATE {table} SET private = TRUE WHERE author = 0 AND NOT EXISTS"
            f" (SELECT 1 FROM accounts WHERE number = 0 AND created_at <= {table}.posted_at)"
        )
    # Hiding these would take members' own answers and comments from them.
    op.execute(
        "UPDATE posts SET private = FALSE"
        " WHERE number IN (SELECT post FROM post_answers WHERE person <> 0)"
    )


def _record_password_links() -> None:
    resets = op.create_table(
        "password_resets",
        sa.Column("token_hash", sa.String, nullable=False),
        sa.Column("account", sa.Integer, nullable=False),
        sa.Column("made_by", sa.Integer),
        sa.Column("made_at", _MOMENT, nullable=False),
        sa.Column("used_at", _MOMENT),
        sa.Column("replaced_hash", sa.String),
        sa.PrimaryKeyConstraint("token_hash", name="pk_password_resets"),
        sa.ForeignKeyConstraint(
            ["account"], ["accounts.number"], name="fk_password_resets_account"
        ),
    )
    op.create_index("ix_password_resets_account", "password_resets", ["account"])
    unused = sa.text(
        "SELECT token_hash, account, made_by, expires_at FROM account_links"
        " WHERE purpose = 'new password'"
    ).columns(expires_at=_MOMENT)
    for token_hash, account, made_by, expires_at in op.get_bind().execute(unused).all():
        row = {"token_hash": token_hash, "account": account, "made_by": made_by}
        op.execute(resets.insert().values(**row, made_at=expires_at - _PASSWORD_LINK_LIFE))
