"""The rules, one module for each kind of phrase."""

from ..scanner import Rule
from . import (
    ages,
    bare_years,
    clock,
    counted_days,
    durations,
    frequencies,
    masked,
    named_dates,
    narrative,
    numeric_dates,
    relative,
    seasons,
    weekdays,
)

# Of two rules that match the same words, the earlier one wins.
_MODULES = (masked, named_dates, seasons, clock, frequencies, relative, weekdays, ages, narrative)
_LAST = (counted_days, durations, numeric_dates, bare_years)
RULES = [r for module in (*_MODULES, *_LAST) for r in vars(module).values() if isinstance(r, Rule)]
