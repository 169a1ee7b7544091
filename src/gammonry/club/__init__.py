"""Accounts, challenges, ratings and tournaments. Private."""
