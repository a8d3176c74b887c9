"""A tournament in words and tables."""
