"""Self-play and the trainer. Only the command line imports this, and it needs PyTorch."""
