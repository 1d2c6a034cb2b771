"""What the wording of a note says: its sections, statuses and connectives. No spaCy."""
