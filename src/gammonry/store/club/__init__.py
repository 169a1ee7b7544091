"""Challenges, results and tournaments."""
