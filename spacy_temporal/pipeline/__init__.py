"""The spaCy components, and the Doc and Span extensions."""
