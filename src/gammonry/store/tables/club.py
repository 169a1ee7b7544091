"""Challenges, ratings and tournaments."""
