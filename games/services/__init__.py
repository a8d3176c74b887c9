"""Every write: one function for each thing that can happen. Each takes its own lock."""
