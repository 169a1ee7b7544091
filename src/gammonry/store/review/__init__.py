"""Reviews as rows: which are due, who is working on them, and what they found."""
