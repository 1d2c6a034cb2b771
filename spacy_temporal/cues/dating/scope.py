"""Which way a time reaches from its phrase: back over a list, on through a clause, down a log."""

import re
from collections.abc import Container, Iterator, Mapping

from ...reasoning.link import Mention
from ...text.tense import SUBJECTS
from ...times import Timex, length_in_days
from . import words as w
from .outline import Outline
from .phrases import Phrase
from .reach_back import LISTED, Reached, continues, is_relative, main_clause_by, reach_back
from .reach_on import reach_down, reach_on, tells_findings
from .readings import Distance, How
from .words import TIME, Joint

_NOW = re.compile(r"today|this|tonight|now", re.I)
_RECENT = re.compile(r"day|week|wk|hour|night|morning|/7|/52", re.I)
_LONGEST_RECENT = 62
_LONGEST_ENTRY = 120
_BEGINS = w.ONSET_VERBS - w.FINDING_VERBS - w.CARE_VERBS - {"performed", "done", "obtained"}


def names_a_day(timex: Timex) -> bool:
    return len(timex.value or "") >= len("2024-03-15")


def _opens_with_number(phrase: Phrase) -> bool:
    """Whether it has a time that was not read as one: "at age 45 a stroke, and at 32 a fall"."""
    texts = [word.text for word in phrase.words[:2]]
    return len(texts) == 2 and texts[0] in ("at", "in", "on", "aged") and texts[1][0].isdigit()


class Scope:
    """`in_history` are the times that stand in a section of past history."""

    def __init__(
        self,
        text: str,
        outline: Outline,
        times: Mapping[Mention, Timex],
        in_history: Container[Mention],
    ) -> None:
        self._text, self._outline, self._phrases = text, outline, outline.phrases
        self._times, self._in_history = times, in_history

    def reaches(
        self, index: int, place: int, how: How, is_since: bool
    ) -> Iterator[tuple[Distance, Reached]]:
        """The other phrases that the time at `place` in a phrase covers."""
        phrases, phrase = self._phrases, self._phrases[index]
        time = phrase.words[place][1:]
        before = {word.text for word in phrase.words[:place]}
        after = [word.text for word in phrase.words[place + 1 :] if word.text not in w.FILLERS]
        is_length = how in (How.FOR, How.WITHIN)
        is_running = is_length or is_since
        first, stop = self._outline.sentence(index)
        opens = before <= w.FILLERS - SUBJECTS | {TIME} and self._leads_clause(index, stop)
        if how is How.AT and self._opens_entry(index, time):
            yield Distance.ENTRY, reach_down(phrases, index, self._entry_end(index), is_now=True)
            return
        if how is How.AT and not is_since and not is_relative(phrase):
            yield Distance.SENTENCE, self._findings(index, stop)
        # "After surgery on 4 May she ..."
        is_preamble = not phrases[index - 1].words and is_relative(phrase) and not is_since
        if opens or (is_preamble and how is How.AT):
            later = range(index + 1, stop)
            end = next((i for i in later if self._has_new_time(i, index, is_length)), stop)
            is_now = is_running or is_preamble or bool(_NOW.search(self._text, *time))
            reached = reach_down(phrases, index, end, is_now=is_now)
            weaker = main_clause_by(phrase) if is_preamble else None
            yield Distance.SENTENCE, ((other, weaker or own) for other, own in reached)
            return
        is_start = is_running or not phrase.texts.isdisjoint(_BEGINS)
        if not (is_length and after[:1] in (["history"], ["hx"], ["h/o"]) and after[1:]):
            lists = self._lists(index, time, is_running)
            distance = Distance.SEQUEL if is_start and continues(phrase) else Distance.NEXT_PHRASE
            yield distance, reach_back(phrases, index, first, lists=lists, is_start=is_start)
        # In "PMH: MI 2012 (stent), DVT" the list is one of unrelated things.
        opens_list = not before & w.DETERMINERS and self._lists(index, time, is_running) != "none"
        is_list = bool(after) and bool(is_length or phrase.tense or opens_list)
        yield (
            Distance.NEXT_PHRASE,
            reach_on(phrases, index, stop, is_list=is_list, is_length=is_running),
        )

    def _findings(self, index: int, stop: int) -> Reached:
        """The next sentence, where it says what the test showed."""
        phrases = self._phrases
        if stop < len(phrases) and tells_findings(phrases[stop]):
            end = self._outline.sentence(stop)[1]
            is_last = sum(bool(each.tense) for each in phrases[index:stop]) <= 1
            if is_last and all(TIME not in each.texts for each in phrases[index + 1 : end]):
                yield stop, None
                yield from reach_down(phrases, stop, end, is_now=True)

    def _lists(self, index: int, time: Mention, is_running: bool) -> str:
        """Old dates close lists of unrelated things; recent ones close lists of symptoms."""
        timex = self._times[time]
        if length := length_in_days(timex):
            is_recent = length[0] < _LONGEST_RECENT
        else:
            is_recent = names_a_day(timex) or bool(_RECENT.search(self._text, *time))
        in_history = time in self._in_history or self._outline.is_in_history(index)
        if is_running and is_recent:
            return "and" if in_history else "any"
        if in_history or "(" in self._phrases[index].cue:
            return "none"
        return "and" if is_recent or is_running else "verb"

    def _leads_clause(self, index: int, stop: int) -> bool:
        """Whether a time at the start of its phrase speaks of what follows."""
        phrase, following = self._phrases[index], self._phrases[index + 1 : stop]
        if phrase.joint in (Joint.WITH, Joint.PURPOSE, Joint.WHICH, Joint.VERB, *w.APART):
            return False
        if not phrase.texts <= w.FILLERS | w.ONSET_VERBS | {TIME, "duration", "history", "hx"}:
            return phrase.joint is not Joint.ASIDE or phrase.cue == (":",)
        if phrase.joint is Joint.ASIDE:
            is_label = phrase.cue == (":",) and not self._phrases[index - 1].tense
            return is_label and any(each.has_subject for each in following[:2])
        if phrase.joint is Joint.COMMA:
            return any(each.has_subject or each.counts_from for each in following[:2])
        return bool(following)

    def _has_new_time(self, place: int, index: int, is_length: bool) -> bool:
        """Whether the reach of the time that opens the phrase at `index` ends at this one."""
        phrase, since = self._phrases[place], self._phrases[index:place]
        if phrase.joint in (*w.APART, Joint.WITH, Joint.PURPOSE, Joint.WHICH):
            return False
        if all(each.is_only_time or each.joint in w.APART for each in since):
            return False
        if is_length and (phrase.tense or phrase.joint is Joint.LATER):
            return any(each.tense for each in since) or phrase.joint is not Joint.SUBJECT
        is_list = not any(each.tense for each in (*since, phrase))
        if is_list and not is_length and self._is_old_item(index):
            return phrase.joint is Joint.COMMA
        if phrase.joint in LISTED and _opens_with_number(phrase):
            return True
        kinds = {self._times[word[1:]].type for word in phrase.words if word.text == TIME}
        return "DATE" in kinds or (is_length and "DURATION" in kinds)

    def _is_old_item(self, index: int) -> bool:
        """Whether it is an item such as "2010 appendectomy", in a list of unrelated things."""
        word = self._phrases[index].words[0]
        return word.text == TIME and self._lists(index, word[1:], False) in ("none", "verb")

    def _opens_entry(self, index: int, time: Mention) -> bool:
        """Whether it heads a line of a log: "4 May: ...", "POD 2 - ..."."""
        phrase = self._phrases[index]
        if phrase.joint is not Joint.STOP or phrase.texts != {TIME}:
            return False
        end = phrase.words[-1].end
        before = self._text[max(0, time[0] - 12) : time[0]].rstrip(" \t*-•[(#")
        after = self._text[end : end + 12].lstrip(" \t])*")
        opens_line = not before or before[-1] in "\r\n."
        return opens_line and after[:1] in (":", "-", "–", "—", "\r", "\n", "|")

    def _entry_end(self, index: int) -> int:
        last = min(len(self._phrases), index + _LONGEST_ENTRY)
        for place in range(index + 2, last):
            phrase = self._phrases[place]
            if phrase.joint is Joint.STOP:
                opening = next((x.text for x in phrase.words if x.text not in w.FILLERS), "")
                if phrase.opens_paragraph or opening == TIME:
                    return place
        return last
