"""The feed: positions that are posted, answered, and only then discussed."""
