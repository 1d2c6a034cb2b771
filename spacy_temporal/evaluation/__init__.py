"""The metrics, on plain data."""
