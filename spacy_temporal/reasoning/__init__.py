"""Label schemes, the time graph and timelines. Nothing here uses spaCy or torch."""
