"""Merging notes whose own histories are right, so that no model decides the outcome."""

import json
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marked_charts import chart, history_by_labels

from spacy_temporal import History
from spacy_temporal.times.period import Period

TAKEN, STOPPED = "medication | occurred | ? | ongoing", "medication | occurred | ? | over"
LASTING, ORDERED = "problem | occurred | ? | ongoing", "test | planned | ? | ?"


def note(day, marked, **events):
    return history_by_labels(chart(marked, day, **events), day)


def merged(*notes):
    return [event for event in History.merge(notes) if event.is_major]


@pytest.mark.parametrize(
    ("first", "second", "event"),
    [
        ("congestive heart failure", "CHF", LASTING),
        ("gout", "Gout", LASTING),
        ("left breast cancer", "invasive ductal carcinoma of the left breast", LASTING),
        ("Coumadin", "warfarin", TAKEN),
        ("laparoscopic cholecystectomy", "lap chole", "procedure"),
        ("Bactrim", "co-trimoxazole", "allergy"),
    ],
)
def test_one_thing_under_two_names_is_one_event(first, second, event):
    notes = (
        note("2020-02-03", f"Noted: {{{first}|x}}.", x=event),
        note("2022-08-09", f"Also {{{second}|x}}.", x=event),
    )
    [one] = merged(*notes)
    assert [mention.note_id for mention in one.mentions] == ["2020-02-03", "2022-08-09"]
    assert one.id == notes[0][0].id


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("CT head", "test"),
        ("Admitted", "encounter"),
        ("UTI", "problem"),
        ("Cardioversion", "procedure"),
        ("Amoxicillin", STOPPED),
    ],
)
def test_what_happens_again_is_another_event(name, kind):
    first = note("2021-03-20", f"{{{name}|x|s=2 March 2021}} on 2 March 2021.", x=kind)
    second = note("2022-10-20", f"{{{name}|x|s=4 October 2022}} on 4 October 2022.", x=kind)
    assert [str(event.start) for event in merged(first, second)] == ["2021-03-02", "2022-10-04"]


def test_two_reports_under_one_heading_are_two_scans():
    marked = "Examination performed: {CT chest|x|s=NOW} with intravenous contrast."
    notes = (note(day, marked, x="test") for day in ("2021-03-02", "2021-06-08"))
    assert [str(event.start) for event in merged(*notes)] == ["2021-03-02", "2021-06-08"]


def test_each_years_vaccine_is_new_though_its_line_is_the_same():
    marked = "Well. " * 50 + "\n{Influenza vaccine|x|s=NOW} given in the left arm."
    days = ["2021-10-04", "2021-10-06", "2022-10-03"]
    events = merged(*(note(day, marked, x="procedure") for day in days))
    assert [str(event.start) for event in events] == [days[0], days[2]]


def test_the_sides_and_a_drug_and_its_allergy_stay_apart():
    first = note("2020-02-03", "{Left hip replacement|a}. {Codeine|b}.", a="procedure", b=TAKEN)
    second = note(
        "2020-03-03", "{Right hip replacement|a}. {Codeine|b}.", a="procedure", b="allergy"
    )
    assert len(merged(first, second)) == 4


def test_a_plan_that_was_done_occurred_on_the_reported_day():
    first = note("2023-01-10", "{Colonoscopy|x|plan|s=in 6 weeks} in 6 weeks.", x=ORDERED)
    second = note("2023-05-17", "{Colonoscopy|x|s=3/3} on 3/3 was clear.", x="test")
    [done] = merged(first, second)
    assert (done.status, str(done.start), done.conflicts) == ("occurred", "2023-03-03", ())


def test_a_drug_starts_in_one_note_and_stops_in_another():
    first = note("2023-01-10", "Start {Lipitor|x|start|s=NOW}.", x=TAKEN)
    second = note("2023-05-17", "{Atorvastatin|x|stop|e=5/2} stopped 5/2.", x=STOPPED)
    [course] = merged(first, second)
    assert (str(course.start), str(course.end), course.ongoing) == (
        "2023-01-10",
        "2023-05-02",
        False,
    )
    assert [reason.note_id for reason in course.reasons] == ["2023-01-10", "2023-05-17"]


def test_a_course_is_over_once_its_last_day_has_passed():
    first = note("2023-01-10", "{Keflex|x|start|s=NOW|for=7 days} for 7 days.", x=TAKEN)
    assert first[0].ongoing
    assert merged(first, note("2023-02-01", "Feels well."))[0].ongoing is False


def test_a_later_note_dates_an_earlier_mention():
    first = note("2020-02-03", "Has {epilepsy|x}.", x=LASTING)
    second = note("2021-02-03", "{Epilepsy|x|s=2004} since 2004.", x=LASTING)
    [event] = merged(first, second)
    assert (str(event.start), len(event.mentions)) == ("2004-01-01..2004-12-31", 2)


@pytest.mark.parametrize("copied_on", [("2023-05-11", "2023-05-12"), ("2023-08-01", "2024-02-01")])
def test_copied_text_counts_from_where_it_first_stood(copied_on):
    marked = "Her {hiccups|x|s=3 days ago} began 3 days ago at home."
    [event] = merged(*(note(day, marked, x="problem") for day in ("2023-05-10", *copied_on)))
    assert (str(event.start), event.conflicts, len(event.mentions)) == ("2023-05-07", (), 3)
    assert [reason.note_id for reason in event.reasons] == ["2023-05-10"]


def test_a_copied_list_does_not_restart_a_drug():
    listed = "Medications: {ramipril|x} 5 mg each morning."
    stopped = note("2023-02-01", "{Ramipril|x|stop|e=NOW} stopped.", x=STOPPED)
    notes = note("2023-01-02", listed, x=TAKEN), stopped, note("2023-03-01", listed, x=TAKEN)
    assert [(str(event.end), event.ongoing) for event in merged(*notes)] == [("2023-02-01", False)]


def test_an_outright_date_beats_a_rounded_one_without_a_conflict():
    first = note("2023-05-17", "{Stroke|x|s=3 weeks ago} 3 weeks ago.", x="problem")
    second = note("2023-07-01", "{Stroke|x|s=24 April 2023} on 24 April 2023.", x="problem")
    [event] = merged(first, second)
    assert (str(event.start), event.conflicts) == ("2023-04-24", ())


def test_the_closer_note_wins_a_disagreement_and_both_sources_stay():
    first = note("2016-07-01", "{Appendectomy|x|s=June 2016} in June 2016.", x="procedure")
    second = note("2023-07-01", "{Appendectomy|x|s=2015} in 2015.", x="procedure")
    [event] = merged(first, second)
    assert str(event.start) == "2016-06-01..2016-06-30"
    cited = [(each.note_id, each.text) for each in (*event.reasons, *event.conflicts)]
    assert cited == [("2016-07-01", "June 2016"), ("2023-07-01", "2015")]


def test_a_note_without_a_date_joins():
    undated = history_by_labels(chart("{Asthma|x|s=1999} since 1999.", x=LASTING), is_dated=False)
    [event] = merged(note("2023-01-02", "Has {asthma|x}.", x=LASTING), undated)
    assert (event.start.earliest, len(event.mentions)) == (date(1999, 1, 1), 2)


def test_two_patients_are_never_merged():
    first, second = (History.merge([note("2023-01-02", "Well.")], patient_id=p) for p in "ab")
    with pytest.raises(ValueError, match='several patients, such as "a" and "b"'):
        History.merge([first, second])
    assert History.merge([first, note("2023-02-02", "Well.")]).patient_id == "a"


def test_two_dates_of_birth_get_a_warning():
    def born(history, day):
        return replace(history, notes=(replace(history.notes[0], birth=Period(day, day)),))

    notes = [born(note(f"202{n}-01-02", "Well."), date(1950 + n, 3, 4)) for n in (1, 2)]
    with pytest.warns(UserWarning, match="different dates of birth"):
        History.merge(notes)


NAMES = {"CT chest": "test", "asthma": LASTING, "cough": "problem", "aspirin": TAKEN}
TIMES = ("|s=NOW", "|s=2 days ago", "|s=2018", "|e=yesterday", "")
SENTENCES = st.lists(st.tuples(st.sampled_from([*NAMES]), st.sampled_from(TIMES)), max_size=4)
NOTES = st.dictionaries(
    st.dates(date(2020, 1, 1), date(2020, 4, 1)), SENTENCES, min_size=2, max_size=6
)


def written(day, sentences):
    marked = (
        f"We noted {{{name}|e{i}{link}}} there {link[3:].replace('NOW', 'now')}."
        for i, (name, link) in enumerate(sentences)
    )
    events = {f"e{i}": NAMES[name] for i, (name, _) in enumerate(sentences)}
    return note(str(day), "\n".join(marked) or "Well.", **events)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(NOTES, st.randoms())
def test_merging_loses_nothing_and_depends_on_no_order(days, random):
    notes = [written(*each) for each in sorted(days.items())]
    whole, before = History.merge(notes), History.merge(notes[:-1])
    assert History.merge(random.sample([*notes, notes[0]], len(notes) + 1)) == whole
    stored = History.from_dict(json.loads(json.dumps(before.to_dict())))
    assert History.merge([notes[-1], stored]) == whole
    assert {event.id for event in before} <= {event.id for event in whole}
    mentions = sorted(mention[:3] for each in notes for e in each for mention in e.mentions)
    assert sorted(mention[:3] for event in whole for mention in event.mentions) == mentions
    assert not any(event.end.precedes(event.start) for event in whole)
