"""Whether a time lies back or ahead, by the tense and the other cues of its clause."""

import re

from ..text.tense import PAST_VERBS
from .note import NoteText
from .words import any_of

PAST, UNKNOWN, FUTURE = -1, 0, 1

_CUE = re.compile(
    # "Be seen" and "is scheduled" look ahead despite their participles.
    r"\b(?:(?P<future>(?:will|shall|should|to|can|may|must|[a-z]{1,4}'ll)(?: not)? (?:be|have|get)"
    r"(?: \w{2,20})?|will|shall|should|[a-z]{1,4}'ll|going to|(?:re)?schedul(?:e|ed)"
    r"|plan(?:s|ned|ning)?|(?:re)?book(?:ed)?|due(?! to (?!have|be|start|see))|expected|upcoming"
    r"|await(?:s|ing)?|recommend(?:ed)?|advised|instructed|please|anticipated?|pending|aim(?:ing)?"
    r"|(?:arranged|listed|set|postponed|moved|requested|ordered) (?:for|to|until)|needs?|edd|tci"
    r"|(?:is|are|am|s?he's|we're) (?:having|flying|travell?ing|seeing|starting|leaving|coming"
    r"|moving|getting married|being (?:seen|admitted|discharged))|expires"
    r"|to (?:return|start|begin|see|come|undergo|follow|repeat|attend|stop|continue|call)|rt[co]"
    r"|recheck|(?:wants?|hopes?|hoping|intends?|wishes|would like|ok(?:ay)?) to|is(?= on $))"
    r"|(?P<weak>follow[ -]?up|f/u|return|review|r/v|repeat|appointment|appt|next|continue|start"
    r"|stop|see|resume|restart|hold|remove|call|come|check|discharge|starts|returns|begins|home"
    r"|bring|sees|goes|leaves|flies|comes|ends?|finish(?:es)?|admit(?! date)"
    r"|is(?= this )|ha(?:s|ve)(?= an? (?:\S{1,20} ){1,3}on )"
    r"|for (?:theatre|the or))"
    rf"|(?P<past>{any_of(PAST_VERBS)}|been|since|ago|last|left(?= the| for)|onset"
    r"|s/p|lmp|history|hx|(?!need|bleed|proceed|exceed|feed|speed|red\b|bed\b|med\b)[a-z]{2,20}ed))\b"
)
_DIRECT_CUE = re.compile(
    r"\b(?:(?P<past>since|last|past|(?:biopsy|labs|bloods|results?|cultures?|swabs?|scan|ct|mri"
    r"|x-ray|report|note) from)|next|coming) (?:early |late |mid-?)?$"
)
_LOOKS_AHEAD = re.compile(r"\b(?:until|till|by|for) (?:the )?$")
_PROPOSAL = re.compile(
    r"agreed|told|asked|discussed|offered|referred|encouraged|decided|elected|opted|counsell?ed"
    r"|reminded|invited|suggested|consented|ordered|arranged|requested|informed|explained"
)
_CONDITION = re.compile(r"\b(?:if|unless) [^.,;]{1,36}$")
_NEXT_STEP = re.compile(
    r"(?:,|\b(?:with|and|for))(?: (?!normal|improv|resol|clear)[\w/-]{1,15}){0,2} "
    r"(?:follow[ -]?up|f/u|review|return|repeat|check|appointment|appt|visit|labs|bloods|[bc]mp|cbc"
    r"|inr|u&es?|tsh|tfts?|lfts?|clinic)\b"
)
_REPORTED = ("was", "were", "showed", "revealed", "demonstrated", "confirmed")
_HEADING = re.compile(
    r"\b(?:(?P<plan>plan|recommendations?|instructions|follow[ -]?up|disposition)"
    r"|history|hpi|pmh|exam(?:ination)?|results|course)(?: ?:|\r)"
)
_HEADING_REACH = 600


def tense_at(note: NoteText, start: int, end: int) -> int:
    """The direction of the sentence's nearest cue before the phrase, else of its first after it.

    Words like "follow-up" and "repeat" are often nouns, so they count only without other cues.
    """
    if direct := note.before(_DIRECT_CUE, start):
        return PAST if direct["past"] else FUTURE
    first, last = note.sentence_around(start)
    before = list(_CUE.finditer(note.text, first, start))
    after = list(_CUE.finditer(note.text, end, last))
    if before and before[-1]["weak"] and _opens_clause(note, before[-1].start(), first):
        return PAST if after and after[0][0] in _REPORTED else FUTURE
    for cue in (*reversed(before), *after):
        if not cue["weak"]:
            return PAST if cue["past"] else FUTURE
    return FUTURE if before or note.before(_LOOKS_AHEAD, start) else UNKNOWN


def direction_at(note: NoteText, start: int, end: int) -> int:
    """The tense; without a sign of one, ahead in a plan and back anywhere else."""
    if tense := tense_at(note, start, end):
        return tense
    headings = list(_HEADING.finditer(note.text, max(0, start - _HEADING_REACH), start))
    return FUTURE if headings and headings[-1]["plan"] else PAST


def is_proposed(note: NoteText, position: int) -> bool:
    """Whether a plan leads up to `position`, though the last verb may be in the past.

    As in "we discussed a scan in 6 months", "discharged with follow-up in" or "if not cleared in".
    """
    first, _ = note.sentence_around(position)
    if note.before(_CONDITION, position):
        return True
    verbs = [cue for cue in _CUE.finditer(note.text, first, position) if not cue["weak"]]
    if not verbs:
        return False
    last = verbs[-1]
    return bool(_PROPOSAL.fullmatch(last[0]) or _NEXT_STEP.search(note.text, last.end(), position))


def _opens_clause(note: NoteText, position: int, sentence_start: int) -> bool:
    """A cue that opens its clause is an instruction: "Sutures placed, review on Friday"."""
    return position == sentence_start or note.text.endswith((", ", ": ", "- "), 0, position)
