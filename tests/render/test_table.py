from helpers import linked_doc, span

from spacy_temporal.render.table import render_table


def test_times_show_their_values_and_unplaced_events_come_last(blank):
    blank.add_pipe("temporal_times")
    doc = blank(linked_doc(blank, "Fell on 5 May 2020. Rash.", ("Fell", "OVERLAP", "5 May 2020")))
    doc.spans["events"] = [span(doc, "Fell"), span(doc, "Rash")]
    assert render_table(doc, "note").splitlines()[4:6] == [
        "   1  5 May 2020 (2020-05-05)  Fell",
        "   ?  order unknown            Rash",
    ]


def test_rows_wrap_and_control_characters_never_reach_the_terminal(blank):
    doc = blank("\x1b[2J " + "very " * 40 + "bad\ncough")
    doc.spans["events"] = [doc[:]]
    table = render_table(doc, "note", width=70)
    assert "\x1b" not in table
    assert table.count("very") == 40
    assert max(map(len, table.splitlines())) <= 70
