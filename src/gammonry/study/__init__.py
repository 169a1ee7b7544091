"""Quizzes, cards, variations, collections and the feed. Private."""
