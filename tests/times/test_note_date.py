from datetime import date, datetime

import pytest

from spacy_temporal.episodes import find_note_date

DAY = date(2024, 3, 15)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date of service: 03/15/2024", DAY),
        ("DOB: 01/02/1960  Visit date: March 15, 2024", DAY),
        ("Name: A. Patient\r\nDATE:\r\n15 Mar 2024\r\n", DAY),
        ("**Note date:** 2024-03-15", DAY),
        ("Service Date/Time: 3/15/2024 2:30 PM", datetime(2024, 3, 15, 14, 30)),
        ("Date: 3/18/2024\nDate of visit: 3/15/2024", DAY),
        ("Last visit date: 1/20/2024\nVisit date: 3/15/2024", DAY),
        ('[meta rev_date="03/18/2024" start_date="03/15/2024" rev="0002"]', DAY),
        ("Clinic letter\n\n15th March 2024\n\nDear Dr Lee,", DAY),
        ("Admission Date: [**2024-3-10**]  Discharge Date: [**2024-3-15**]", DAY),
        ("Admit date: 3/10/2024\nExpected discharge date: 3/15/2024", None),
        ("Admit date: 3/10/2024\nDischarge date: 3/14/2024\nNote date: 3/15/2024", DAY),
        ("OPERATIVE NOTE\nDate of surgery: 03/15/2024", DAY),
        ("Clinic note\nDate of surgery: 03/15/2024", None),
        ("HISTORY AND PHYSICAL\nDate of admission: 03/15/2024", DAY),
        ("Date of birth: 01/02/1960", None),
        ("Birth Date: 01/02/1960", None),
        ("Admission date: 03/10/2024", None),
        ("Colonoscopy date: 03/10/2024", None),
        ("She was seen on 03/15/2024.", None),
        ("Date: March 2024", None),
        ("Date: 02/30/2024", None),
        ("Visit date: 3/15/2024\nVisit date: 3/22/2024", None),
        ("", None),
    ],
)
def test_note_date(text, expected):
    assert find_note_date(text) == expected


def test_order_of_day_and_month():
    assert find_note_date("Date: 03/04/2021", date_order="day") == date(2021, 4, 3)
    assert find_note_date("Date: 03/04/2021\nDOB: 25/01/1960") == date(2021, 4, 3)
    with pytest.raises(ValueError, match="date_order"):
        find_note_date("", date_order="year")
