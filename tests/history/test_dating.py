"""The arithmetic behind an event's dates, given links that are right."""

from datetime import date, timedelta

import pytest
from dating import days
from hypothesis import given
from hypothesis import strategies as st
from marked_charts import chart, history_by_labels

STAY = "Date of admission: 05/08/2023\n"


def only_event(marked, line="problem", **options):
    [event] = history_by_labels(chart(marked, x=line), **options)
    return event


@pytest.mark.parametrize(
    ("marked", "start"),
    [
        ("{Gout|x|s=2009} since 2009.", "2009"),
        ("{Wheeze|x|s=4 days} for 4 days.", "2023-05-13"),
        ("{Wheeze|x|s=3 months} for 3 months.", "2023-02"),
        ("{Wheeze|x|s=last week} last week.", "2023-05-08..2023-05-14"),
        ("{Shingles|x|s=Q3 2021} in Q3 2021.", "2021-07..2021-09"),
        ("{Vertigo|x|s=Sunday} Sunday.", "2023-05-14"),
        ("{Vertigo|x|s=11/20} 11/20, no relapse.", "2022-11-20"),
        ("MRI 3/2019 clear. {Vertigo|x|s=4/28} on 4/28.", "2023-04-28"),
        ("{Vertigo|x|s=first Friday of March} on the first Friday of March.", "2023-03-03"),
        (STAY + "{Wheeze|x|s=2 days<ADM} for 2 days.", "2023-05-06"),
        (STAY + "{Wheeze|x|s=yesterday<ADM} began yesterday.", "2023-05-07"),
        (STAY + "{Delirium|x|s=HD 4} on HD 4.", "2023-05-11"),
        (STAY + "{Delirium|x|s=ADM} on arrival.", "2023-05-08"),
        ("HD 5. {Delirium|x|s=ADM} on arrival.", "2023-05-13"),
        ("POD#3. {Ileus|x|s=POD 1} on POD 1.", "2023-05-15"),
        ("C2D1 4/25/23. {Mucositis|x|s=C2D8} by C2D8.", "2023-05-02"),
        ("Fell on 2 May. {Confusion|x|s=The next day<2 May} The next day.", "2023-05-03"),
        ("DOB: 02/10/1980. {Lupus|x|s=24} found at 24.", "2004-02-10..2005-02-09"),
    ],
)
def test_a_link_gives_its_days(marked, start):
    assert tuple(only_event(marked).start) == days(start)


def test_a_range_within_march_has_two_ends():
    event = only_event("{Heparin|x|s=March 2|e=6} March 2-6.", "medication")
    assert (event.start.day, event.end.day) == (date(2023, 3, 2), date(2023, 3, 6))


@pytest.mark.parametrize(("born", "is_dated"), [("03/04/1961", False), ("05/02/2023", True)])
def test_the_date_of_birth_dates_only_an_infants_events(born, is_dated):
    event = only_event(f"DOB........{born}\n{{Jaundice|x|s={born}}}.")
    assert event.start.is_closed == is_dated


@pytest.mark.parametrize(
    ("marked", "course", "start", "end", "ongoing"),
    [
        ("{Heparin|x|s=5/2|e=5/6} 5/2-5/6.", "over", "2023-05-02", "2023-05-06", False),
        ("{Keflex|x|s=NOW|for=7 days} for 7 days.", "ongoing", "2023-05-17", "2023-05-23", True),
        (
            "{Keflex|x|e=5/10|for=5 days}, 5 days, to 5/10.",
            "over",
            "2023-05-06",
            "2023-05-10",
            False,
        ),
        ("{Keflex|x|s=12/28|e=1/3} 12/28-1/3.", "over", "2022-12-28", "2023-01-03", False),
        ("{Keflex|x|s=NOW|e=Monday} until Monday.", "ongoing", "2023-05-17", "2023-05-22", True),
        ("{Imatinib|x|stop|e=2020} was stopped in 2020.", "over", "..2020", "2020", False),
    ],
)
def test_a_course_has_an_end(marked, course, start, end, ongoing):
    event = only_event(marked, f"medication | occurred | ? | {course}")
    assert (tuple(event.start), tuple(event.end), event.ongoing) == (
        days(start),
        days(end),
        ongoing,
    )


def test_a_day_of_a_course_gives_both_its_ends():
    line = "medication | occurred | 2023-05-15 | 2023-05-21"
    event = only_event("{Cefepime|x|s=day 3 of 7|e=day 3 of 7}, day 3 of 7.", line)
    assert (event.start.day, event.end.day) == (date(2023, 5, 15), date(2023, 5, 21))


def test_a_plan_looks_ahead():
    event = only_event("{MRI|x|plan|s=Monday} Monday.", "test | planned | ? | ?")
    assert (event.status, event.start.day) == ("planned", date(2023, 5, 22))


def test_a_birth_dates_no_undated_history():
    event = only_event("DOB: 02/10/1980. {Asthma|x}.", "problem | occurred | H | ongoing")
    assert tuple(event.start) == (None, date(2023, 5, 16))


@pytest.mark.parametrize(
    ("marked", "kind", "rejected"),
    [
        ("{Admitted|x|s=5/1/23} 5/1/23. {Admission|x|s=5/3/23} on 5/3/23.", "encounter", "5/3/23"),
        ("{Heparin|x|s=5/9/23|e=5/2/23} from 5/9/23, off 5/2/23.", "medication", "5/2/23"),
        ("DOB: 02/10/1980. {Hernia repair|x|s=1975} in 1975.", "procedure", "1975"),
        ("Had a {biopsy|x|s=6/30/2023} on 6/30/2023.", "test", "6/30/2023"),
    ],
)
def test_a_date_that_cannot_hold_is_listed_as_a_conflict(marked, kind, rejected):
    event = only_event(marked, kind)
    assert [conflict.text for conflict in event.conflicts] == [rejected]
    assert rejected not in [reason.text for reason in event.reasons]


def test_without_a_note_date_a_relative_time_keeps_its_words():
    event = only_event("{Wheeze|x|s=3 days ago} began 3 days ago.", is_dated=False)
    assert tuple(event.start) == (None, None)
    assert [(reason.text, reason.anchor) for reason in event.reasons] == [("3 days ago", "note")]


@given(st.lists(st.tuples(st.sampled_from("se"), st.integers(-400, 60)), min_size=1, max_size=5))
def test_whatever_the_links_the_dates_are_possible_and_none_is_lost(links):
    today = date(2023, 5, 17)
    written = [(side, str(today + timedelta(offset))) for side, offset in links]
    marked = " ".join(f"{{Digoxin|x|{side}={day}}} {day}." for side, day in written)
    event = only_event(marked, "medication")
    assert not event.end.precedes(event.start)
    assert event.start.latest <= today
    cited = {(each.side[0], each.text) for each in event.reasons + event.conflicts}
    assert cited == set(written)


def test_a_death_ends_the_stay_and_its_drugs():
    marked = "{Admitted|stay|s=5/2} 5/2, on {morphine|m}. {Died|d|s=5/9} 5/9."
    going_on = "%s | occurred | ? | ongoing"
    labelled = chart(marked, stay=going_on % "encounter", m=going_on % "medication", d="encounter")
    events = {event.name: event for event in history_by_labels(labelled)}
    assert events["hospital admission"].end.day == date(2023, 5, 9)
    assert events["morphine"].ongoing is events["hospital admission"].ongoing is False
