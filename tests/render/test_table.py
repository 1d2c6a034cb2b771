import pytest
from helpers import linked_doc, span

from spacy_temporal.render.table import render_table


def squeezed(table):
    return [" ".join(line.split()) for line in table.splitlines() if line]


def test_dates_ranges_open_order_and_the_events_set_apart(stay):
    assert squeezed(render_table(stay, "stay"))[3:] == [
        "1 1987 Appendectomy",
        "2 2016 Diabetes",
        "A by 2 Mar 2024 Gout",
        "(before step 3)",
        "3 2 Mar 2024 cough; fever",
        "4 5 Mar 2024 admitted",
        '"Three days later"',
        "5 between 5 and 9 Mar 2024 oxygen",
        "6 9 Mar 2024 drain",
        "7 1 Mar 2024 taken out (!)",
        '(!) "1 March 2024" contradicts the story',
        "B between 5 and 15 Mar 2024 rash",
        "(after step 4, before step 8)",
        "8 15 Mar 2024 discharged",
        '"today"',
        "Order unknown smoker",
        "Planned",
        "26 Apr 2024 radiograph",
        "Negated chest pain",
        "Hypothetical breathless",
        "Family breast cancer",
        "A lettered step has no fixed place in the order, only the limits shown.",
    ]


def test_a_doc_that_was_never_dated_shows_its_links(blank):
    blank.add_pipe("temporal_times")
    doc = blank(linked_doc(blank, "Fell on 5 May 2020. Rash.", ("Fell", "OVERLAP", "5 May 2020")))
    doc.spans["events"] = [span(doc, "Fell"), span(doc, "Rash")]
    lines = squeezed(render_table(doc, "note"))
    assert (lines[0], lines[-1]) == ("note (no note date)", "Order unknown Rash")
    assert "5 May 2020" in lines[3]
    assert lines[3].endswith("Fell")


@pytest.mark.parametrize("width", [40, 55, 80])
def test_lines_fit_and_an_event_stays_on_one(stay, width):
    lines = render_table(stay, "stay", width=width).splitlines()
    assert max(map(len, lines)) <= width
    assert all(any(event.text in line for line in lines) for event in stay.spans["events"])


def test_control_characters_never_reach_the_terminal(blank):
    doc = blank("\x1b[2J \x9b31m\x07\u202e " + "very " * 40 + "bad\ncough")
    doc.spans["events"] = [doc[:]]
    table = render_table(doc, "\x1b]0;note\x07", width=70)
    assert table.replace("\n", "").isprintable()
    assert table.count("very") == 40
    assert max(map(len, table.splitlines())) <= 70


def test_without_dates_a_plan_keeps_its_words_and_the_note_date_is_no_limit(make_doc):
    links = [("Review", "OVERLAP", "next spring"), ("cough", "OVERLAP", "twice daily")]
    links.append(("cough", "BEFORE", "Review"))
    events = {
        "cough": ("occurred", None, "2024-03-15"),
        "Review": ("planned", None, None),
        "Rest": ("planned", "2024-03-15", None),
    }
    doc = make_doc("A cough twice daily. Rest. Review next spring.", links, events)
    rows = squeezed(render_table(doc, "note"))[3:7]
    assert rows == ["1 cough", "Planned", '"next spring" Review', "undated Rest"]


def test_a_date_is_not_split_over_lines(stay):
    lines = squeezed(render_table(stay, "stay", width=60))
    assert lines[lines.index("5 between 5 and oxygen") + 1] == "9 Mar 2024"
