"""The terminal face: it draws, and decides nothing."""
