from datetime import datetime, timedelta

import pytest
from dating import NOTE_DATE, bounds, days, read, whens
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("marked", "period"),
    [
        ("{Warfarin} was stopped on 4 March.", "..2024-03-04"),
        ("He had {a vasectomy} before 2010.", "..2010"),
        ("Plan: {colonoscopy}.", "2024-03-15.."),
        ("He had {a concussion} many years ago.", "..2024-03-15"),
        ("Return if {fever} develops.", ".."),
    ],
)
def test_a_bound_is_not_given_as_a_date(marked, period):
    assert bounds(whens(read(marked))[0]) == days(period)


def test_a_complaint_starts_where_its_onset_is_told():
    doc = read("He presents today with {back pain}. He has had {the pain} for 4 days.")
    assert [bounds(when) for when in whens(doc)] == [days("..2024-03-15"), days("2024-03-11")]


def test_an_evaluation_does_not_take_the_onset_of_its_object():
    doc = read("She presents today for {evaluation} of {foot pain}, which began 2 days ago.")
    assert [bounds(when) for when in whens(doc)] == [days("2024-03-15"), days("2024-03-13")]


def test_hours_count_from_the_time_of_day_of_the_note():
    doc = read("{Chest pain} for 3 hours.", datetime(2024, 3, 15, 1, 30))
    assert bounds(whens(doc)[0]) == days("2024-03-14")


def test_without_a_note_date_only_full_dates_are_given():
    doc = read("{Cough} x 3 days. {Appendectomy} in 2005. {Review} next week.", None)
    assert [(*bounds(when), when.to_note) for when in whens(doc)][::2] == [
        (None, None, "BEFORE"),
        (None, None, "AFTER"),
    ]
    assert bounds(whens(doc)[1]) == days("2005")


@settings(max_examples=60)
@given(
    st.integers(2, 60),
    st.sampled_from(
        [
            "{Cough} for N days.",
            "She has had {a cough} x N days.",
            "N-day history of {cough}.",
            "He {fell} N days ago.",
            "She is N days post {appendectomy}.",
        ]
    ),
)
def test_days_count_back_from_the_note(count, frame):
    [when] = whens(read(frame.replace("N", str(count))))
    assert (*bounds(when), when.to_note) == (*[NOTE_DATE - timedelta(count)] * 2, "BEFORE")


PIECES = [
    *("{fever}", "{surgery}", "{admitted}", "{discharged}", "she", "had", "was", "will", "with"),
    *("for", "since", "after", "and", "of", "from", "to", "(", ")", ",", ".", ":", "\n", "\n\n"),
    *("3 days", "2 weeks ago", "two days later", "a day before", "on 4 March", "in 2019", "today"),
    *("on admission", "at that time", "POD 2", "at age 40", "next week", "at 14:30", "Plan:"),
    *("on 1 January 0001", "on 31 December 9999", "9999 years", "Date of admission:", "s/p"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=16), st.sampled_from([NOTE_DATE, None]))
def test_bounds_never_cross_in_any_jumble_of_words(pieces, note_date):
    doc = read(" ".join(pieces), note_date)
    for earliest, latest in map(bounds, [*whens(doc), *doc._.timeline]):
        assert earliest is None or latest is None or earliest <= latest
