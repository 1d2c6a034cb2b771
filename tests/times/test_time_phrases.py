"""One invented phrase per row, in a note written on Friday 15 March 2024."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from spacy_temporal.episodes import find_times
from spacy_temporal.times import Timex

ANCHOR = date(2024, 3, 15)


def check(marked, *expected, anchor=ANCHOR, **settings):
    """The only time in the text is the one in brackets, and it has the expected meaning."""
    text = marked.replace("[", "").replace("]", "")
    found = find_times(text, anchor=anchor, **settings)
    found = [(start, end, replace(timex, anchor=None, bounds=())) for start, end, timex in found]
    assert found == [(marked.index("["), marked.index("]") - 1, Timex(*expected[:4]))]


def values(text, anchor=ANCHOR, **settings):
    return [match.timex.value for match in find_times(text, anchor=anchor, **settings)]


@pytest.mark.parametrize(
    ("marked", "value"),
    [
        ("Seen [2021-03-04].", "2021-03-04"),
        ("Seen [3/4/21].", "2021-03-04"),
        ("On [3/4/21] pain was better.", "2021-03-04"),
        ("Dosed on [March 3] and 4, 2021.", "2021-03-03"),
        ("Seen [25.12.2020].", "2020-12-25"),
        ("DOB: [3/4/29]", "1929-03-04"),
        ("Biopsy [02-May-2014] was benign.", "2014-05-02"),
        ("Biopsy [02MAY14] was benign.", "2014-05-02"),
        ("On [Tuesday, the 2nd of March, 2021] she fell.", "2021-03-02"),
        ("On [Sept. 3rd 2019] she fell.", "2019-09-03"),
        ("On the [twenty-first of June 2019] she fell.", "2019-06-21"),
        ("Stent in [May 2018].", "2018-05"),
        ("Stent in [Oct '18].", "2018-10"),
        ("Stent [06/2018].", "2018-06"),
        ("Stent in [2018].", "2018"),
        ("Tonsillectomy [1994].", "1994"),
        ("Quit in [2000].", "2000"),
        ("Dated [31 February 2021].", None),
        ("Dated [02/30/2021].", None),
        ("She fell in [November].", "2023-11"),
        ("Surgery is scheduled for [January 9].", "2025-01-09"),
        ("She was admitted on [2/27].", "2024-02-27"),
        ("On [March 3] 2000 mg was given.", "2024-03-03"),
        ("She fell [last March].", "2023-03"),
        ("She fell in [June of last year].", "2023-06"),
        ("Scan in [September].", "2023-09"),
        ("Seen [today].", "2024-03-15"),
        ("Vomited [last night].", "2024-03-14"),
        ("Fell the [day before yesterday].", "2024-03-13"),
        ("Home [tomorrow morning].", "2024-03-16"),
        ("Began [three days ago].", "2024-03-12"),
        ("Began [2 wks ago].", "2024-03-01"),
        ("Began [4 months ago].", "2023-11"),
        ("Began [2 years and 3 months ago].", "2021-12"),
        ("Began [a decade ago].", "2014"),
        ("Began [several weeks ago].", None),
        ("Began more than [2 years ago].", None),
        ("Follow up [in 2 weeks].", "2024-03-29"),
        ("Sutures placed, review [in 10 days].", "2024-03-25"),
        ("She will be seen [in 3 months' time].", "2024-06"),
        ("Scan [next year].", "2025"),
        ("She fell on [Monday].", "2024-03-11"),
        ("She will return on [Monday].", "2024-03-18"),
        ("Unwell since [Friday].", "2024-03-08"),
        ("She came back [the following Monday].", None),
    ],
)
def test_dates(marked, value):
    check(marked, "DATE", value)


@pytest.mark.parametrize(
    ("marked", "value"),
    [
        ("Arrived [14:30].", "T14:30"),
        ("Arrived at [2 p.m.] by car.", "T14:00"),
        ("Arrived at [12:05 AM].", "T00:05"),
        ("Arrived at [0830 hours].", "T08:30"),
        ("Arrived at [noon].", "T12:00"),
        ("Arrived at [7 o'clock] in the evening.", "T19:00"),
        ("Arrived at [3:30].", None),
        ("Arrived [2024-03-01T14:30].", "2024-03-01T14:30"),
        ("Arrived [3/1/2024 14:30].", "2024-03-01T14:30"),
        ("Arrived at [2pm on 1 March 2024].", "2024-03-01T14:00"),
        ("Arrived [yesterday at 9:15 pm].", "2024-03-14T21:15"),
        ("Woke [last night at 2 am].", "2024-03-15T02:00"),
        ("Fell [last night at 10:30].", "2024-03-14T22:30"),
    ],
)
def test_clock_times(marked, value):
    is_bare = value is not None and value.startswith("T")
    check(marked, "TIME", f"{ANCHOR}{value}" if is_bare else value)
    if is_bare:
        check(marked, "TIME", value, anchor=None)


@pytest.mark.parametrize(
    ("marked", "value"),
    [
        ("Cough for [3 days].", "P3D"),
        ("A [3-day] history of cough.", "P3D"),
        ("Cough [x5d].", "P5D"),
        ("Observed for [48 h].", "PT48H"),
        ("Observed for [forty-eight hours].", "PT48H"),
        ("Lasted [half an hour].", "PT30M"),
        ("Lasted [an hour and a half].", "PT1.5H"),
        ("Lasted [2½ weeks].", "P2.5W"),
        ("Lasted [1 h 30 min].", "PT90M"),
        ("Lasted [a fortnight].", "P2W"),
        ("Lasted [several weeks].", None),
        ("Worse over the [past month].", "P1M"),
        ("Cough for [6 weeks] before admission.", "P6W"),
        ("It resolved in [3 days].", "P3D"),
        ("Has not eaten in [2 days].", "P2D"),
        ("Better after [5 days] of steroids.", "P5D"),
    ],
)
def test_durations(marked, value):
    check(marked, "DURATION", value)


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("daily", "P1D"),
        ("twice daily", "PT12H"),
        ("b.i.d.", "PT12H"),
        ("TID", "PT8H"),
        ("QDS", "PT6H"),
        ("OD", "P1D"),
        ("q6h", "PT6H"),
        ("6-hourly", "PT6H"),
        ("every 8 hours", "PT8H"),
        ("every other day", "P2D"),
        ("three times a day", "PT8H"),
        ("per day", "P1D"),
        ("a day", "P1D"),
        ("5 days a week", "P1W"),
        ("every Monday", "P1W"),
        ("twice a month", None),
        ("biweekly", None),
    ],
)
def test_frequencies(phrase, value):
    check(f"Takes 20 mg [{phrase}] with food.", "SET", value)


@pytest.mark.parametrize(
    ("marked", "type_", "value", "end"),
    [
        ("For [2-3 days].", "DURATION", "P2D", "P3D"),
        ("For [two to three weeks].", "DURATION", "P2W", "P3W"),
        ("Stayed [3\u20135 March 2021].", "DATE", "2021-03-03", "2021-03-05"),
        ("Smoked [1998-2012].", "DATE", "1998", "2012"),
        ("Began [2-3 days ago].", "DATE", "2024-03-12", "2024-03-13"),
        ("Began [last week].", "DATE", "2024-03-04", "2024-03-10"),
        ("Relapsed in [Q3 2021].", "DATE", "2021-07", "2021-09"),
        ("Ill in the [second week of May 2021].", "DATE", "2021-05-08", "2021-05-14"),
        ("Take [q4-6h].", "SET", "PT4H", "PT6H"),
        ("Naps [11-1 pm].", "TIME", "T11:00", "T13:00"),
        ("Sleeps between [10:00 and 10:30 pm].", "TIME", "T22:00", "T22:30"),
    ],
)
def test_ranges(marked, type_, value, end):
    check(marked, type_, value, end)


@pytest.mark.parametrize(
    ("marked", "type_", "offset"),
    [
        ("[Two days later] she fell.", "DATE", "P2D"),
        ("Fever began [3 weeks before] admission.", "DATE", "-P3W"),
        ("[Six hours after] surgery she bled.", "TIME", "PT6H"),
        ("[After 4 days], she improved.", "DATE", "P4D"),
        ("She left [the next day].", "DATE", "P1D"),
        ("She fell [the night before].", "DATE", "-P1D"),
        ("[A few days later] she left.", "DATE", None),
        ("Fever on [postoperative day 3].", "DATE", "P3D"),
        ("Fever on [POD#2].", "DATE", "P2D"),
        ("Fever on [hospital day 2].", "DATE", "P1D"),
        ("Fever on [day 5] of treatment.", "DATE", "P4D"),
        ("Fever on the [fifth hospital day].", "DATE", "P4D"),
        ("Fever on the [day of admission].", "DATE", "P0D"),
    ],
)
def test_phrases_anchored_on_the_story_keep_their_offset(marked, type_, offset):
    check(marked, type_, None, None, offset)


@pytest.mark.parametrize(
    ("marked", "type_", "offset"),
    [
        ("Began [3 days ago].", "DATE", "-P3D"),
        ("Return [in 2 weeks].", "DATE", "P2W"),
        ("Seen [today].", "DATE", "P0D"),
        ("Fell [yesterday at 2 pm].", "TIME", "-P1D"),
        ("Fell on [Monday].", "DATE", None),
        ("Fell on [March 3].", "DATE", None),
    ],
)
def test_without_an_anchor(marked, type_, offset):
    check(marked, type_, None, None, offset, offset and "note", anchor=None)


def test_hours_ago_need_the_anchors_time_of_day():
    check("Began [2 hours ago].", "TIME", None, None, "-PT2H", "note")
    check("Began [2 hours ago].", "TIME", "2024-03-14T23:00", anchor=datetime(2024, 3, 15, 1))


def test_a_clock_time_takes_the_one_day_that_its_sentence_or_story_names():
    assert values("On 2 May 2020 she ate, then fell at 14:30.")[1] == "2020-05-02T14:30"
    assert values("On 2 May 2020 she ate. She fell at 14:30.")[1] == "2020-05-02T14:30"
    assert values("Seen today, she takes it daily at 8 am.")[2] == "T08:00"
    assert values("She sleeps until 9 a.m. On Monday she fell.")[0] == "T09:00"


def test_a_month_takes_its_year_from_the_story():
    assert values("Treated in November and February 2019.") == ["2018-11", "2019-02"]
    assert values("In May 2010 she fell. In June she had surgery.") == ["2010-05", "2010-06"]


def test_order_of_day_and_month():
    assert values("03/04/2021") == ["2021-03-04"]
    assert values("03/04/2021", date_order="day") == ["2021-04-03"]
    assert values("03/04/2021 and 25/04/2021")[0] == "2021-04-03"
    assert values("03/04/2021 and 04/25/2021", date_order="day")[0] == "2021-03-04"
    with pytest.raises(ValueError, match=r'"month".*"day"'):
        find_times("", date_order="year")


@pytest.mark.parametrize("gap", ["  ", "\n", "\r\n", "\u00a0", " \r\n\t"])
def test_any_gap_reads_as_a_space(gap):
    check(f"\u0130{gap}fell{gap}[3{gap}days{gap}ago]{gap}here.", "DATE", "2024-03-12")


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", " \n \n "])
def test_a_blank_line_ends_a_phrase(gap):
    check(f"For [3 days]{gap}ago", "DURATION", "P3D")


@pytest.mark.parametrize(
    "text",
    [
        "BP 120/80 HR 72, RR 18/min, 72 beats per minute.",
        "RR 18 HR 72",
        "Glucose 250 H, a risk of 1:20.",
        "Pain went from 8/10 to 4/10, power 5/5, 2/6 murmur, GCS 15/15, vision 20/20.",
        "Apgar scores 8/9/10.",
        "Raised from 1950 to 2000 mg, then by 2000.",
        "Oxycodone 5/325, saline 125 mL/h, 2 g/24 h, on 1/2 tab.",
        "Titrated 10/20/30 mg.",
        "ANA 1:160, titre of 1:40, mixed 1:10.",
        "Prothrombin time 14.1 seconds, platelets 1990, insulin 5 pM.",
        "Call 555-12-2019 or 415-555-2014, MRN 12-03-2019.",
        "A 55-year-old, a 3 yr old, a 60 y/o, 4 months of age, aged twenty-five years.",
        "Born at 34 weeks. Now 32 weeks' gestation, in the 33rd week of pregnancy.",
        "30 pack-years.",
        "This may help. She may march in place. O2 sat 95. Dose 2 may be held.",
        "She wants a second opinion on 2 second-line drugs.",
        "Pressure 14 OD. Mass at 3 o'clock.",
        "3D echo (Fig. 2d), 25 D-dimer tests.",
        "Activities of daily living.",
    ],
)
def test_lookalikes(text):
    assert find_times(text, anchor=ANCHOR) == []
