"""Saved searches, and whose names are whose."""
