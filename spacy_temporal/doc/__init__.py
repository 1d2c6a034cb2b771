"""What is stored on a Doc, and the extensions that read it."""
