"""Sentences cut into phrases at punctuation and at the words that join clauses."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...reasoning.link import Mention
from ...sentences import sentence_starts
from . import words as w
from .words import TIME, Joint

_WORD = re.compile(
    r"on and off|off and on|w/(?!\w)|->|--|\w+(?:(?:[-/.']|(?<=\d)[:,](?=\d))\w+)*|[^\w\s]", re.I
)
_PLAIN = str.maketrans("–—’[]", "--'()")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r")
_LONGEST_JOINT = max(map(len, w.JOINTS))
_JOINT_OPENERS = {cue[0] for cue in w.JOINTS}
# "3 days after": what follows is another happening, from which the time counts.
_COUNTS_FROM_NEXT = re.compile(
    r"\b(?:after|before|following|post|prior|into|since|to|from|s/p)\Z", re.I
)
_LONGEST_ASIDE = 12
_PARTICIPLES = frozenset(
    {"given", "drawn", "taken", "performed", "done", "placed", "inserted", "fitted", "sustained"}
    | {"obtained", "replaced", "diagnosed", "implanted", "prescribed"}
)
_WHOLE_OBJECTS = ("surgery", "admission", "discharge", "operation", "presentation", "diagnosis")
_BEFORE_PROGRESSIVE = w.VERBS | {"been", "be", "still", "also", "start", "starts", "kept"}


class Word(NamedTuple):
    text: str
    start: int
    end: int


@dataclass
class Phrase:
    """`counts_from` is the time, such as "3 days after", whose object this phrase is."""

    joint: Joint
    cue: tuple[str, ...] = ()
    words: list[Word] = field(default_factory=list)
    opens_paragraph: bool = False
    counts_from: Mention | None = None
    texts: set[str] = field(default_factory=set)
    tense: str | None = None

    def add(self, word: Word, tense: str | None) -> None:
        self.words.append(word)
        self.texts.add(word.text)
        self.tense = self.tense or tense

    def split(self, place: int) -> list["Phrase"]:
        head, tail = self.words[:place], self.words[place:]
        return [
            replace(self, words=head, texts={word.text for word in head}),
            Phrase(Joint.SUBJECT, words=tail, texts={word.text for word in tail}),
        ]

    @property
    def has_subject(self) -> bool:
        return any(word.text in w.SUBJECTS for word in self.words[:2])

    @property
    def is_only_time(self) -> bool:
        return TIME in self.texts and self.texts - w.FILLERS == {TIME}


def find_phrases(text: str, events: Sequence[Mention], times: Sequence[Mention]) -> list[Phrase]:
    """The whole text's phrases. A sentence's first has the joint STOP. No event is cut."""
    words = _without_plain_brackets(list(_find_words(text, times)))
    inside = _inside_events(words, events)
    stops = _stops(text, words)
    phrases, has_verb, index = [Phrase(Joint.STOP, opens_paragraph=True)], False, 0

    def join(joint: Joint, cue: tuple[str, ...] = ()) -> None:
        if phrases[-1].words:
            phrases.append(Phrase(joint))
        # "Then" after a full stop is kept in the cue only.
        phrases[-1].joint = max(phrases[-1].joint, joint, key=lambda each: each.value)
        phrases[-1].cue += cue

    while index < len(words):
        word = words[index]
        if index in stops and index not in inside:
            join(Joint.STOP)
            phrases[-1].opens_paragraph |= stops[index]
        if cue := () if index in inside else _joint_at(words, index, inside):
            if w.JOINTS[cue] in w.APART and phrases[-1].joint is Joint.STOP:
                # An empty phrase keeps the sentence's start, so that this one can be apart.
                phrases.append(Phrase(w.JOINTS[cue]))
            join(w.JOINTS[cue], cue)
            index += len(cue)
            continue
        phrase, tense = phrases[-1], _tense(words, index)
        has_verb = has_verb and (phrase.joint is not Joint.STOP or bool(phrase.words))
        if phrase.words and index not in inside:
            if _opens_subject(words, index) and phrase.words[-1].text not in w.DETERMINERS:
                join(Joint.SUBJECT)
            elif phrase.counts_from and not phrase.tense and _ends_object(phrase, word):
                join(Joint.SUBJECT)
            elif tense and not has_verb and _is_modifier(phrases):
                join(Joint.VERB)
            elif phrase.tense and (object_at := _dated_object(phrase, words, index)):
                phrases[-1:] = phrase.split(object_at)
        phrases[-1].add(word, tense)
        has_verb = has_verb or (tense is not None and phrases[-1].joint is not Joint.WHICH)
        if word.text == TIME and _COUNTS_FROM_NEXT.search(text, word.start, word.end):
            following = words[index + 1].text if index + 1 < len(words) else "."
            if following not in w.SUBJECTS | w.VERBS and (following,) not in w.JOINTS:
                phrases.append(Phrase(Joint.ELSEWHEN, counts_from=(word.start, word.end)))
        index += 1
    return phrases


def _find_words(text: str, times: Sequence[Mention]) -> Iterator[Word]:
    plain, position = text.translate(_PLAIN), 0
    for start, end in (*times, (len(text), len(text))):
        if start < position:
            continue
        for match in _WORD.finditer(plain, position, start):
            yield Word(match[0].lower().replace(TIME, "at"), *match.span())
        if start < end:
            yield Word(TIME, start, end)
        position = end


def _without_plain_brackets(words: list[Word]) -> list[Word]:
    """Drop the closing bracket of "CT (4 May) showed", and both of "CT (chest) on 4 May"."""
    dropped, opened = set(), None
    for index, word in enumerate(words):
        if word.text == "(":
            opened = index
        elif word.text == ")" and opened is not None and index - opened <= _LONGEST_ASIDE:
            if all(inner.text != TIME for inner in words[opened:index]):
                marks = (i for i in range(opened, index + 1) if not words[i].text[0].isalnum())
                dropped.update(marks)
            opened = None
        elif word.text == "." and index and words[index - 1].text in w.ABBREVIATIONS:
            dropped.add(index)
    return [word for index, word in enumerate(words) if index not in dropped]


def _inside_events(words: list[Word], events: Sequence[Mention]) -> set[int]:
    """The words that go on with an event that an earlier word began."""
    starts, inside = [word.start for word in words], set[int]()
    for start, end in events:
        inside.update(range(bisect_right(starts, start), bisect_right(starts, end - 1)))
    return inside


def _stops(text: str, words: list[Word]) -> dict[int, bool]:
    """The words that open a sentence, and whether each also opens a paragraph."""
    ends, stops = [word.end for word in words], {}
    for start in sentence_starts(text)[1:]:
        index = bisect_right(ends, start)
        if 0 < index < len(words) and words[index].start >= start:
            gap = text[words[index - 1].end : words[index].start]
            is_paragraph = bool(_BLANK_LINE.search(gap))
            if is_paragraph or "." in gap or not _is_wrapped(text, words, index):
                stops[index] = is_paragraph
    return stops


def _is_wrapped(text: str, words: list[Word], index: int) -> bool:
    """Whether a new line goes on with the sentence, by the words on either side of the break."""
    opener = text[words[index].start : words[index].end]
    is_attached = opener in w.PREPOSITIONS and _leads_to_time(words, index)
    return is_attached or opener in ("and", "of", "which") or words[index - 1].text in w.UNFINISHED


def _joint_at(words: list[Word], index: int, inside: set[int]) -> tuple[str, ...]:
    if words[index].text not in _JOINT_OPENERS:
        return ()
    texts = tuple(word.text for word in words[index : index + _LONGEST_JOINT])
    cue = next((texts[:n] for n in range(len(texts), 0, -1) if texts[:n] in w.JOINTS), ())
    if not cue or cue[0] in (",", ")"):
        return cue
    if cue == ("having",) and index and words[index - 1].text in _BEFORE_PROGRESSIVE:
        return ()
    if w.JOINTS[cue] is Joint.HISTORY:
        # "A 3-day history of" is the present complaint; "known chronic cough" may be one event.
        follows_time = any(word.text == TIME for word in words[max(0, index - 1) : index])
        if (follows_time and cue[0] in ("history", "hx", "h/o")) or _leads_to_time(words, index):
            return ()
    elif cue[0] in w.PREPOSITIONS and _leads_to_time(words, index + len(cue) - 1):
        return ()
    return cue


def _leads_to_time(words: list[Word], index: int, over: Container[str] = ()) -> bool:
    """Whether the word is the preposition of a time, as in "for the past 3 days"."""
    following = [word.text for word in words[index + 1 : index + 9]]
    for place, text in enumerate(following):
        if text == TIME:
            after = following[place + 1 : place + 2]
            return after not in (["of"], ["history"], ["hx"], ["h/o"], ["course"])
        if text not in w.BEFORE_TIME and text not in over:
            return False
    return False


def _tense(words: list[Word], index: int) -> str | None:
    text = words[index].text
    if text in w.VERBS:
        return "past" if text in w.PAST_VERBS else "present"
    if text.endswith("ed") and len(text) > 4 and not text.endswith(("eed", "-sided")):
        # Without these around it, it may be an adjective: "elevated troponin".
        before = words[index - 1].text if index else ""
        after = words[index + 1].text if index + 1 < len(words) else ""
        if before in w.SUBJECTS or after in w.DETERMINERS or after in w.PREPOSITIONS:
            return "past"
    return None


def _dated_object(phrase: Phrase, words: list[Word], index: int) -> int | None:
    """Where "the injection" starts in "a rash followed the injection given on 4 May"."""
    text, said = words[index].text, [word.text for word in phrase.words]
    if text not in _PARTICIPLES or not _leads_to_time(words, index, over=w.PREPOSITIONS):
        return None
    if said[-1] in w.VERBS | w.FILLERS or said[-1].endswith("ly"):
        return None
    place = next((i for i in range(len(said) - 1, 0, -1) if said[i] in w.DETERMINERS), 0)
    # In "she had a mole removed" the verb belongs to the object.
    return place if place and said[place - 1] not in ("had", "has", "have", "got") else None


def _ends_object(phrase: Phrase, word: Word) -> bool:
    """Whether the main clause begins here, as in "2 days after surgery the wound opened"."""
    last = phrase.words[-1].text
    if last in _WHOLE_OBJECTS:
        return word.text not in w.PREPOSITIONS and word.text not in ("of", "to", TIME)
    is_open = last in w.PREPOSITIONS or last in ("of", "to") or last.endswith(("ing", "ed"))
    return word.text in w.DETERMINERS and not is_open


def _opens_subject(words: list[Word], index: int) -> bool:
    text = words[index].text
    if text == "the":
        return index + 1 < len(words) and words[index + 1].text == "patient"
    return text in ("he", "she", "they", "we", "pt", "patient")


def _is_modifier(phrases: list[Phrase]) -> bool:
    """Whether a verb here is the sentence's own, as in "a man with diabetes presented"."""
    phrase = phrases[-1]
    if phrase.has_subject:
        return False
    if phrase.joint in (Joint.AND, Joint.COMMA):
        joints = [each.joint for each in phrases[-8:]][::-1]
        head = next((j for j in joints if j not in (Joint.AND, Joint.COMMA)), Joint.STOP)
        return head in (Joint.WITH, Joint.HISTORY)
    return phrase.joint in (Joint.WITH, Joint.PURPOSE, *w.APART)
