"""Quizzes, cards, variations, collections, the feed and the report of statistics. Private."""
