from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_temporal.batch.date_cells import read_date, readings

DAYS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d-%b-%Y", "%d-%b-%y", "%d%b%Y", "%d %B %Y"),
    *("%B %d, %Y", "%b. %d %Y", "%A, %B %d, %Y", "%a %d %b %Y", "%d/%m/%Y", "%d.%m.%y"),
]
CLOCKS = [" %H:%M", "T%H:%M:00", " %I:%M %p", ", %I:%M:00%p", ":%H:%M:00", " %H:%M:00.000 +01:00"]


@given(
    st.datetimes(datetime(1970, 1, 1), datetime(2060, 1, 1)),
    st.sampled_from(DAYS),
    st.sampled_from(["", *CLOCKS]),
)
def test_a_date_is_read_back(moment, day, clock):
    clock = clock if day != "%Y%m%d" else ""
    moment = moment.replace(second=0, microsecond=0)
    expected = moment if clock and (moment.hour or moment.minute) else moment.date()
    assert read_date(moment.strftime(day + clock), "day") == expected


@pytest.mark.parametrize(
    "cell",
    [
        45366,
        "45366.0",
        20240315,
        1710460800000,
        "15th of March 2024",
        "2024-03-15T00:00:00Z",
        "3/15/24",
    ],
)
def test_other_spellings(cell):
    assert read_date(cell, None) == date(2024, 3, 15)


@pytest.mark.parametrize(
    "cell", ["2024", "2024-03", "March 2024", "2024-02-30", "0001-01-01", "15 Mars 2024", 7, True]
)
def test_what_is_not_a_day_is_refused(cell):
    with pytest.raises(ValueError, match="not a day of the calendar"):
        read_date(cell, "month")


@given(st.text(alphabet="0123456789-/.: Tapmr+"))
def test_any_cell_gives_dates_or_none(cell):
    assert all(day.year >= 1800 for day in readings(cell).values())
