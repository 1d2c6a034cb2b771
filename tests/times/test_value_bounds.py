from datetime import datetime

import pytest

from spacy_temporal.times import value_bounds


@pytest.mark.parametrize(
    ("value", "start", "end"),
    [
        ("2024", datetime(2024, 1, 1), datetime(2025, 1, 1)),
        ("2024-02", datetime(2024, 2, 1), datetime(2024, 3, 1)),
        ("2024-12-31", datetime(2024, 12, 31), datetime(2025, 1, 1)),
        ("2024-03-15T14:30", datetime(2024, 3, 15, 14, 30), datetime(2024, 3, 15, 14, 31)),
    ],
)
def test_calendar_values(value, start, end):
    assert value_bounds(value) == (start, end)


@pytest.mark.parametrize("value", ["P3D", "T14:30", "2021-02-31", "0000", "9999", "", "soon"])
def test_other_values_have_no_bounds(value):
    assert value_bounds(value) is None
