"""Checks of a site's set-up. Each returns the cause and the cure in a sentence, or None."""
