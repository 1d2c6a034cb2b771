"""Sentences cut into phrases at punctuation and at the words that join clauses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...reasoning.link import Mention
from ...text.tense import SUBJECTS, VERBS, verb_tense
from . import words as w
from .scanning import Word, find_stops, inside_events, leads_to_time, words_of
from .words import TIME, Joint

_LONGEST_JOINT = max(map(len, w.JOINTS))
_JOINT_OPENERS = {cue[0] for cue in w.JOINTS}
# "3 days after": what follows is another happening, from which the time counts.
_COUNTS_FROM_NEXT = re.compile(
    r"\b(?:after|before|following|post|prior|into|since|to|from|s/p)\Z", re.I
)
_PARTICIPLES = frozenset(
    {"given", "drawn", "taken", "performed", "done", "placed", "inserted", "fitted", "sustained"}
    | {"obtained", "replaced", "diagnosed", "implanted", "prescribed"}
)
_WHOLE_OBJECTS = ("surgery", "admission", "discharge", "operation", "presentation", "diagnosis")
_BEFORE_PROGRESSIVE = VERBS | {"been", "be", "still", "also", "start", "starts", "kept"}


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
        return any(word.text in SUBJECTS for word in self.words[:2])

    @property
    def is_only_time(self) -> bool:
        return TIME in self.texts and self.texts - w.FILLERS == {TIME}


def find_phrases(text: str, events: Sequence[Mention], times: Sequence[Mention]) -> list[Phrase]:
    """The whole text's phrases. A sentence's first has the joint STOP. No event is cut."""
    words = words_of(text, times)
    inside = inside_events(words, events)
    stops = find_stops(text, words)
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
        before, after = (
            words[i].text if 0 <= i < len(words) else "" for i in (index - 1, index + 1)
        )
        phrase, tense = phrases[-1], verb_tense(before, words[index].text, after)
        has_verb = has_verb and (phrase.joint is not Joint.STOP or bool(phrase.words))
        if phrase.words and index not in inside:
            if _opens_subject(phrase, words, index):
                join(Joint.SUBJECT)
            elif tense and not has_verb and _is_modifier(phrases):
                join(Joint.VERB)
            elif phrase.tense and (object_at := _dated_object(phrase, words, index)):
                phrases[-1:] = phrase.split(object_at)
        phrases[-1].add(word, tense)
        has_verb = has_verb or (tense is not None and phrases[-1].joint is not Joint.WHICH)
        if word.text == TIME and _COUNTS_FROM_NEXT.search(text, word.start, word.end):
            following = words[index + 1].text if index + 1 < len(words) else "."
            if following not in SUBJECTS | VERBS and (following,) not in w.JOINTS:
                phrases.append(Phrase(Joint.ELSEWHEN, counts_from=(word.start, word.end)))
        index += 1
    return phrases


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
        if (follows_time and cue[0] in ("history", "hx", "h/o")) or leads_to_time(words, index):
            return ()
    elif cue[0] in w.PREPOSITIONS and leads_to_time(words, index + len(cue) - 1):
        return ()
    return cue


def _dated_object(phrase: Phrase, words: list[Word], index: int) -> int | None:
    """Where "the injection" starts in "a rash followed the injection given on 4 May"."""
    text, said = words[index].text, [word.text for word in phrase.words]
    if text not in _PARTICIPLES or not leads_to_time(words, index, over=w.PREPOSITIONS):
        return None
    if said[-1] in VERBS | w.FILLERS or said[-1].endswith("ly"):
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


def _opens_subject(phrase: Phrase, words: list[Word], index: int) -> bool:
    text = words[index].text
    if phrase.words[-1].text in w.DETERMINERS:
        return False
    if phrase.counts_from and not phrase.tense and _ends_object(phrase, words[index]):
        return True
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
