"""People who play together, and their names among each other."""
