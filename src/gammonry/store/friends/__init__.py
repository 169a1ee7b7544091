"""Links for friends, and news of them."""
