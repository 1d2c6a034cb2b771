"""Invented notes with exact labels: a timeline is drawn, then told in varied order and styles."""

from .notes import generate

__all__ = ["generate"]
