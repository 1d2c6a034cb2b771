"""Stories whose order is told by times alone, with the events in any order."""

from collections.abc import Callable
from datetime import timedelta

from .data import pools
from .teller import Cast, Teller

_NUMBERS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# No two lengths can be taken for the same one, and they run from the longest down.
_LENGTHS = [
    *((count, "month") for count in (9, 6, 4, 3, 2)),
    *((count, "week") for count in (6, 3, 2)),
    *((count, "day") for count in (10, 6, 5, 4, 3, 2)),
    *((count, "hour") for count in (12, 6, 3)),
]
_SHORTHAND = {"month": "/12", "week": "/52", "day": "/7", "hour": "h"}

# A preposition and the time that follows it, in time order.
Times = list[tuple[str, str]]


def _pick(teller: Teller, start: int, stop: int, count: int) -> list[int]:
    return sorted(teller.rng.sample(range(start, stop), count))


def _style(teller: Teller, name: str) -> str:
    return teller.rng.choice(pools("words")[name])


def _lengths(teller: Teller, count: int) -> Times:
    style = teller.rng.choice(["digits", "short" if teller.terse else "words"])
    times = []
    for index in _pick(teller, 0, len(_LENGTHS), count):
        number, unit = _LENGTHS[index]
        word = _NUMBERS[number] if style == "words" and number <= 10 else number
        times.append(("", f"{number}{_SHORTHAND[unit]}" if style == "short" else f"{word} {unit}s"))
    return times


def _ago(teller: Teller, count: int) -> Times:
    return [("", f"{length} ago") for _, length in _lengths(teller, count)]


def _named(teller: Teller, count: int) -> Times:
    names = pools("words")["recent_times_in_order"]
    return [("", names[index]) for index in _pick(teller, 0, len(names), count)]


def _dates(teller: Teller, count: int) -> Times:
    style = _style(teller, "date_style")
    days = [teller.patient.today + timedelta(back) for back in _pick(teller, -90, 0, count)]
    return [("on ", day.strftime(style.replace("%e", str(day.day)))) for day in days]


def _clock(teller: Teller, count: int) -> Times:
    hours, minutes = _pick(teller, 5, 23, count), ("00", "10", "15", "30", "45")
    if teller.rng.random() < 0.5:
        return [("at ", f"{hour:02}:{teller.rng.choice(minutes)}") for hour in hours]
    return [("at ", f"{(hour - 1) % 12 + 1} {'am' if hour < 12 else 'pm'}") for hour in hours]


def _days(teller: Teller, count: int) -> Times:
    style = _style(teller, "day_style")
    return [("on ", f"{style}{day}".replace("_", " ")) for day in _pick(teller, 1, 12, count)]


def _years(teller: Teller, count: int) -> Times:
    patient, style = teller.patient, teller.rng.randrange(5)
    years = [-back for back in _pick(teller, min(-8, 16 - patient.age), -1, count)]
    if style == 0:
        return [("", f"{back} years ago") for back in years]
    if style == 1:
        preposition, age = teller.rng.choice([("at ", "age"), ("", "aged"), ("at the ", "age of")])
        return [(preposition, f"{age} {patient.age - back}") for back in years]
    month = "~month " if style == 2 else ""
    return [("in ", f"{month}{patient.today.year - back}") for back in years]


def _tell(teller: Teller, group: str, times: Times, start: int, kinds: tuple[str, ...]) -> str:
    told = list(enumerate(times))
    teller.rng.shuffle(told)
    options = (teller.options(f"terse {group}") if teller.terse else []) or teller.options(group)
    parts = []
    for step, (preposition, time) in told:
        mark = f"{{{time}|A|t}}"
        phrasing = teller.rng.choice(options).replace("@when", preposition + mark)
        if "age of" in time:
            phrasing = phrasing.replace("@time", preposition + mark)
        cast = Cast({"A": str(start + 10 * step)}, kinds=kinds)
        parts.append(teller.fill(phrasing.replace("@time", mark), cast))
    if len(parts) == 2 and not teller.terse and teller.rng.random() < 0.5:
        first, _, rest = parts[1].partition(" ")
        if first in ("He", "She", "The", "On", "In", "At", "A", "An"):
            joint = teller.rng.choice([", and ", "; ", " and "])
            return f"{parts[0][:-1]}{joint}{first.lower()} {rest}"
    return teller.rng.choice([" ", "\n"] if teller.terse else [" "]).join(parts)


def dated_story(teller: Teller, count: int) -> str:
    if teller.rng.random() < 0.25:
        return _tell(teller, "lasting", _lengths(teller, count), 410, ("symptom",))
    clocks: list[Callable[[Teller, int], Times]] = [_ago, _ago, _named, _dates, _clock, _days]
    return _tell(teller, "dated", teller.rng.choice(clocks)(teller, count), 410, Cast().kinds)


def dated_history(teller: Teller, count: int) -> str:
    kinds = ("history", "operation", "illness")
    return _tell(teller, "dated", _years(teller, count), 100, kinds)
