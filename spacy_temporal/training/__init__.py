"""What `spacy train` and the project need beyond the components."""
