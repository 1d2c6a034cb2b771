"""The rules, one module for each kind of phrase."""

from . import (
    ages,
    bare_years,
    clock,
    counted_days,
    dosing,
    durations,
    frequencies,
    masked,
    months,
    named_dates,
    narrative,
    numeric_dates,
    parts,
    relative,
    seasons,
    short_dates,
    weekdays,
)

# Of two rules that match the same words, the earlier one wins.
RULES = (
    *masked.RULES,
    *numeric_dates.RULES,
    *named_dates.RULES,
    *months.RULES,
    *seasons.RULES,
    *parts.RULES,
    *clock.RULES,
    *frequencies.RULES,
    *dosing.RULES,
    *relative.RULES,
    *weekdays.RULES,
    *ages.RULES,
    *narrative.RULES,
    *counted_days.RULES,
    *durations.RULES,
    *short_dates.RULES,
    *bare_years.RULES,
)
