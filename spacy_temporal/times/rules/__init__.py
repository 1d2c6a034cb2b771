"""The rules, one module for each kind of phrase."""

from . import clock, durations, frequencies, named_dates, narrative, numeric_dates, relative

# Of two rules that match the same words, the earlier one wins.
RULES = (
    *numeric_dates.RULES,
    *named_dates.RULES,
    *clock.RULES,
    *frequencies.RULES,
    *relative.RULES,
    *narrative.RULES,
    *durations.RULES,
)
