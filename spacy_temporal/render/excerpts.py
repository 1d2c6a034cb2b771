"""The sentence around a mention."""

from bisect import bisect_right

from ..reasoning.link import Mention
from ..text.sentences import sentence_starts

# Text without punctuation is one long sentence, and would be repeated for each of its events.
_MOST_CONTEXT = 200


class Excerpts:
    def __init__(self, text: str) -> None:
        self._text = text
        self._edges = [*sentence_starts(text), len(text)]

    def extent(self, mention: Mention) -> Mention:
        """Where its sentence starts and ends, or as much of a long one as is shown."""
        start, end = mention
        before, _, after = self.around(mention)
        return start - len(before.removeprefix("… ")), end + len(after.removesuffix(" …"))

    def around(self, mention: Mention) -> tuple[str, str, str]:
        """The words before it, its own, and those after it."""
        start, end = mention
        first = self._edges[bisect_right(self._edges, start) - 1]
        last = self._edges[bisect_right(self._edges, end - 1)]
        before = self._text[max(first, start - _MOST_CONTEXT) : start].lstrip()
        after = self._text[end : min(last, end + _MOST_CONTEXT)].rstrip()
        if start - first > _MOST_CONTEXT:
            before = f"… {before.partition(' ')[2]}"
        if last - end > _MOST_CONTEXT:
            after = f"{after.rpartition(' ')[0]} …"
        return before, self._text[start:end], after
