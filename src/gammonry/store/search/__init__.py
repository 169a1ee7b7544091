"""Finds a person's stored decisions."""
