"""Finished Docs as tables, pages, CSV and JSON."""
