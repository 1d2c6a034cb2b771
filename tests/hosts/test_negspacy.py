import spacy
from hosts.checks import NOTE, answers, check_answers_are_ours, check_host_is_untouched, statuses
from negspacy.termsets import termset


def test_it_keeps_the_hosts_work_gives_our_answers_and_saves(recipe, ours):
    nlp, text = recipe("negspacy"), f"{NOTE} She now denies fever."
    check_host_is_untouched(nlp, text)
    check_answers_are_ours(nlp(text), ours)
    nlp.to_disk("combined")
    assert answers(spacy.load("combined")(text)) == answers(nlp(text))


def test_the_users_own_terms_decide(recipe):
    nlp, text = recipe("negspacy"), "She has fever. Zilch rash."
    assert statuses(nlp(text)) == {"fever": "occurred", "rash": "occurred"}
    terms = termset("en_clinical").get_patterns() | {"preceding_negations": ["zilch"]}
    nlp.replace_pipe("negex", "negex", config={"neg_termset": terms})
    assert statuses(nlp(text)) == {"fever": "occurred", "rash": "negated"}
