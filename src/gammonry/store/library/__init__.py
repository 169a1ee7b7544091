"""Writes imported matches, and lists and reads all of a person's matches."""
