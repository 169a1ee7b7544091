"""The statistics of games and dice."""
