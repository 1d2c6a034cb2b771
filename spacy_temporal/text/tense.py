"""The tense of a clause, from a list of common verbs."""

import re

from ..lexicons import word_list
from .layout import layout_of

PAST, PRESENT = "past", "present"
_WORD, _REACH = re.compile(r"[a-z']+"), 160
PAST_VERBS = frozenset(word_list("past_verbs"))
_VERBS = PAST_VERBS.union(word_list("present_verbs"))


def tense_near(text: str, position: int) -> str | None:
    """The tense of its sentence's last verb before `position`, or else of the first after it."""
    first, last = layout_of(text).sentence_around(position - 1)
    first, last = max(first, position - _REACH), min(last, position + _REACH)
    before, after = (
        _WORD.findall(part.lower()) for part in (text[first:position], text[position:last])
    )
    verb = next((word for word in (*reversed(before), *after) if word in _VERBS), None)
    return verb and (PAST if verb in PAST_VERBS else PRESENT)
