"""Events that were there before the time that they are told with."""

import re

from ...reasoning.link import Mention
from . import words as w
from .outline import Outline
from .phrases import Phrase
from .readings import Distance, How, OwnTime
from .words import TIME

_CHANGES = w.CHANGE_VERBS | {"reviewed"}
_LONGEST_LEAD = 8
_CARE = (
    r"(?:re-?)?(?:evaluation|assessment)|treatment|control|surveillance|monitoring|removal"
    r"|reversal|resolution|excision|resection|repair|withdrawal|discontinuation|cessation|end|out"
    r"|completion|complications?|effects?|progression|worsening|improvement|died|last dose"
)
_NAME = r"(?:(?!(?:and|then|to|with|for|started|began) )\S+ ){0,4}\Z"
# The words before the name of something that had begun already.
_ENDED = re.compile(
    r"(?:\A| )(?:(?:stopp|discontinu|ceas|complet|finish)(?:ed|ing)|quit(?:ting)?|off|stop|hold"
    rf"|(?:switched|changed|converted|weaned|died) from|(?:{_CARE}) of) {_NAME}"
)
_UNDER_WAY = re.compile(
    r"(?:\A| )(?:(?:was|were|is|been|remain(?:s|ed)|continue[sd]) (?:still |already )?"
    rf"(?:on|taking|using|receiving|doing)|continue[sd]?) {_NAME}"
)
_CARE_OF = re.compile(rf"(?:{_CARE})\Z")


def was_there(outline: Outline, event: Mention, own: OwnTime) -> bool:
    """Whether the time is that of a change in the event: "warfarin was stopped on 4 May"."""
    if own.how not in (How.AT, How.FOR) and not own.direction:
        return False
    index = outline.index_of(event)
    words = outline.phrases[index].words
    if own.distance <= Distance.NEXT_PHRASE and own.time[0] > event[0]:
        words = [*words, *outline.phrase_of(own.time).words]
    changes = [word for word in words if word.text in _CHANGES]
    if any(event[0] <= change.start < event[1] for change in changes):
        return False
    is_running = own.how is How.FOR or not own.lead.isdisjoint(("since", "from"))
    if own.distance is not Distance.SEQUEL:
        lead = _words_before(outline, index, event)
        # "Evaluation of a cough for 3 days" tells of the cough itself.
        if (ended := _ENDED.search(lead)) and not (is_running and " of " in ended[0]):
            return True
        if not is_running and not own.direction and _UNDER_WAY.search(lead):
            return True
    for change in changes:
        is_between = own.distance > Distance.NEXT_PHRASE or change.start < own.time[0]
        if change.start >= event[1] and is_between:
            # So does "worsening for 3 days".
            return not (is_running and change.text.endswith("ing"))
    return False


def is_of_its_object(phrase: Phrase, event: Mention, own: OwnTime) -> bool:
    """Whether the time is the pain's in "evaluation of pain, which began on 4 May"."""
    if own.time[0] < event[0] or (own.distance is not Distance.SEQUEL and own.how is not How.FOR):
        return False
    at = next((i for i, word in enumerate(phrase.words) if word.end >= event[1]), 0)
    name, *rest = [word.text for word in phrase.words[at : at + 3]] or [""]
    return rest[:1] == ["of"] and TIME not in rest and bool(_CARE_OF.match(name))


def _words_before(outline: Outline, index: int, event: Mention) -> str:
    phrase = outline.phrases[index]
    before = outline.phrases[index - 1].words[-1:] if phrase.cue == ("from",) else []
    words = [*(word.text for word in before), *phrase.cue]
    words += [word.text for word in phrase.words if word.end <= event[0]]
    return "".join(f"{word} " for word in words[-_LONGEST_LEAD:])
