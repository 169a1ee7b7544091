"""What the engine says of a played match. Private: import from `gammonry`."""
