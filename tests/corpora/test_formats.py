"""What holds for every format."""

import re
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest
import spacy
from helpers import ROOT, linked_doc
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_temporal.corpora.formats import read_corpus
from spacy_temporal.corpora.note import AnnotatedNote
from spacy_temporal.corpora.output import write_corpus
from spacy_temporal.doc.corpus_rows import set_note_id
from spacy_temporal.doc.mentions import mention_of
from spacy_temporal.reasoning.link import Link
from spacy_temporal.reasoning.schemes import E3C, SCHEMES

DATA = ROOT / "tests" / "data"
SAMPLES = {"i2b2": DATA / "i2b2", "anafora": DATA / "thyme", "brat": ROOT / "project" / "sample"}
NLP = spacy.blank("en")


def rewritten(notes, folder, name, **options):
    write_corpus([note.to_doc(NLP) for note in notes], folder, name)
    return read_corpus(folder, **options)


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("name", ["i2b2", "anafora"])
def test_the_invented_corpora_are_whole_and_consistent(name):
    notes = read_corpus(SAMPLES[name])
    assert len(notes) == 8
    for note in notes:
        assert len(note.links) >= 6
        assert not note.skipped
        assert not note.to_doc(NLP)._.timegraph.dropped


@pytest.mark.parametrize("name", SAMPLES)
def test_round_trips(tmp_path, name):
    notes = read_corpus(SAMPLES[name])
    assert rewritten(notes, tmp_path / "notes.spacy", "docbin") == notes
    assert rewritten(notes, tmp_path / "docbins", "docbin") == notes
    assert rewritten(notes, tmp_path / "own", name) == notes


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("utf-16-le", "\n"), ("utf-8", "\r")],
)
def test_resaved_files_read_the_same(tmp_path, name, encoding, newline):
    shutil.copytree(SAMPLES[name], tmp_path / "copy")
    for path in files_in(tmp_path):
        path.write_text(path.read_text("utf-8"), encoding, newline=newline)
    assert read_corpus(tmp_path) == read_corpus(SAMPLES[name])


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("text", ["Ill:\r\n\r\nfever, rash", "\ufeffIll:\nfever, rash"])
def test_offsets_may_count_carriage_returns_or_a_mark(tmp_path, name, text):
    write_corpus([linked_doc(NLP, text, ("fever", "BEFORE", "rash"))], tmp_path, name)
    [note] = read_corpus(tmp_path)
    assert [note.text[start:end] for start, end in note.events] == ["fever", "rash"]


@pytest.mark.parametrize("root", ["ClinicalNarrativeTemporalAnnotation", "data", "TimeML", "XMI"])
@pytest.mark.parametrize("entity", ['"&a;&a;&a;"', 'SYSTEM "other.txt"'])
def test_entities_are_never_expanded(tmp_path, root, entity):
    (tmp_path / "N.Temporal-Relation.gold.completed.xml").write_text(
        f'<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b {entity}>]><{root}><TEXT>&b;</TEXT></{root}>'
    )
    with pytest.raises(ValueError, match="declares XML entities"):
        read_corpus(tmp_path)


@pytest.mark.parametrize("name", [*SAMPLES, "docbin"])
@settings(max_examples=40)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, data):
    folder = tmp_path_factory.mktemp(name)
    write_corpus([linked_doc(NLP, "A fever,\na rash.", ("fever", "BEFORE", "rash"))], folder, name)
    path = data.draw(st.sampled_from(files_in(folder)))
    content = path.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = start + data.draw(st.integers(0, 12))
    junk = data.draw(st.sampled_from([b"", b"\xff", b"\n", b"\t", b"<", b"&", b'"', b"-", b"99"]))
    path.write_bytes(content[:start] + junk + content[end:])
    notes = []
    with suppress(ValueError):
        notes = read_corpus(folder)
    for note in notes:
        assert note.to_doc(NLP).text == note.text


@given(st.text("ab1 .-\n\xa0", min_size=1, max_size=12), st.data())
def test_tokens_are_split_to_fit_any_mention(text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    mentions = sorted({tuple(sorted(pair)) for pair in data.draw(st.lists(edges, max_size=4))})
    doc = AnnotatedNote("n", text, dict.fromkeys(mentions, "EVENT"), {}, []).to_doc(NLP)
    assert doc.text == text
    assert [mention_of(event) for event in doc.spans["events"]] == mentions


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=30)
@given(st.lists(st.sampled_from(["a", "é🙂", "<b>", '"', "&", "&apos;", "]]>", "x\ny", "z\tz"])))
def test_any_text_survives_writing(tmp_path_factory, name, words):
    text = " ".join(["fever", *words, "rash"])
    mentions = [match.span() for match in re.finditer("[^ ]+", text)]
    links = [Link(mention, mentions[0], "OVERLAP", origin="gold") for mention in mentions[1:]]
    note = AnnotatedNote("n", text, dict.fromkeys(mentions, ""), {}, links)
    [back] = rewritten([note], tmp_path_factory.mktemp(name), name)
    assert (back.text, list(back.events), back.links) == (text, mentions, links)


def two_events(scheme, *labels):
    links = [Link((0, 5), (6, 10), label) for label in labels]
    return AnnotatedNote("n", "fever rash", {(0, 5): "A B", (6, 10): "Date"}, {}, links, scheme)


def test_after_goes_to_anafora_as_before(tmp_path):
    [note] = rewritten([two_events(SCHEMES["default"], "AFTER")], tmp_path, "anafora")
    assert note.links == [Link((6, 10), (0, 5), "BEFORE", origin="gold")]


def test_brat_takes_any_scheme_and_declares_its_types(tmp_path):
    [note] = rewritten([two_events(E3C, "NONE", "OVERLAP-1")], tmp_path, "brat", scheme=E3C)
    assert note.links == [Link((6, 10), (0, 5), "OVERLAP", origin="gold")]
    assert list(note.events.values()) == ["A_B", "Event"]
    declared = {line.split()[0] for line in (tmp_path / "annotation.conf").read_text().splitlines()}
    assert {"A_B", "Event", "OVERLAP", "ENDS-ON"} <= declared
    assert not {"NONE", "OVERLAP-1"} & declared


@pytest.mark.parametrize(("scheme", "name"), [("thyme", "i2b2"), ("e3c", "anafora")])
def test_a_scheme_that_the_format_lacks_is_refused(tmp_path, scheme, name):
    notes = [two_events(SCHEMES["default"]), replace(two_events(SCHEMES[scheme]), id="z")]
    with pytest.raises(ValueError, match=f'note z has links of the scheme "{scheme}"'):
        rewritten(notes, tmp_path, name)
    assert files_in(tmp_path) == []


@pytest.mark.parametrize("ids", [["../up"], ["a/b"], ["a\\b"], [".."], ["C:x"], ["same", "SAME"]])
def test_ids_must_be_distinct_file_names(tmp_path, ids):
    docs = [linked_doc(NLP, "fever") for _ in ids]
    for doc, note_id in zip(docs, ids, strict=True):
        set_note_id(doc, note_id)
    with pytest.raises(ValueError, match=r"can't be a file name|Two notes have the id"):
        write_corpus(docs, tmp_path / "out", "anafora")
    assert files_in(tmp_path) == []


def test_two_versions_of_a_note_are_refused(tmp_path):
    for name in ("merged_xml", "unmerged_xml"):
        shutil.copytree(DATA / "i2b2" / "ground_truth" / "merged_xml", tmp_path / name)
    with pytest.raises(ValueError, match="The note 7 is in both"):
        read_corpus(tmp_path)
