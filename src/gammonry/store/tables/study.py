"""Cards and collections."""
