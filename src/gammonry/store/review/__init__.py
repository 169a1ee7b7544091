"""Reviews as rows: how far they have come, what they still need, and what they found."""
