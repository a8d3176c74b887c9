"""The shipped catalogues, and the upkeep of them. docs/languages.md says how."""
