"""Reaching a player who is not looking: the count of waiting matches, Web Push, being offline."""
