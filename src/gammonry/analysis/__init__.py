"""What the engine says of played decisions: losses, PR, luck and explanations. Private."""
