"""Which later phrases a time speaks for."""

from collections.abc import Sequence

from ...text.tense import PRESENT_VERBS, VERBS
from . import words as w
from .phrases import Phrase
from .reach_back import LISTED, Reached, opens_with
from .readings import How
from .words import TIME, Joint

_NEW_CLAUSE = (Joint.VERB, Joint.SUBJECT, Joint.THEN)
_REFERRING = ("it", "this", "these", "they")


def reach_on(
    phrases: Sequence[Phrase], index: int, stop: int, *, is_list: bool, is_length: bool
) -> Reached:
    """The later phrases that a time in mid-clause covers: "admitted on 4 May with fever"."""
    for place in range(index + 1, stop):
        phrase, before = phrases[place], phrases[place - 1]
        if phrase.counts_from and place == index + 1:
            continue
        # "A woman, widowed in 2020, with arthritis."
        is_aside = place == index + 1 and before.cue == (",",) and not before.has_subject
        if is_aside and phrase.cue == (",", "with") and before.texts.isdisjoint(w.ENCOUNTERS):
            return
        if phrase.joint is Joint.WITH and (is_list or not is_length or before.texts & w.UNWELL):
            is_list = True
        elif is_length:
            if not is_list or phrase.joint not in LISTED or phrase.tense or phrase.has_subject:
                return
        elif phrase.joint is Joint.PURPOSE:
            if before.texts.isdisjoint(w.CARE_VERBS):
                yield place, How.BY
                return
            is_list = True
        elif phrase.joint is Joint.WHERE or (phrase.cue == (":",) and TIME not in phrase.texts):
            is_list = True
        elif phrase.joint in (*LISTED, Joint.WHICH, Joint.BUT, Joint.VERB):
            is_cleft = phrase.cue == ("that",) and before.texts >= {"it", "was"}
            is_sequel = is_cleft or opens_with(phrase, w.SEQUEL_VERBS)
            is_item = is_list and phrase.joint in LISTED and not phrase.tense
            if not (is_sequel or is_item or (before.joint is Joint.ASIDE and ")" in phrase.cue)):
                return
            if not (is_sequel or is_item or opens_with(phrase, VERBS - PRESENT_VERBS)):
                return
            is_list = True
        else:
            return
        if TIME in phrase.texts and phrase.joint in LISTED:
            return
        yield place, None


def reach_down(phrases: Sequence[Phrase], index: int, stop: int, *, is_now: bool) -> Reached:
    """The phrases up to `stop` that an opening time covers, less those told of another time."""
    how: How | None = None
    is_apart, has_clause = False, bool(phrases[index].tense)
    for place in range(index + 1, stop):
        phrase, before = phrases[place], phrases[place - 1]
        opens_clause = phrase.has_subject or opens_with(phrase, VERBS)
        if phrase.joint is Joint.STOP:
            how, is_apart, has_clause = None, False, False
        if phrase.joint in w.APART or "who" in phrase.cue:
            is_apart = True
        elif phrase.joint is Joint.PURPOSE and not is_apart:
            if before.texts.isdisjoint(w.CARE_VERBS):
                is_apart = True
                yield place, How.BY
        elif is_apart and phrase.joint not in (Joint.WITH, Joint.PURPOSE, Joint.WHICH):
            is_main = not has_clause and phrase.tense is not None
            is_apart = not (opens_clause or is_main or phrase.joint in _NEW_CLAUSE)
        if is_apart:
            continue
        if has_clause and not is_now and phrase.tense == "present":
            how = How.FROM if phrase.joint is Joint.LATER else None
            is_apart = how is None
        elif phrase.joint is Joint.LATER and has_clause:
            how = How.FROM
        elif phrase.joint is Joint.THEN and has_clause:
            how = how or How.UPON
        # "In 2015 he had had a stroke" is dated, but not "on 4 May he came, and had had a fever".
        is_older = is_past_perfect(phrase) and (has_clause or is_now or "already" in phrase.texts)
        has_clause = has_clause or phrase.tense is not None
        if not is_apart:
            yield place, How.BY if is_older else how


def is_past_perfect(phrase: Phrase) -> bool:
    texts = [word.text for word in phrase.words]
    if "had" not in texts or phrase.tense != "past":
        return False
    following = [text for text in texts[texts.index("had") + 1 :] if text != "already"]
    return bool(following) and following[0] in ("had", "been", "undergone", "taken", "received")


def tells_findings(phrase: Phrase) -> bool:
    """Whether a sentence goes on with the test before it: "It showed ..."."""
    texts = [word.text for word in phrase.words[:3] if word.text != "also"]
    is_finding = len(texts) > 1 and texts[1] in w.FINDING_VERBS - {"grew"}
    return is_finding and texts[0] in _REFERRING and not phrase.opens_paragraph
