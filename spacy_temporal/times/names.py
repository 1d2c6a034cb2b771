"""The names of months, weekdays and parts of the day."""

from .patterns import any_of, word_list

_MONTH_NAMES = word_list(
    "january february march april may june july august september october november december"
)
FULL_MONTHS = frozenset(_MONTH_NAMES)
MONTHS = {
    spelling: number for number, name in enumerate(_MONTH_NAMES, 1) for spelling in (name, name[:3])
} | {"sept": 9, "janurary": 1, "febuary": 2, "feburary": 2}
MONTH = rf"{any_of(MONTHS)}(?![a-z])"

FULL_WEEKDAYS = word_list("monday tuesday wednesday thursday friday saturday sunday")
WEEKDAYS = {
    spelling: number for number, name in enumerate(FULL_WEEKDAYS) for spelling in (name, name[:3])
} | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
WEEKDAY = any_of(WEEKDAYS)
# The weekday adds nothing to the date that follows it.
LEADING_WEEKDAY = rf"(?:{WEEKDAY}\.?,? (?:the )?)?"

DAY_PART = "(?:morning|afternoon|evening|night)"
FULL_YEAR = r"(?:19|20)\d\d"
# De-identification shifts dates into the next centuries. Only a whole date can be told by that.
SHIFTED_YEAR = r"(?:19|2[0-2])\d\d"
