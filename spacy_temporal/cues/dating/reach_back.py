"""Which earlier phrases of its sentence a time speaks for.

This is read from the words alone, so a happening that nobody marked still keeps its own time.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...text.tense import VERBS
from . import words as w
from .outline import FARTHEST
from .phrases import Phrase
from .readings import How
from .words import TIME, Joint

_VISITS = w.ENCOUNTERS | {"discharge", "discharged", "visit", "appointment", "review"}
_BOOKINGS = ("appointment", "appt", "consultation", "visit", "follow-up", "scheduled", "booked")
_BARE_FINDING = ("show", "reveal", "demonstrate", "confirm", "identify", "detect")
# How many phrases of the sentence before "It began on 4 May" can be meant.
_RECAP = 6
_SUBORDINATE = (Joint.ELSEWHEN, Joint.WHERE)
LISTED = (Joint.AND, Joint.COMMA)


_MAIN_CLAUSE = {"since": How.UPON, "before": How.BY, "to": How.BY} | dict.fromkeys(
    ("after", "following"), How.FROM
)
Reached = Iterator[tuple[int, How | None]]


def is_relative(phrase: Phrase) -> bool:
    return bool(phrase.cue) and phrase.cue[-1] in w.RELATIVE_TO and phrase.joint in _SUBORDINATE


def main_clause_by(phrase: Phrase) -> How:
    """Where the main clause lies, given the date in "after a fall on 4 May" or "while skiing"."""
    if phrase.cue[-1] == "since" and not phrase.texts.isdisjoint(_VISITS):
        return How.FROM
    return _MAIN_CLAUSE.get(phrase.cue[-1], How.AT)


def reach_back(
    phrases: Sequence[Phrase], index: int, first: int, *, lists: str, is_start: bool
) -> Reached:
    """The earlier phrases that a closing time covers, with a weaker reading where one is due.

    lists: Whether it covers the items before it in "any" list, in one closed by "and", in one
        that also has a past "verb", or in "none".
    is_start: It says when a complaint began, and so is not the time of the visit for it.
    """
    how: How | None = None
    for place in range(index, max(0, first - _RECAP * continues(phrases[index])), -1):
        phrase, before = phrases[place], phrases[place - 1]
        if place == index and is_relative(phrase) and not continues(phrase):
            how = main_clause_by(phrase)
            if how is How.AT and is_start:
                return
            is_start = how is not How.AT
        elif place == index and continues(phrase):
            # In "8 days after admission (4 May)" the date may be that of either.
            if phrase.opens_paragraph or (before.counts_from and "(" in phrase.cue):
                return
            if phrase.joint is Joint.STOP and not _may_be_meant(before, phrase):
                return
            # "A fall, with pain that began": only the last complaint is meant.
            is_start = is_start or not phrase.is_only_time
        elif place == index - 1 and continues(phrases[index]) and _is_label(phrase):
            pass
        elif phrase.joint in LISTED:
            if place == index and opens_with(phrase, w.SEQUEL_VERBS):
                lists = "none"
            elif not _is_one_list(phrases, place, index, lists):
                return
            elif TIME not in before.texts and not before.texts.isdisjoint(w.LONG_STANDING):
                continue
        elif phrase.joint in (Joint.WITH, Joint.PURPOSE):
            is_visit = not before.texts.isdisjoint(w.ENCOUNTERS)
            is_lasting = before.tense == "present" and before.texts.isdisjoint(_BOOKINGS)
            if is_lasting or (is_visit and is_start):
                return
            if phrase.joint is Joint.PURPOSE and phrase.cue != ("for",) and not before.tense:
                return
            if phrase.tense or (not before.tense and before.texts & w.LONG_STANDING):
                return
        elif phrase.joint is Joint.VERB:
            heads = (i for i in range(place - 1, first, -1) if phrases[i].joint is Joint.SUBJECT)
            head = next(heads, first)
            if phrases[head].texts.isdisjoint({*w.PERSONS, TIME}):
                yield head, None
            return
        else:
            return
        is_onset = place == index and is_start and continues(phrase)
        if TIME in before.texts and not is_onset and before.texts.isdisjoint(w.ENCOUNTERS):
            return
        yield place - 1, how


def continues(phrase: Phrase) -> bool:
    """Whether it only says when the thing before it was: "which began on 4 May", "(2010)"."""
    if phrase.joint in (*w.APART, Joint.THEN, Joint.LATER, Joint.VERB):
        return False
    rest = phrase.texts - w.FILLERS - w.ONSET_VERBS - w.CHANGE_VERBS - {TIME}
    rest = {text for text in rest if not text.endswith("ly")}
    rest -= {"seen"} if "first" in phrase.texts else set()
    if phrase.joint in (Joint.STOP, Joint.SUBJECT):
        is_about_it = not phrase.texts.isdisjoint(w.COMPLAINT_WORDS | w.ONSET_VERBS)
        is_other = not phrase.texts.isdisjoint(w.PERSONS - w.COMPLAINT_WORDS)
        is_other |= "back" in phrase.texts and "pain" in phrase.texts
        return is_about_it and not is_other and rest <= w.COMPLAINT_WORDS | w.DETERMINERS
    return rest <= {"duration", "history", "hx"}


def _may_be_meant(before: Phrase, sentence: Phrase) -> bool:
    """Whether "It began on 4 May" or "The pain began" can speak of the phrase before it."""
    if "pain" in sentence.texts:
        return any(text.endswith(("pain", "ache")) for text in before.texts)
    is_old = before.joint in w.APART or not before.texts.isdisjoint(w.LONG_STANDING)
    is_dated = TIME in before.texts and before.tense == "past"
    return not is_dated and (not is_old or sentence.texts.isdisjoint({"symptoms", "symptom"}))


def _is_label(phrase: Phrase) -> bool:
    """Whether a time passes through it: "Duration: 3 days", "DVT (left leg, 2017)"."""
    return phrase.texts <= {"duration", "onset", "date"} or "(" in phrase.cue


def _is_one_list(phrases: Sequence[Phrase], place: int, index: int, lists: str) -> bool:
    phrase, before, last = phrases[place], phrases[place - 1], phrases[index]
    if lists == "none" or phrase.has_subject or opens_with(phrase, VERBS | w.CHANGE_VERBS):
        return False
    if before.tense and "first" in before.texts and not before.has_subject:
        return False
    if before.tense and (phrase.tense or _goes_on(last)) and not continues(last):
        return False
    first = place
    while first > max(0, place - FARTHEST) and phrases[first].joint in LISTED:
        first -= 1
    run = phrases[first : index + 1]
    is_preamble = bool(run[0].words) and run[0].words[0].text in w.PREPOSITIONS and not run[0].tense
    if phrase.joint is Joint.COMMA and is_preamble:
        return False
    if any(each.joint is Joint.AND for each in phrases[place : index + 1]):
        # Where other items have times of their own, a comma parts them.
        if phrase.joint is Joint.COMMA and any(TIME in each.texts for each in run[:-1]):
            return False
    elif lists != "any" or any(TIME in each.texts for each in run[:-1]) or phrase.tense:
        return False
    if lists == "verb":
        clause = phrases[first - (phrases[first].joint in (Joint.WITH, Joint.PURPOSE)) : index + 1]
        return any(each.tense == "past" for each in clause)
    return True


def _goes_on(phrase: Phrase) -> bool:
    """Whether a verb follows its time: "and an MRI yesterday excluded stones"."""
    texts = [word.text for word in phrase.words]
    return any(a == TIME and b.endswith("ed") for a, b in pairwise(texts))


def opens_with(phrase: Phrase, verbs: frozenset[str]) -> bool:
    """Whether its first word, after any pronoun and auxiliary, is one of these."""
    for word in phrase.words[:4]:
        if word.text in verbs or (word.text in _BARE_FINDING and verbs >= w.FINDING_VERBS):
            return True
        if word.text not in w.FILLERS and word.text not in ("did", "not"):
            break
    return False
