"""Accounts, sign-ins, one-time links and rate limits."""
