"""Position IDs, both ways."""
