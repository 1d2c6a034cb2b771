import pytest

from spacy_temporal.text.sections import find_sections


def bodies(text):
    return [(s.kind, text[s.heading_end : s.end].strip()) for s in find_sections(text)]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("HISTORY OF PRESENT ILLNESS\n", "present_illness"),
        ("PMHx ", "past_history"),
        ("## Family History\n", "family"),
        ("**Allergies:** ", "allergies"),
        ("O/E - ", "examination"),
        ("A&P: ", "assessment_and_plan"),
        ("Pending results:\r\n", "plan"),
        ("Safety netting: ", "precautions"),
    ],
)
def test_styles_of_heading(heading, kind):
    assert bodies(f"{heading}some words") == [(kind, "some words")]


@pytest.mark.parametrize("story", ["\nOn admission, CT was done.", " In the ED she had a fit."])
def test_a_history_ends_where_the_story_resumes(story):
    assert bodies(f"PMH: gout, found on admission in 2010.{story}") == [
        ("past_history", "gout, found on admission in 2010.")
    ]


def test_headings_within_a_line():
    assert bodies("CC: 66 yo with cough. FH: gout. Plan: CXR") == [
        ("present_illness", "66 yo with cough."),
        ("family", "gout."),
        ("plan", "CXR"),
    ]


@pytest.mark.parametrize("text", ["P: 72 regular", "PE: ruled out", "ALL", "Plan to see her."])
def test_what_only_looks_like_a_heading(text):
    assert bodies(text) == []


@pytest.mark.parametrize(
    ("text", "body"), [("FH: gout\nCough for a week", "gout"), ("FH: nil. Cough.", "nil.")]
)
def test_a_family_history_does_not_swallow_what_follows(text, body):
    assert bodies(text) == [("family", body)]


def test_an_item_of_a_plan_starts_no_section():
    assert [kind for kind, _ in bodies("Plan:\n- Labs: CBC\n- Meds: aspirin")] == ["plan"]
