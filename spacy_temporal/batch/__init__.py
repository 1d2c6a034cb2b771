"""Many notes: from files and tables, through worker processes, to output that survives a kill.

Only `runner` and `results` import spaCy, so the process that reads and writes stays small.
"""
