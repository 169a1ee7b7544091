"""Self-play, the trainer and the gate. Only the trainer needs PyTorch."""
