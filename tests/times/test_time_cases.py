"""The invented sentences in `cases/`, each in a note written on Friday 15 March 2024.

A row holds a text with one phrase in braces, then its type and value, or NONE for a look-alike.
"""

from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parent / "cases").glob("*.tsv"))
LAYOUTS = {
    "plain": lambda text: text,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "double spaces and CRLF": lambda text: text.replace(" ", "  ").replace("\n", "\r\n"),
}


def read_marked(nlp, marked):
    start, end = marked.index("{"), marked.index("}") - 1
    doc = nlp.make_doc(marked.replace("{", "").replace("}", ""))
    doc._.document_time = "2024-03-15"
    times = [t for t in nlp(doc).spans["times"] if t.start_char < end and start < t.end_char]
    return [[time._.timex.type, str(time._.timex.value)] for time in times] or [["NONE"]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_cases(blank, path, layout):
    blank.add_pipe("temporal_times")
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    found = {
        marked: read_marked(blank, LAYOUTS[layout](marked.replace("\\n", "\n")))
        for marked, *_ in rows
    }
    assert found == {marked: [expected] for marked, *expected in rows}
