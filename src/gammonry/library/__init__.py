"""Brings matches into a person's library, and takes their decisions out. Private."""
