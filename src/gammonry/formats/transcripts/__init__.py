"""A match as a file records it, whatever the format."""
