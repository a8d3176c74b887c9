"""Import, export and downloads."""
