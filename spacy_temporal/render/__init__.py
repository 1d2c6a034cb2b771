"""Finished Docs as tables and JSON."""
