import pytest
from helpers import span
from spacy.tokens import Span


@pytest.fixture
def extension():
    """Register a host's Span extension for one test."""
    names = []

    def register(name, default):
        Span.set_extension(name, default=default)
        names.append(name)

    yield register
    for name in names:
        Span.remove_extension(name)


@pytest.fixture
def status(blank):
    blank.add_pipe("temporal_dates")

    def read(text, event, **flags):
        doc = blank.make_doc(text)
        doc.spans["events"] = [span(doc, event)]
        for name, value in flags.items():
            span(doc, event, "PROBLEM")._.set(name, value)
        return blank(doc).spans["events"][0]._.when.status

    return read


@pytest.mark.parametrize(
    ("text", "event", "expected"),
    [
        ("She was admitted.", "admitted", "occurred"),
        ("We will arrange a repeat CT.", "a repeat CT", "planned"),
        ("Surgery was cancelled.", "Surgery was cancelled", "negated"),
        ("She denies chest pain.", "denies chest pain", "negated"),
        ("Return if fever develops.", "fever", "hypothetical"),
        ("FH: gout", "gout", "family"),
    ],
)
def test_the_wording_gives_the_status(status, text, event, expected):
    assert status(text, event) == expected


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("is_negated", "negated"),
        ("negex", "negated"),
        ("negation", "negated"),
        ("is_family", "family"),
        ("family", "family"),
        ("is_hypothetical", "hypothetical"),
        ("hypothesis", "hypothetical"),
    ],
)
def test_a_hosts_flag_is_used(status, extension, flag, expected):
    extension(flag, False)
    assert status("Gout.", "Gout", **{flag: True}) == expected


def test_a_flags_default_says_nothing_but_a_stored_false_does(status, extension):
    extension("is_negated", False)
    assert status("No gout.", "gout") == "negated"
    assert status("No gout.", "gout", is_negated=False) == "occurred"


def test_a_plan_that_a_host_calls_hypothetical_stays_a_plan(status, extension):
    extension("is_hypothetical", False)
    assert status("CT is booked.", "CT", is_hypothetical=True) == "planned"


@pytest.mark.parametrize(
    ("category", "event", "expected"),
    [
        ("family_history", "gout", "family"),
        ("patient_instructions", "CT", "planned"),
        ("past_medical_history", "gout", "occurred"),
        (None, "gout", "occurred"),
    ],
)
def test_a_hosts_section_is_used(status, extension, category, event, expected):
    extension("section_category", None)
    assert status(f"Other matters\n{event}", event, section_category=category) == expected
