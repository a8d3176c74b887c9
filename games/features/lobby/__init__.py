"""Public rooms, challenges, blocks and the inbox."""
