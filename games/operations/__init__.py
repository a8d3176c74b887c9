"""The operator’s tools: migrating, auditing, backing up and restoring."""
