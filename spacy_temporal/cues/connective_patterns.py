"""The wordings that settle an order. They match lower-case words, each followed by a space.

A group is named for the first event's relation to the second.
"""

import re

from ..text.tense import SUBJECTS, VERBS
from .grammar import DETERMINERS, PREPOSITIONS, SEPARATORS
from .phrases import phrases

TIME = "<time>"


def _any(listed: str) -> str:
    choices = sorted(phrases(listed), key=lambda phrase: (-len(phrase), phrase))
    return f"(?:(?:{'|'.join(map(re.escape, choices))}) )"


CONNECTIVE = re.compile(
    r"\b(?:after|before|prior|following|since|until|during|later|earlier|post|previously)", re.I
)
_UNIT = r"(?:\d* ?(?:min(?:ute)?s?|hours?|hrs?|h|days?|d|nights?|weeks?|wks?|months?|years?|yrs?) )"
_AMOUNT = _any(
    """a, an, the, one, two, three, four, five, six, seven, eight, nine, ten, twelve, few, several,
    some, many, couple of, about, approximately, around, just, only, within, nearly, almost, to,
    half"""
)
_LENGTH = rf"(?:(?:{_AMOUNT}|\d+ ){{0,4}}(?:{_UNIT}|{TIME} |\d+/(?:7|12|52) ))"
_NEARNESS = _any("shortly, soon, immediately, just, only, directly, moments, right, long, well")
_MEASURE = f"(?:{_LENGTH}|{_NEARNESS})?"
_DATE = f"(?:(?:on |in |at |for )?{TIME} )?"
_SUBJECT = _any("he, she, they, (the|our|) patient, the (baby|child|infant), we, i")
_AUX = _any("was, were, is, are, had, has, have, had been, has been, have been, will be, will")
_BEGAN = _any(
    """began, begun, started, developed, appeared, occurred, arose, came, came on, set in, happened,
    commenced, initiated, performed, done, given, administered, obtained, taken, drawn, placed,
    inserted, prescribed, diagnosed, noted, noticed, found, added, introduced, starting, beginning,
    developing, occurring, onset, carried out, sent, planned, scheduled, made, undertaken, emerged,
    discovered, detected, recorded, sustained, broke out, identified, observed, seen, first seen,
    instilled"""
)
_HAD = _any(
    """had, developed, underwent, undergone, received, began, started, started on, commenced on,
    took, taken, noticed, noted, experienced, suffered, sustained, given, treated with, got, became,
    diagnosed with, required, needed, felt, went into, prescribed, placed on, put on, switched to,
    start, have, undergo, begin, (began|started) (taking|having|to have), complained of,
    acquired, presented with, came down with, broke out in, came out in"""
)
_HAVING = _any(
    """starting, starting on, beginning, commencing, initiating, receiving, taking, having,
    undergoing, developing, getting, using, being, being given, being started on, sustaining,
    suffering, eating, starting treatment with, treatment with, switching to,
    (a|the|his|her) first dose of,
    (the|) (onset|start|initiation|administration|introduction|diagnosis) of"""
)
_ENDING = _any(
    """completing, finishing, stopping, discontinuing, (the|) (completion|end|cessation) of,
    (a|an|the|his|her) (last|second|) (course|dose|trial|bout|episode|cycle) of"""
)
_FUNCTION_WORDS = DETERMINERS | VERBS | PREPOSITIONS | SEPARATORS | SUBJECTS
_OTHERS = (
    "than|of|no|not|but|which|who|when|if|as|after|before|then|since|until|next|last|prior|previous"
)
_NO_MODIFIER = "|".join([*map(re.escape, sorted(_FUNCTION_WORDS)), _OTHERS])
_MODIFIER = rf"(?:(?!(?:{_NO_MODIFIER}|\w+ing) |{_UNIT})[a-z0-9]+ )"
_NAME = f"{_any('a, an, the, his, her, their, some')}?{_MODIFIER}{{0,3}}"
_CLAUSE = f"(?:{_SUBJECT}{_AUX}?{_HAD}?)"
_STARTED = f"(?:{_HAVING}|{_CLAUSE})?"
_HAPPENED = f"(?:{_HAVING}|{_ENDING}{{1,2}}|{_CLAUSE})?"
_FIRST = f"(?:(?:x )?{TIME} (?=, ))?(?:(?:, )?(?:which |that )?{_AUX}?(?:first )?{_BEGAN})?{_DATE}"
_NEXT = _any("then, subsequently, later, afterwards, thereafter")
_LATER = f"(?:{_NEXT}|{_LENGTH}later |(?:on )?the (?:next|following) (?:day|morning|week) )"
_GOES_ON = f"(?:{_SUBJECT}?{_AUX}?{_LATER}(?:, )?{_SUBJECT}?{_AUX}?{_HAD}?)"

_BETWEEN = {
    "AFTER": f"{_MEASURE}(?:after |following )(?:{_LENGTH}of )?{_HAPPENED}",
    # "On oxygen since admission" began with the admission, not after it.
    "AFTER_since": f"(?:ever )?since (?:{_HAVING}|{_ENDING})",
    "AFTER_post": f"{_MEASURE}post ",
    "AFTER_once": "once ",
    "AFTER_preceded": f"(?:, )?(?:which )?{_AUX}?preceded {_MEASURE}by {_HAPPENED}",
    "AFTER_follows": f"(?:which |that )?{_AUX}?(?:followed|follows) {_ENDING}?",
    "AFTER_which": f"(?:, )?(?:before|prior to) which {_CLAUSE}",
    "BEFORE": f"{_MEASURE}(?:before |prior to |ahead of |pre ){_STARTED}",
    "BEFORE_until": f"(?:until|till) {_STARTED}",
    # Case reports count a bare "X followed by Y", and the stages of an operation, as one step.
    "BEFORE_followed": f"(?:(?<!performed ), |(?:, )?(?:which |and )?{_AUX})"
    f"(?:then )?followed {_MEASURE}(?:later )?by ",
    "BEFORE_precedes": f"(?:which |that )?{_AUX}?(?:preceded|precedes|predated|predates) ",
    "BEFORE_which": f"(?:, )?(?:after|following) which {_CLAUSE}?",
    "BEFORE_then": f"(?:, |; )?(?:and )?{_GOES_ON}",
    "OVERLAP": "during (?:treatment with )?",
    "OVERLAP_which": f"(?:, )?during which {_CLAUSE}",
    "OVERLAP_while": f"(?:while|whilst) (?:{_SUBJECT}{_AUX})?"
    f"{_any('on, taking, receiving, undergoing, having')}?",
    "OVERLAP_with": "(?:, )?"
    + _any("(concurrently|concurrent|simultaneously) with, with concurrent, at the same time as"),
    "BEFORE_next": rf"\. {_GOES_ON}",
    "BEFORE_this": rf"\. (?:this was followed by |(?:after|following) (?:this|that) (?:, )?"
    f"{_CLAUSE}?)",
    "AFTER_this": rf"\. (?:this was preceded by |{_MEASURE}(?:before|prior to) (?:this|that) "
    f"(?:, )?{_CLAUSE}?)",
    "AFTER_earlier": rf"\. {_LENGTH}(?:(?:earlier|previously) (?:, )?|before , ){_CLAUSE}",
}
_FRONTED = {
    "BEFORE": f"{_MEASURE}(?:after |following |since |once ){_HAPPENED}",
    "AFTER": f"{_MEASURE}(?:before |prior to ){_STARTED}",
    "OVERLAP": f"(?:during |(?:while|whilst) (?:{_SUBJECT}{_AUX})?{_any('on, taking, receiving')})",
}


def _choice(patterns: dict[str, str]) -> str:
    return "(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()) + ")"


# These are left as strings, since compiling them would slow every import of the package.
BETWEEN = _FIRST + _choice(_BETWEEN) + _NAME
FRONTED = _choice(_FRONTED) + _NAME
FRONTED_GAP = f"{_FIRST}(?:, {_CLAUSE}?|{_CLAUSE}){_NAME}"
NOT_A_START = re.compile(
    r"\b(?:stop|discontinu|h[eo]ld|withh|wean|taper|resol|recover|improv|relie|remov|complet|finish"
    r"|ceas|quit|off\b|increas|decreas|reduc|wors|continu|persist|no\b|not\b|never|without|deni)"
)
# "No pain until the fall" puts the pain after it.
DENIED = re.compile(
    r"\b(?:no|not|never|cannot|nil|without|deni\w+|wait\w*|defer\w*|h[eo]ld|delay\w*) "
)
DOUBTFUL_TAIL = re.compile(
    rf"(?:, [^,]{{0,40}}, )?{_AUX}?(?:stop|discontinu|held|withh|wean|resol|improv"
    r"|remov|complet|finish|ceas|settl|end|over\b|lift|eas|went|disappear|restor|gradual|return"
    r"|clear|heal|drain|subsid|increas|decreas|reduc|wors|continu|persist|ran\b|wore\b"
    r"|could\b|had time)"
)
# In "surgery for cancer after chemotherapy", the connective may belong to either noun.
IN_PHRASE = rf" (?:for|(?<!onset )(?<!episode )(?<!episodes )of|from) {_NAME}$"
STATUS_POST = f"{_DATE}(?P<comma>, )?(?:now )?(?:s/p|status post) {_NAME}"
# What is treated by surgery, and is not brought on by it.
TREATED = re.compile(
    r"(?:cancer|(?<!hemat)(?<!haemat)(?<!ser)oma|\bcad|disease|stenosis|aneurysm|fibrillation"
    r"|\bafib|arthritis|appendicitis|cholecystitis|obesity|\besrd|\b(?:n?ste)?mi) $"
)
