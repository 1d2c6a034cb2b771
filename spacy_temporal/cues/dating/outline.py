"""Finding one's way among a note's phrases."""

from bisect import bisect_right
from collections.abc import Sequence

from ...reasoning.link import Mention
from .phrases import Phrase, find_phrases
from .words import ENCOUNTERS, Joint

# No look from a phrase goes farther, which keeps the work linear in a note without full stops.
FARTHEST = 24


class Outline:
    def __init__(self, text: str, events: Sequence[Mention], times: Sequence[Mention]) -> None:
        self.phrases = find_phrases(text, events, times)
        self._filled = [i for i, phrase in enumerate(self.phrases) if phrase.words] or [0]
        self._starts = [phrase.words[0].start for phrase in self.phrases if phrase.words]
        stops = [i for i, phrase in enumerate(self.phrases) if phrase.joint is Joint.STOP]
        self._stops = [*stops, len(self.phrases)]

    def index_of(self, mention: Mention) -> int:
        # By its end, since its first word may be a joint: "chronic cough".
        return self._filled[max(0, bisect_right(self._starts, mention[1] - 1) - 1)]

    def phrase_of(self, mention: Mention) -> Phrase:
        return self.phrases[self.index_of(mention)]

    def sentence(self, index: int) -> tuple[int, int]:
        """The first phrase of its sentence, and the one past the last."""
        at = bisect_right(self._stops, index)
        return max(self._stops[at - 1], index - FARTHEST), min(self._stops[at], index + FARTHEST)

    def clause(self, index: int) -> Phrase:
        """The phrase that holds this one's verb."""
        so_far = self.phrases[self.sentence(index)[0] : index + 1]
        return next((phrase for phrase in reversed(so_far) if phrase.tense), so_far[0])

    def joint(self, index: int) -> Joint:
        """The joint of the phrase or, in a list, of the list's first."""
        for phrase in reversed(self.phrases[self.sentence(index)[0] : index + 1]):
            if phrase.joint is Joint.HISTORY and not phrase.texts.isdisjoint(_PRESENT):
                return Joint.STOP
            if phrase.joint not in (Joint.AND, Joint.COMMA, Joint.ASIDE) or phrase.tense:
                return phrase.joint
        return Joint.STOP

    def is_followed_by_object(self, time: Mention) -> bool:
        """Whether "3 days before" goes on to say before what."""
        following = self.index_of(time) + 1
        return any(phrase.counts_from == time for phrase in self.phrases[following : following + 1])

    def follows_visit(self, index: int) -> bool:
        """Whether a word for a visit stands earlier in its clause."""
        for phrase in reversed(self.phrases[self.sentence(index)[0] : index]):
            if phrase.tense or not phrase.texts.isdisjoint(ENCOUNTERS):
                return not phrase.texts.isdisjoint(ENCOUNTERS)
        return False

    def is_in_history(self, index: int) -> bool:
        """Whether "history of" or the like stands earlier in its clause."""
        for phrase in reversed(self.phrases[self.sentence(index)[0] : index + 1]):
            if phrase.joint is Joint.HISTORY:
                return phrase.texts.isdisjoint(_PRESENT)
            if phrase.joint in (Joint.VERB, Joint.WHICH, Joint.SUBJECT):
                break
        return False


# "History of present illness"
_PRESENT = ("present", "presenting")
