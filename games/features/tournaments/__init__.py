"""Club nights, and tournaments in rounds: Swiss, knock-out and round robin."""
