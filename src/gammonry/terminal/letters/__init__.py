"""The letter board: a whole game in the terminal, with points named A to X."""
