"""A Django app for each thing built on top of matches and accounts. The core imports none."""
