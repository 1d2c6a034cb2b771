import os
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from generator import data, generate
from generator.teller import SLOT, Cast, Teller
from helpers import ROOT
from markup import parse_note

SCRIPTS = ROOT / "project/scripts"


@pytest.fixture(scope="module")
def notes():
    return [parse_note("generated", marked) for marked in generate(0, 600)]


def neighbours(notes):
    for note in notes:
        for a, b in pairwise(label for label in note.labels if label.kind != "time"):
            yield note.text[a.start : a.end].lower(), a.position.relation(b.position)


def test_a_seed_gives_the_same_notes_in_another_process():
    code = "from generator import generate; print(ascii(list(generate(3, 30))))"
    env = {**os.environ, "PYTHONHASHSEED": "1", "PYTHONPATH": str(SCRIPTS)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == ascii(list(generate(3, 30))) != ascii(list(generate(4, 30)))


def test_the_count_is_exact():
    assert [len(list(generate(0, count))) for count in (0, 1, 7)] == [0, 1, 7]
    with pytest.raises(ValueError, match="negative"):
        generate(0, -1)


def test_every_phrasing_can_be_filled_and_parsed():
    rng, places = Random(0), {"A": "410", "B": "420", "C": "430"}
    groups = data.read("phrasings/*.txt") | data.read("frames.txt")
    for line in (line for lines in groups.values() for line in lines * 3):
        marked = Teller(rng, False).fill(re.sub("@(when|time)", "then", line), Cast(places))
        assert not re.search(r"[<\[\]~$@#|]", parse_note(line, marked).text), line


def test_any_event_of_a_story_can_be_named_again():
    groups = data.read("phrasings/*.txt")
    stories = (
        name for name in groups if re.fullmatch("(terse )?(order|together|cause|three)", name)
    )
    slots = SLOT.findall(" ".join(line for name in stories for line in groups[name]))
    for kind in {kind for slot in slots for kind in slot[3].split(",") if kind}:
        assert {f"{kind} np", f"{kind} noun"} <= data.pools("forms").keys()


def test_a_third_are_passages_and_no_note_is_long(notes):
    lengths = [len(note.text.split()) for note in notes]
    assert 0.25 < sum(length < 60 for length in lengths) / len(notes) < 0.42
    assert max(lengths) <= 250
    assert all(note.labels for note in notes)


@pytest.mark.parametrize("held_out", [False, True])
def test_held_out_and_training_phrasings_never_mix(held_out, monkeypatch):
    told, tell = set(), Teller.fill
    monkeypatch.setattr(Teller, "fill", lambda *args: told.add(args[1]) or tell(*args))
    text = " ".join(parse_note("", note).text for note in generate(1, 300, held_out=held_out))

    lines = {line for lines in data.read("phrasings/*.txt").values() for line in lines}
    assert 0.11 < sum(map(data.is_held_out, lines)) / len(lines) < 0.18
    assert {data.is_held_out(line) for line in told & lines} == {held_out}
    connectives = "|".join(data.pools("words")["held_out_connectives"])
    assert bool(re.search(connectives, text, re.IGNORECASE)) == held_out


def test_telling_order_says_nothing(notes):
    counts = Counter(relation for _, relation in neighbours(notes) if relation)
    assert 0.85 < counts["BEFORE"] / counts["AFTER"] < 1.15
    assert 0.2 < counts["OVERLAP"] / counts.total() < 0.32


@pytest.mark.parametrize("kind", ["symptom", "drug", "scan", "procedure"])
def test_the_kind_of_event_says_little(notes, kind):
    entries = [entry for illness in data.illnesses() for entry in illness[kind]]
    names = {re.sub(r"^an? |\+$", "", entry).lower() for entry in entries}
    counts = Counter(relation for name, relation in neighbours(notes) if name in names)
    assert 0.35 < counts["BEFORE"] / (counts["BEFORE"] + counts["AFTER"]) < 0.65


@pytest.mark.parametrize(
    ("connective", "relation"),
    [
        (r",? (and )?then (s?he \w+ )?(an? )?", "BEFORE"),
        (r" (soon |shortly )?after (the|starting|his|her) ", "AFTER"),
        (r",? (which )?(was |were )?preceded by (the |an? )?", "AFTER"),
        (r" preceded (the |an? )?", "BEFORE"),
        (r" coincided with (the |an? )?", "OVERLAP"),
    ],
)
def test_labels_agree_with_the_connective(notes, connective, relation):
    found = {
        a.position.relation(b.position)
        for note in notes
        for a, b in pairwise(note.labels)
        if "time" not in (a.kind, b.kind) and re.fullmatch(connective, note.text[a.end : b.start])
    }
    assert found - {None} == {relation}
