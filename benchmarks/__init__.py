"""What measures speed and strength. Run `python -m benchmarks --help`."""
