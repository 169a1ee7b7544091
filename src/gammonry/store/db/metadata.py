"""What all tables share."""

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

FIRST_NETWORK = "fb46ba1137b5"
"""The network that made every verdict that was stored before verdicts named their network."""

LOCAL = 0
"""The `owner` of all that is stored without accounts."""
