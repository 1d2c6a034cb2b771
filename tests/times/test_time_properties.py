from datetime import date, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_temporal.episodes import find_note_date, find_times
from spacy_temporal.times import Timex, value_bounds

repeatable = settings(derandomize=True, deadline=None)

MONTHS = "January February March April May June July August September October November December"
SPELLINGS = [
    "{y}-{m:02}-{d:02}",
    "{y}/{m}/{d}",
    "{m}/{d}/{y}",
    "{m:02}-{d:02}-{y}",
    "{m:02}.{d:02}.{y}",
    "{d} {name} {y}",
    "{d}th of {name}, {y}",
    "{name} {d}, {y}",
    "{name:.3}. {d} {y}",
    "{d:02}-{name:.3}-{y}",
    "{d:02}{name:.3}{y}",
]
VOCABULARY = """
    0 1 2 12 31 00 0830 2021 9999 1.5 1/2 99999999999999999999 \u0663 \u00b2 \u00bd \u0130 / - : .
    a an half and to or x q every times per twice second hours days weeks months years ago in on
    at since later last next this the day night today May Monday pm noon hourly 3/4/2021 14:30
    several between Date: POD HD# admitted surgery discharged born age before after week that
    following 3/7 2/52 [**2101-3-4**] [**3-4**] midnight quarter past summer Christmas HPI: Plan:
"""
PIECES = VOCABULARY.split()
GAPS = ["", " ", " ", " ", "\n", "\r\n\r\n", "\u00a0"]
timelike_text = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS))).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)
anchors = st.sampled_from([None, date(2024, 2, 29), date.min, date.max, datetime.min, datetime.max])


@repeatable
@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.sampled_from(SPELLINGS))
def test_any_date_round_trips(day, spelling):
    phrase = spelling.format(y=day.year, m=day.month, d=day.day, name=MONTHS.split()[day.month - 1])
    found = find_times(f"Seen {phrase}.")
    assert found == [(5, 5 + len(phrase), Timex("DATE", day.isoformat()))]


@repeatable
@given(st.times())
def test_any_twelve_hour_time_round_trips(time):
    [match] = find_times(f"{time.hour % 12 or 12}:{time:%M} {'am' if time.hour < 12 else 'pm'}")
    assert match.timex == Timex("TIME", f"T{time:%H:%M}")


@settings(repeatable, max_examples=300)
@given(timelike_text | st.text(), anchors)
def test_matches_are_sorted_disjoint_and_well_formed(text, anchor):
    find_note_date(text)
    covered = 0
    for start, end, timex in find_times(text, anchor=anchor):
        assert covered <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert timex.value is None or timex.offset is None
        assert timex.end_value is None or timex.value is not None
        covered = end


@repeatable
@given(st.datetimes(max_value=datetime(9998, 12, 31)), st.sampled_from([4, 7, 10, 16]))
def test_bounds_hold_their_moment(moment, precision):
    start, end = value_bounds(moment.isoformat()[:precision])
    assert start <= moment < end
