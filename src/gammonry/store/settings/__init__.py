"""Each person's settings."""
