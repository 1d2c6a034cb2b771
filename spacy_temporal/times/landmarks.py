"""The words for events that other times count from."""

import re

from .note import NoteText
from .steps import STORY
from .timex import ADMISSION, BIRTH, DISCHARGE, NOTE, OPERATION

PRESENTATION = "presentation"  # The admission, or in a note without one, the visit itself.
TREATMENT = "last treatment"  # What a follow-up counts from.
DAY_COUNT = "day count"  # Whatever a bare "day 5" counts from.

ANY_OPERATION = r"surgery|operation|operated|procedure|operating (?:room|theat\w\w)|theatre"
NAMED_OPERATION = (
    r"[a-z]{4,28}(?:tomy(?<!anatomy)|plasty|pexy|rrhaphy|desis)|resection|excision|repair"
    r"|transplant(?:ation)?|replacement|bypass|fixation|amputation|reconstruction|fusion|cabg"
    r"|orif|t[hk][ar]|turp|tavr|ca?esarean|c-section|lscs|lap (?:chole|appy)|whipple|arthroscopy"
    r"|laparoscopy|debridement|transplanted|resected|excised|amputated"
    r"|t?evar|[am]vr|tavi|turbt|acdf|[pt]lif|tah|vats|hartmann'?s|nissen"
)
# What notes put a date after, with no word between.
DATED_EVENT = (
    rf"(?:{NAMED_OPERATION}|[a-z]{{2,20}}(?:scopy|gram|graphy)|surgery|admitted|discharged|seen"
    r"|started|stopped|placed|removed|done|drawn|performed|diagnosed|dx(?:'?d)?|due|lmp|edd|ct|mri|cxr|echo"
    r"|tte|cath|ekg|ecg|egd|biopsy|x-ray|labs|cultures?|appt|appointment|visit|extubated|intubated"
    r"|adm|d/c'd|tci|documented|dispensed|excised|inserted|fitted|operated|hospitali[sz]ed|vaccinated)"
)
_MILESTONE = re.compile(
    rf"\b(?:(?P<{ADMISSION}>(?:re-?)?admi(?:ssion|tted|t)|hospitali[sz](?:ation|ed)|hospital stay)"
    rf"|(?P<{DISCHARGE}>discharged?|d/c|going home|leaving (?:the )?hospital)"
    rf"|(?P<{OPERATION}>{ANY_OPERATION}|{NAMED_OPERATION}|op|operative(?:ly)?)"
    rf"|(?P<{BIRTH}>birth|born|life)"
    rf"|(?P<{PRESENTATION}>present(?:ation|ing|ed)|arriv(?:al|ing|ed)|attendance)"
    rf"|(?P<{NOTE}>today|now|this (?:visit|appointment|consultation|encounter)))\b"
)
_STOP = (
    r"(?:s?he|they|we|i|it|there|the|an?|his|her|their|patient|pt|was|were|is|are|ha[sd]|have|will"
    r"|and|or|but|with|without|for|on|in|at|to|by|from|when|while|which|that|because|as|due|showed"
    r"|revealed|demonstrated|of|then|this|no|if|so)\b"
)
_WORD = r"[a-z][a-z0-9/-]{0,30}"
_OBJECT = re.compile(
    r"(?: to)?[ -](?:(?:s?he|they|the patient)(?: was| were| had(?: been)?)? "
    rf"(?P<verb>{_WORD})"
    r"|(?P<determiner>(?:the|an?|his|her|their|this|that|being) )?(?:patient's )?"
    r"(?P<start>(?:start|onset|initiation|beginning|end|completion|cessation|date|time) of "
    r"(?:the |his |her )?)?"
    rf"(?P<noun>(?!{_STOP}){_WORD}(?: (?!{_STOP}){_WORD}){{0,3}}))"
)
_VERB_IN_NOUN = re.compile(r" [a-z]{2,20}ed\b.*")
_RELATIVE = re.compile(
    r"\b(?:(?:grand)?(?:mother|father|parent|son|daughter)s?|brothers?|sisters?|siblings?|aunts?"
    r"|uncles?|cousins?|niece|nephew|m[ou]m|dad|grand[mp]a|wife|husband|[mp]g[mf]|family h\w{1,6}"
    r"|fhx?)\b(?! (?:report|sa[yi]|state|notice|noted|recall|observed|brought))"
)
_PATIENT = re.compile(r"\b(?:patient|pt|proband|baby|infant)\b(?!')")


def read_origin(note: NoteText, position: int) -> tuple[str, int | None]:
    """What the words after "before" or "after" name, and where they end."""
    found = note.after(_OBJECT, position)
    if found is None:
        return STORY, None
    words = found["verb"] or _VERB_IN_NOUN.sub("", found["noun"])
    end = found.start("verb" if found["verb"] else "noun") + len(words)
    milestone = _MILESTONE.search(note.text, found.start(), end)
    if milestone and milestone.lastgroup:
        return milestone.lastgroup, milestone.end()
    return (found["start"] or "") + words, end


def is_about_relative(note: NoteText, position: int) -> bool:
    """Whether the last person that the sentence names before `position` is not the patient."""
    first, _ = note.sentence_around(position)
    relatives = list(_RELATIVE.finditer(note.text, first, position))
    return bool(relatives) and not _PATIENT.search(note.text, relatives[-1].end(), position)
