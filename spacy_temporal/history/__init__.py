"""Histories: each event once, with its start and end. Plain data, and the code that makes it."""

from .event import Event, History

__all__ = ["Event", "History"]
