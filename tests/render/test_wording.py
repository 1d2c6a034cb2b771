from datetime import date

import pytest

from spacy_temporal.render.wording import describe_bounds


@pytest.mark.parametrize(
    ("earliest", "latest", "words"),
    [
        (None, None, ""),
        ("2024-03-02", "2024-03-02", "2 Mar 2024"),
        ("2024-01-01", "2024-01-01", "1 Jan 2024"),
        ("2024-02-01", "2024-02-29", "Feb 2024"),
        ("2016-01-01", "2016-12-31", "2016"),
        ("2016-01-01", "2018-12-31", "between 2016 and 2018"),
        ("2024-01-01", "2024-03-31", "between Jan and Mar 2024"),
        ("2024-02-01", "2024-02-28", "between 1 and 28 Feb 2024"),
        ("2024-02-09", "2024-03-09", "between 9 Feb and 9 Mar 2024"),
        ("2023-03-09", "2024-03-09", "between 9 Mar 2023 and 9 Mar 2024"),
        ("2016-01-01", "2024-03-02", "between 2016 and 2 Mar 2024"),
        (None, "2024-03-15", "by 15 Mar 2024"),
        (None, "2016-12-31", "2016 or earlier"),
        (None, "9999-12-31", "9999 or earlier"),
        ("2024-03-01", None, "Mar 2024 or later"),
    ],
)
def test_bounds_in_words(earliest, latest, words):
    assert (
        describe_bounds(*(day and date.fromisoformat(day) for day in (earliest, latest))) == words
    )
