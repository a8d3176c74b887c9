"""Reviews, the analysis board, lessons and puzzles."""
