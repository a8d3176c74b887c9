"""Reports from players, what staff do about them, and the privacy page."""
