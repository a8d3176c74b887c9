"""The plumbing that every layer shares: threads, events, limits and refusals."""
