import pytest
from marked_charts import chart, history_by_labels

from spacy_temporal.render.table import render_table


def squeezed(table):
    return [" ".join(line.split()) for line in table.splitlines() if line]


@pytest.fixture(scope="module")
def history():
    marked = (
        "{Admitted|stay|s=5/9/23|e=5/15/23} 5/9/23 to 5/15/23. PMH: {gout|gout}, "
        "{stroke|cva|s=2016} 2016. Mother: {glaucoma|P|fam}. No {cough|P|no}. {Sodium|O} 131. "
        "{Heparin|hep|s=5/9|e=5/12} 5/9-5/12. {Ultrasound|us} normal. "
        "{Naproxen|nap|stop|e=5/10} stopped 5/10. On {digoxin|dig}. Allergy: {latex|lat}. "
        "?{Myeloma|P|maybe}. {Biopsy|bx|s=6/1/2023} was done 6/1/2023. "
        "{Holter|hol|plan|s=6/20/23} 6/20/23, {audiogram|aud|plan} too."
    )
    events = {
        "stay": "encounter | occurred | 2023-05-09 | 2023-05-15",
        "gout": "problem | occurred | H | ongoing",
        "cva": "problem",
        "hep": "medication | occurred | ? | over",
        "us": "test | occurred | S | ?",
        "nap": "medication | occurred | H | over",
        "dig": "medication | occurred | H | ongoing",
        "lat": "allergy",
        "bx": "test",
        "hol": "test | planned | ? | ?",
        "aud": "test | planned | ? | ?",
    }
    return history_by_labels(chart(marked, **events), "ward")


def test_it_reads_like_a_summary(history):
    assert squeezed(render_table(history)) == [
        "ward (note dated 17 May 2023)",
        "Undated",
        "Problems gout; suspected myeloma",
        "Tests biopsy (!)",
        "By date",
        "2016 stroke",
        "9 May 2023 hospital admission (to 15 May); heparin (to 12 May)",
        "10 May 2023 naproxen stopped",
        "During the stay ultrasound",
        "Current",
        "Drugs digoxin",
        "Allergies latex",
        "Planned",
        "20 Jun 2023 Holter monitor",
        "No date audiogram",
        "Dates in conflict",
        'biopsy start "6/1/2023" does not fit',
        "Not shown without --all: denied 1, family 1, observations 1.",
    ]


def test_what_is_folded_away_is_shown_when_asked(history):
    assert squeezed(render_table(history, unfold=True))[-3:] == [
        "Denied cough",
        "Family glaucoma",
        "Observations sodium",
    ]


@pytest.mark.parametrize("width", [40, 55, 80])
def test_lines_fit_and_a_name_stays_on_one(history, width):
    lines = render_table(history, width=width, unfold=True).splitlines()
    assert max(map(len, lines)) <= width
    assert all(any(event.name in line for line in lines) for event in history)


def test_control_characters_never_reach_the_terminal(blank):
    doc = blank("x\x1b[2J \x9b31m\x07\u202e " + "very " * 40 + "bad\ncough")
    doc.spans["events"] = [doc[:]]
    table = render_table(doc._.history, width=70)
    assert table.replace("\n", "").isprintable()
    assert table.count("very") == 40
    assert max(map(len, table.splitlines())) <= 70


def test_without_a_note_date_a_time_keeps_its_words():
    labelled = chart("{Cough|x|s=3 days ago} began 3 days ago.", x="problem")
    lines = squeezed(render_table(history_by_labels(labelled, is_dated=False)))
    assert lines == ["note (no note date)", "Undated", 'Problems cough ("3 days ago")']
