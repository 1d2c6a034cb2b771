"""Which words are verbs, and in what tense, without a parser."""

PAST, PRESENT = "past", "present"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PAST_VERBS = _words(
    """administered admitted appeared arrived ate attended became began begun bit bled broke
    brought called came collapsed commenced complained completed confirmed consulted continued
    declined demonstrated denied described detected developed diagnosed did died discharged
    disclosed discontinued done drank drawn eased endorsed evaluated experienced explained
    fainted fell felt found fractured gave given got grew had helped hit hospitalised
    hospitalized hurt identified improved indicated initiated injured kept lasted lay led lost
    met noted noticed obtained occurred passed performed persisted placed prescribed presented
    quit ran readmitted received recurred referred refused remained reported required resolved
    returned revealed reviewed said saw seen sent settled showed slept slipped smoked spent
    spoke started stated stopped struck suffered suggested sustained switched taken thought
    threw told tolerated took transferred treated tried tripped twisted underwent visited
    vomited was went were woke wore worsened"""
)
PRESENT_VERBS = _words(
    """admits agrees am appears are attends begins can comes complains confirms continues could
    declines demonstrates denies describes do does drinks endorses feels follows gets has have
    he's i'm i've includes is it's lives looks may mentions might needs notes persists presents
    refuses remains reports requires returns reveals says seems sees shall she's should shows
    smokes starts states suffers takes they've tolerates undergoes uses wants will wishes works
    would"""
)
VERBS = PAST_VERBS | PRESENT_VERBS
SUBJECTS = _words("he she they we i you it there patient pt he's she's it's")
_AFTER_A_VERB = _words("the a an his her their my its this to on in at for with by from")
_NO_VERBS = _words(
    "constipated confused tired fatigued depressed congested nauseated bloated agitated"
)


def verb_tense(previous: str, word: str, following: str) -> str | None:
    """The tense of a lower-case word between two others, or None if it is no verb there."""
    if word in VERBS:
        return PAST if word in PAST_VERBS else PRESENT
    if previous in ("he", "she") and word.endswith("s"):
        return PRESENT
    is_regular = word.endswith("ed") and len(word) > 4 and not word.endswith(("eed", "-sided"))
    # Elsewhere it may be an adjective: "elevated troponin".
    is_placed = previous in SUBJECTS or following in _AFTER_A_VERB
    return PAST if is_regular and is_placed and word not in _NO_VERBS else None
