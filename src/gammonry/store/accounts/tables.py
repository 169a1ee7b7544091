"""Accounts, their sign-ins and one-time links, and what is left of each rate limit."""

import sqlalchemy as sa

from gammonry.store.db.metadata import metadata
from gammonry.store.db.times import UtcDateTime

accounts = sa.Table(
    "accounts",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),  # the first administrator's is LOCAL
    sa.Column("name", sa.String, nullable=False),
    # A guest has neither of the next two.
    sa.Column("folded_name", sa.String, unique=True),  # the same for names that read alike
    sa.Column("password_hash", sa.String),
    sa.Column("administrator", sa.Boolean, nullable=False),
    sa.Column("suspended", sa.Boolean, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False),
)

sign_ins = sa.Table(
    "sign_ins",
    metadata,
    sa.Column("token_hash", sa.String, primary_key=True),
    sa.Column("account", sa.ForeignKey(accounts.c.number), nullable=False, index=True),
    sa.Column("expires_at", UtcDateTime, nullable=False),
)

account_links = sa.Table(
    "account_links",
    metadata,
    sa.Column("token_hash", sa.String, primary_key=True),
    sa.Column("purpose", sa.String, nullable=False),
    sa.Column("account", sa.ForeignKey(accounts.c.number)),  # whose password it sets
    sa.Column("made_by", sa.Integer),  # an administrator, unless the server printed it
    sa.Column("note", sa.String, nullable=False),  # whom an invitation is for
    sa.Column("expires_at", UtcDateTime, nullable=False),
)

# Every link that was made to set a member's password. Nobody can delete these rows.
password_resets = sa.Table(
    "password_resets",
    metadata,
    sa.Column("token_hash", sa.String, primary_key=True),
    sa.Column("account", sa.ForeignKey(accounts.c.number), nullable=False, index=True),
    sa.Column("made_by", sa.Integer),  # an administrator, unless the server printed it
    sa.Column("made_at", UtcDateTime, nullable=False),
    sa.Column("used_at", UtcDateTime),
    sa.Column("replaced_hash", sa.String),  # to recognise a member who was locked out
)

club_settings = sa.Table(
    "club_settings",
    metadata,
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("value", sa.String, nullable=False),
)

allowances = sa.Table(
    "allowances",
    metadata,
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("who", sa.String, primary_key=True),
    sa.Column("whole_at", sa.Double, nullable=False),  # Unix time at which it is all back
)
