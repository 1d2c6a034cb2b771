"""Where in the note an event is told, and in what kind of clause."""

from bisect import bisect_right
from collections.abc import Collection, Mapping

from ...reasoning.link import Mention
from ...text.sections import find_sections
from ..status import Status
from . import words as w
from .milestones import references
from .outline import Outline
from .words import Joint

HISTORIES = ("past_history", "family", "social", "medications", "allergies")


class Setting:
    """`referring` are the words that stand for a time told before, such as "on admission"."""

    def __init__(
        self,
        text: str,
        statuses: Mapping[Mention, Status],
        times: Collection[Mention],
        historical: Collection[Mention] = (),
    ) -> None:
        self.text, self.statuses = text, dict(statuses)
        self._historical = historical  # by a host's flags
        self._sections = find_sections(text)
        self._section_starts = [section.start for section in self._sections]
        found = references(text, sorted(times))
        self.referring = {at: what for at, what in found if self.section_of(at) not in HISTORIES}
        self.outline = Outline(text, sorted(statuses), sorted({*times, *self.referring}))

    def section_of(self, mention: Mention) -> str | None:
        at = bisect_right(self._section_starts, mention[0]) - 1
        return self._sections[at].kind if at >= 0 and mention[0] < self._sections[at].end else None

    def tense_of(self, event: Mention) -> str | None:
        return self.outline.clause(self.outline.index_of(event)).tense

    def is_history(self, event: Mention) -> bool:
        is_listed = event in self._historical or self.section_of(event) in HISTORIES
        return is_listed or self.joint_of(event) is Joint.HISTORY

    def may_be_older(self, event: Mention) -> bool:
        """Whether it may have begun long before whatever it is told with."""
        is_lasting = not w.LONG_STANDING.isdisjoint(self.said(event).split())
        is_aside = self.is_history(event) or self.joint_of(event) in w.APART
        return is_lasting or is_aside or self.tense_of(event) == "present"

    def joint_of(self, event: Mention) -> Joint:
        return self.outline.joint(self.outline.index_of(event))

    def said(self, mention: Mention) -> str:
        return " ".join(self.text[slice(*mention)].lower().split())
