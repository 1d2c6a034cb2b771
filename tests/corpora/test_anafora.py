import subprocess
import sys
from collections import Counter
from datetime import date

import pytest
from helpers import ROOT, span, triples

from spacy_temporal import TLink
from spacy_temporal.corpora.formats import read_corpus
from spacy_temporal.corpora.output import write_corpus

TEXT = '[meta rev_date="06/07/2031" start_date="05/02/2031"]\n\nNeck and back pain began in May.\n'
ENTITIES = [
    ("54,58;68,72", "EVENT"),
    ("73,78", "EVENT"),
    ("82,85", "TIMEX3"),
    ("40,50", "DOCTIME"),
    ("73,78", "EVENT"),
]
RELATIONS = [
    ("TLINK", 2, "CONTAINS-SUBEVENT", 1),
    ("TLINK", 0, "BEFORE", 3),
    ("TLINK", 0, "NOTED-ON", 4),
    ("TLINK", 1, "OVERLAP", 4),
    ("ALINK", 1, "INITIATES", 0),
]


def save(folder, note="N1", name="Temporal-Relation.gold.completed", text=TEXT):
    entities = (
        f"<entity><id>{n}@e</id><span>{offsets}</span><type>{kind}</type><properties/></entity>"
        for n, (offsets, kind) in enumerate(ENTITIES)
    )
    relations = (
        f"<relation><id>{n}@r</id><type>{kind}</type><properties><Source>{a}@e</Source>"
        f"<Type>{label}</Type><Target>{b}@e</Target></properties></relation>"
        for n, (kind, a, label, b) in enumerate(RELATIONS)
    )
    (folder / note).mkdir(exist_ok=True, parents=True)
    (folder / note / note).write_bytes(text.encode())
    (folder / note / f"{note}.{name}.xml").write_text(
        f"<data><annotations>{''.join([*entities, *relations])}</annotations></data>"
    )


def test_mentions_and_links(blank, tmp_path):
    save(tmp_path)
    [note] = read_corpus(tmp_path)
    doc = note.to_doc(blank)
    assert triples(doc._.tlinks) == [
        ("May", "CONTAINS", "began"),
        ("Neck and back pain", "BEFORE", "05/02/2031"),
        ("Neck and back pain", "NOTED-ON", "began"),
    ]
    assert (doc._.document_time, doc._.tlink_scheme["name"]) == (date(2031, 5, 2), "thyme")
    assert note.skipped == {
        "mentions merged into another with the same offsets": 1,
        "links from a mention to itself": 1,
        "aspectual links": 1,
    }


def test_only_each_notes_best_relation_file_is_read(tmp_path):
    for name in ("Temporal-Relation.gold", "Temporal-Relation.anna", "Coreference.gold"):
        save(tmp_path, "N1", f"{name}.completed")
    for note in ("N1", "N2"):
        save(tmp_path, note, "Temporal-Entity.gold.completed")
    skipped = Counter()
    assert [note.id for note in read_corpus(tmp_path, skipped=skipped)] == ["N1"]
    assert skipped == {
        "notes with only Temporal-Entity annotation, which has no links": 1,
        "files that a gold or completed one supersedes": 1,
        "files of a schema that is not temporal": 1,
    }


def test_the_text_may_lie_elsewhere(tmp_path):
    save(tmp_path / "xml")
    (tmp_path / "xml" / "N1" / "N1").rename(tmp_path / "N1.txt")
    with pytest.raises(ValueError, match=r"no file named N1 .* --texts"):
        read_corpus(tmp_path / "xml")
    assert read_corpus(tmp_path / "xml", texts=tmp_path)[0].text == TEXT


@pytest.mark.parametrize(
    "text", [" " + TEXT, TEXT.replace("\n\n", " "), TEXT[:70], "", TEXT[:54] + "e\u0301" * 20]
)
def test_an_edited_text_is_refused(tmp_path, text):
    save(tmp_path, text=text)
    with pytest.raises(ValueError, match="do not fit its text"):
        read_corpus(tmp_path)


def test_a_discontinuous_mention_is_written_in_its_parts(blank, tmp_path):
    save(tmp_path / "in")
    write_corpus([read_corpus(tmp_path / "in")[0].to_doc(blank)], tmp_path / "out", "anafora")
    written = tmp_path / "out" / "N1" / "N1.Temporal-Relation.system.completed.xml"
    assert "<span>54,58;68,72</span>" in written.read_text("utf-8")


def test_the_official_scorer_accepts_predictions_with_inverse_labels(blank, tmp_path):
    gold = ROOT / "tests" / "data" / "thyme" / "Test"
    docs = [note.to_doc(blank) for note in read_corpus(gold)]
    for doc in docs:
        labels = doc._.tlink_scheme["labels"]
        doc._.tlinks = [
            TLink(link.target, link.source, labels[link.label]["inverse"])
            if link.label in ("BEFORE", "CONTAINS")
            else link
            for link in doc._.tlinks
        ] + [TLink(span(doc, "had"), doc.spans["events"][0], "NONE")]
    assert write_corpus(docs, tmp_path, "anafora") == {"links labelled NONE": 2}
    scorer = [sys.executable, "-m", "anafora.evaluate", "-r", gold, "-p", tmp_path]
    options = ["-x", "Temporal-Relation.*[.]xml$", "-i", "TLINK:Type", "--temporal-closure"]
    output = subprocess.check_output([*scorer, *options], text=True)
    [row] = [line.split() for line in output.splitlines() if line.split()[:1] == ["TLINK:Type"]]
    assert (row[1:3], row[-3:]) == (["12", "12"], ["1.000"] * 3)
