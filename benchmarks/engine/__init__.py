"""Strength and speed of any engine that speaks the protocol: `python -m benchmarks.engine -h`."""
