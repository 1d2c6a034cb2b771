"""Thinc and PyTorch architectures, and their losses."""
