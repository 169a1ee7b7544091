"""Imported matches, reviews and their decisions."""
