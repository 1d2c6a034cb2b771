import medspacy
import pytest
import spacy
from hosts.checks import NOTE, answers, check_answers_are_ours, check_host_is_untouched, statuses
from medspacy.context import ConTextRule
from medspacy.ner import TargetRule
from medspacy.section_detection import SectionRule

from spacy_temporal import timeline_page

RULES = [TargetRule(term, "PROBLEM") for term in ("fever", "rash")]


@pytest.fixture
def nlp(recipe):
    return recipe("medspaCy")


def test_it_keeps_the_hosts_work_and_gives_our_answers(nlp, ours):
    text = f"HPI:\n{NOTE}\nOn 05/09/2024 there was no evidence of pneumonia."
    check_host_is_untouched(nlp, text)
    check_answers_are_ours(nlp(text), ours)
    assert "pneumonia" in timeline_page(nlp(text)).html


def test_the_users_own_context_and_section_rules_decide(nlp):
    text = "She has zilch fever. She has zorp pneumonia. Perchance rash.\n\nOther:\nShe has asthma"
    assert set(statuses(nlp(text)).values()) == {"occurred"}
    cues = {"zilch": "NEGATED_EXISTENCE", "zorp": "FAMILY", "perchance": "HYPOTHETICAL"}
    rules = [ConTextRule(cue, category, direction="FORWARD") for cue, category in cues.items()]
    nlp.get_pipe("medspacy_context").add(rules)
    nlp.get_pipe("medspacy_sectionizer").add([SectionRule("Other:", "family_history")])
    assert list(statuses(nlp(text)).values()) == ["negated", "family", "hypothetical", "family"]


def test_what_the_host_calls_historical_came_before_the_note(nlp):
    text = "She has erstwhile asthma."
    assert nlp(text).ents[0]._.when.to_note == "OVERLAP"
    nlp.get_pipe("medspacy_context").add([ConTextRule("erstwhile", "HISTORICAL")])
    assert nlp(text).ents[0]._.when.to_note == "BEFORE"


@pytest.mark.parametrize("result_type", ["ents", "group"])
def test_the_matcher_gives_the_events_even_where_it_finds_none(toy_path, result_type):
    nlp = medspacy.load(medspacy_disable=["medspacy_context"])
    nlp.add_pipe("temporal", config={"model": str(toy_path)})
    text = "He had surgery after a fall. Then he had pain and nausea."
    assert list(statuses(nlp(text))) == ["surgery", "fall", "pain", "nausea"]
    matcher = nlp.get_pipe("medspacy_target_matcher")
    matcher.result_type = result_type
    matcher.add(RULES)
    assert list(statuses(nlp(text))) == []
    assert list(statuses(nlp(NOTE))) == ["fever", "rash"]


def test_saving(recipe, nlp):
    loaded = recipe("Saving a medspaCy pipeline")
    loaded.get_pipe("medspacy_target_matcher").add(RULES[1:])
    assert answers(loaded(NOTE)) == answers(nlp(NOTE))


def test_the_voter_needs_no_copy_of_the_doc(toy_path):
    nlp = medspacy.load()
    nlp.get_pipe("medspacy_target_matcher").add(RULES)
    doc = nlp(NOTE)
    doc.spans["events"] = doc.ents
    voter = spacy.blank("en").add_pipe("tlink_voter", config={"members": [str(toy_path)] * 2})
    assert len(voter(doc)._.tlinks) == 1
