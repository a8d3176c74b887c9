"""Classes: pupils who sign in by card, their homework and their tournaments; and worksheets."""
