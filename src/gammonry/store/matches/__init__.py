"""Matches and their actions."""
