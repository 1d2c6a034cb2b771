"""What medspaCy, negspacy and EDS-NLP have found in a Doc."""
