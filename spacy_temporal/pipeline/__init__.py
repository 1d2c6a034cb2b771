"""The spaCy components, one to a file, and the two base classes that they share."""
