import spacy
from hosts.checks import answers, check_answers_are_ours, check_host_is_untouched

TEXT = "He began 5-fluorouracil (400 mg/m2) on 2024-05-02. A 3-day hand-foot syndrome followed."


def test_it_keeps_the_hosts_work_gives_our_answers_and_saves(recipe, ours):
    nlp = recipe("scispaCy")
    assert len(nlp.make_doc(TEXT)) < len(ours.make_doc(TEXT))
    check_host_is_untouched(nlp, TEXT)
    check_answers_are_ours(nlp(TEXT), ours)
    nlp.to_disk("combined")
    assert answers(spacy.load("combined")(TEXT)) == answers(nlp(TEXT))
