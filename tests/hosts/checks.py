"""What must hold in every host."""

NOTE = "She had a fever on 2 May 2024.\n\n \nTwo days later she had ceftriaxone, then a rash."


def place(span):
    return span.start_char, span.end_char


def answers(doc):
    """All that we write on a Doc, in a form that does not depend on its tokens."""
    return {
        "events": [(place(event), event._.when) for event in doc.spans.get("events", ())],
        "times": [(place(time), time._.timex) for time in doc.spans.get("times", ())],
        "links": [
            (place(link.source), place(link.target), link.label, link.score)
            for link in doc._.tlinks
        ],
    }


def statuses(doc):
    return {event.text: event._.when.status for event in doc.spans["events"]}


def _annotations(doc, groups, keys):
    tokens = doc.to_array(["ORTH", "SPACY", "NORM", "TAG", "SENT_START", "ENT_IOB", "ENT_TYPE"])
    spans = {key: [(place(span), span.label_) for span in doc.spans[key]] for key in groups}
    return tokens.tolist(), spans, [(id(doc.user_data[k]), repr(doc.user_data[k])) for k in keys]


def check_host_is_untouched(nlp, text=NOTE):
    with nlp.select_pipes(disable=["temporal"]):
        doc = nlp(text)
    groups, keys = list(doc.spans), list(doc.user_data)
    before = _annotations(doc, groups, keys)
    assert nlp.get_pipe("temporal")(doc) is doc
    assert _annotations(doc, groups, keys) == before
    assert set(doc.spans) - set(groups) == {"events", "times"}


def check_answers_are_ours(doc, ours):
    """The trained pipeline, on its own tokens, says the same of the same events."""
    own = ours.make_doc(doc.text)
    own.spans["events"] = [own.char_span(*place(event)) for event in doc.spans["events"]]
    assert doc._.tlinks
    assert answers(doc) == answers(ours(own))
