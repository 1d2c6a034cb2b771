"""How far a negation reaches along a list."""

from itertools import pairwise

from ..text.tense import VERBS
from .clauses import Word
from .event_kinds import Kind
from .grammar import (
    ASSERTING,
    DETERMINERS,
    IMPERATIVES,
    LIGHT,
    SEPARATORS,
)
from .lexicon import OPEN_LISTS, Role
from .phrases import words
from .site import Site, is_in_phrase, last_item

_ORDERS = (IMPERATIVES - {"change", "increase", "decrease", "discharge", "use"}) | {"for", "to"}
# "No relief of the pain" leaves the pain.
_ASPECTS = words("relief resolution improvement control name cause worsening radiation source dose")
_ENDS_SCOPE = (Role.WILL, Role.REFUSED, Role.NO, Role.NOT)


def reaches(cue: Word, earlier: list[Word], between: list[Word], site: Site) -> bool:
    texts = [word.text for word in between]
    if is_in_phrase(between) or any(word.role is Role.REASON for word in between[1:]):
        return False
    if any(first in _ASPECTS and second == "of" for first, second in pairwise(texts)):
        return False
    if texts.count(")") > texts.count("(") or (texts and texts[0] in SEPARATORS):
        return False
    if "-" in texts[1:] or ":" in texts[1:]:
        return cue.text in OPEN_LISTS and "-" not in texts
    if any(_starts_anew(first, second) for first, second in pairwise(between)):
        return False
    if "(" in texts and not ASSERTING.isdisjoint(texts[texts.index("(") :]):
        return False
    if "," not in texts and "and" not in texts:
        return True
    rest = [word.text for word in site.after]
    if "or" in rest or "nor" in rest or "or" in texts[-len(last_item(between)) - 1 :]:
        return True
    if "or" in texts and "," in texts[texts.index("or") :] and cue.text not in OPEN_LISTS:
        return [*texts, *rest].count(",") > 2
    tail = next((index for index, text in enumerate(rest) if text in SEPARATORS), len(rest))
    item = [*(word.text for word in last_item(between)), *rest[:tail]]
    if not ASSERTING.isdisjoint(item) or any(text[0].isdigit() for text in item):
        return cue.text in OPEN_LISTS and "," not in texts
    if cue.text in OPEN_LISTS:
        return True
    if site.name[0].text in _ORDERS or not (DETERMINERS - {"any"}).isdisjoint(item[:1]):
        return False
    if "," not in texts:
        return site.kind is not Kind.INTERVENTION or cue.text != "without"
    is_in_mid_list = any(word.text == "," for word in earlier)
    is_list = cue.role is Role.NO or "any" in texts
    return is_list and cue.text != "without" and not is_in_mid_list


def _starts_anew(previous: Word, word: Word) -> bool:
    """True at the verb of "CT without contrast showed", and at a list's next order or cue."""
    if word.text in VERBS and previous.text not in LIGHT | SEPARATORS:
        return previous.role is Role.NONE
    if word.role is Role.ONGOING and word.text.endswith(" for"):
        return True
    is_order = word.text in _ORDERS or word.text.startswith("continu") or word.role in _ENDS_SCOPE
    return previous.text in (",", "and") and (is_order or word.text == "with")
