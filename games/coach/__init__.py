"""Reviews, lessons and puzzles. No Django here, and only `solver` loads the engine's kernel."""
