"""Whether a duration is still running, and up to what moment."""

import re
from collections.abc import Sequence

from . import words as w
from .outline import Outline
from .phrases import Phrase
from .reach_on import is_past_perfect
from .readings import How
from .words import TIME, Joint

_ADJECTIVE = re.compile(r"-[a-z]+[^s]\Z", re.I)
_LASTS = frozenset({"for", "x", "×", "over", "since", "past", "last", "going"})
_HISTORY = frozenset({"history", "hx", "h/o", "duration", "now"})
_WINDOW = frozenset({"in", "within", "during"})
_UP_TO_NOW = frozenset({"past", "last", "previous", "preceding"})
_EACH_TIME = frozenset({"lasting", "lasts", "lasted", "every", "each", "per", "up", "next"})
_LASTING = frozenset({"lasting", "lasts"})
_FINISHED = frozenset({"completed", "finished", "resolved", "course", "can", "able", "unable"}) | {
    "ex-smoker",
    "former",
    "formerly",
}
_IN_USE = frozenset({"on", "taking", "using", "been", "takes", "uses"})


def read_duration(outline: Outline, index: int, place: int, said: str) -> How | None:
    """How the duration at `place` in a phrase gives a start, if it does. `said` is its text."""
    phrases, phrase = outline.phrases, outline.phrases[index]
    texts = [word.text for word in phrase.words]
    lead = set(said.split()[:2]) | ({"x"} if said[0] in "x×" else set())
    for text in reversed(texts[max(0, place - 6) : place]):
        lead.add(text)
        if text not in w.BEFORE_TIME and text != "next":
            break
    after = [*(text for text in texts[place + 1 : place + 4] if text not in ("'", "s")), ""]
    if lead & _WINDOW and ("next" in lead or "within" in lead) and not lead & _UP_TO_NOW:
        return How.SOON if after[0] == "" else None
    if lead & _EACH_TIME or after[0] in ("a", "per", "each", "every", "daily", "at", "/", "course"):
        return None
    if _is_each_time(phrase, place):
        return None
    if lead & _WINDOW:
        return How.WITHIN if lead & _UP_TO_NOW else None
    is_history = after[0] in _HISTORY or said.endswith(tuple(_HISTORY))
    clause = outline.clause(index)
    # "A 5-day course", "at 6 months", "at 38 weeks".
    if not is_history and (_ADJECTIVE.search(said) or "at" in lead) and not lead & _LASTS:
        return None
    if not (is_history or lead & _LASTS or after[0] == "of" or not phrase.tense):
        return None
    if "after" in phrase.cue and not is_history:
        sentence = phrases[slice(*outline.sentence(index))]
        return How.FOR if any(each.texts & w.ENCOUNTERS for each in sentence) else None
    # "She walks for 30 minutes" is a habit.
    if (
        "min" in said
        and not (is_history or clause.tense)
        and clause.texts & {"he", "she", "patient"}
    ):
        return None
    if not (is_history or lead & _UP_TO_NOW or _is_running(phrases, index, clause)):
        return None
    return How.FOR


def _is_each_time(phrase: Phrase, place: int) -> bool:
    """Whether it says how long a bout is: "lasts for 2 hours", "headaches last about 3 hours"."""
    texts = [word.text for word in phrase.words[max(0, place - 5) : place]]
    if "last" in texts and texts.index("last") > 0:
        before = texts[texts.index("last") - 1]
        return before not in w.DETERMINERS | w.PREPOSITIONS and (
            before.endswith("s") or before in ("they", "can", "may", "usually", "typically")
        )
    return not _LASTING.isdisjoint(texts)


def _is_running(phrases: Sequence[Phrase], index: int, clause: Phrase) -> bool:
    phrase = phrases[index]
    said = phrase.texts | clause.texts
    following = phrases[index + 1 : index + 2]
    if said & _FINISHED or any(_has_given_up(each) for each in following):
        return False
    if leads_up_to(phrases, index) is not None or is_past_perfect(clause):
        return True
    if clause.tense == "past":
        is_visit = clause is not phrase and not clause.texts.isdisjoint(w.ENCOUNTERS)
        is_elided = clause.words[0].text in ("been", "had") and "he" not in clause.texts
        is_told = not clause.texts.isdisjoint(w.REPORTING_VERBS)
        return is_visit or is_told or is_elided
    return said.isdisjoint(w.DOSE_WORDS) or not said.isdisjoint(_IN_USE)


def _has_given_up(phrase: Phrase) -> bool:
    """Whether it ends the habit before it: "smoker for 30 years, quit in 2015"."""
    return phrase.joint is not Joint.STOP and not phrase.texts.isdisjoint(("quit", "ex-smoker"))


def leads_up_to(phrases: Sequence[Phrase], index: int) -> Phrase | None:
    """The phrase that ends a duration, as in "for 3 days before admission"."""
    phrase, after = phrases[index], phrases[min(index + 1, len(phrases) - 1)]
    if after is not phrase and phrase.words[-1].text == TIME:
        return after if after.cue[-2:] in (("before",), ("prior", "to"), ("prior",)) else None
    return None
