"""Whether the clause around a phrase looks back or ahead."""

import re

from .note import Note

PAST, UNKNOWN, FUTURE = -1, 0, 1

_CUE = re.compile(
    # "Be seen" and "is scheduled" look ahead despite their participles.
    r"\b(?:(?P<future>(?:will|shall|should|to|[a-z]{1,4}'ll)(?: not)? be \w{2,20}"
    r"|will|shall|should|[a-z]{1,4}'ll|going to|(?:re)?schedul(?:e|ed)|plan(?:s|ned|ning)?|booked"
    r"|due(?! to)|expected|upcoming|awaiting|recommend(?:ed)?|advised|instructed|please"
    r"|to (?:return|start|begin|see|come|have|undergo|follow|repeat)|rtc|recheck)"
    r"|(?P<weak>follow[ -]?up|f/u|return|review|repeat|appointment|next|continue|start|stop|see)"
    r"|(?P<past>was|were|had|did|been|since|ago|last|began|begun|came|fell|felt|went|underwent|saw"
    r"|seen|took|got|gave|given|woke|became|broke|ran|left(?= the| for)|found|done|onset|hurt"
    r"|(?!need|bleed|proceed|exceed|feed|speed)[a-z]{2,20}ed))\b"
)
_DIRECT_CUE = re.compile(r"\b(?:(?P<past>since|last|past)|next|coming) (?:early |late |mid-?)?$")


def tense_at(note: Note, start: int, end: int) -> int:
    """The direction of the sentence's nearest cue before the phrase, else of its first after it.

    Words like "follow-up" and "repeat" are often nouns, so they count only without other cues.
    """
    if direct := note.before(_DIRECT_CUE, start):
        return PAST if direct["past"] else FUTURE
    first, last = note.sentence_around(start)
    before = list(_CUE.finditer(note.text, first, start))
    after = list(_CUE.finditer(note.text, end, last))
    if before and before[-1]["weak"] and _opens_clause(note, before[-1].start(), first):
        return PAST if after and after[0][0] in ("was", "were", "showed", "revealed") else FUTURE
    for cue in (*reversed(before), *after):
        if not cue["weak"]:
            return PAST if cue["past"] else FUTURE
    return FUTURE if before else UNKNOWN


def _opens_clause(note: Note, position: int, sentence_start: int) -> bool:
    """A cue that opens its clause is an instruction: "Sutures placed, review on Friday"."""
    return position == sentence_start or note.text.endswith((", ", ": ", "- "), 0, position)
