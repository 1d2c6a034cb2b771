"""A note's layout: lines, sections, sentences and tense, from the characters alone."""
