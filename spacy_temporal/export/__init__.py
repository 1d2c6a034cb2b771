"""Histories as files for other programs."""
