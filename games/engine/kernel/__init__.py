"""The compiled hot path. Nothing here allocates, reads a clock or knows about the grid."""
