"""The calendar dates that EDS-NLP has read."""

from datetime import datetime

from spacy.tokens import Doc, Span

from ..doc.mentions import TIMES, read_group
from ..reasoning.link import Mention
from ..times import Timex

_GROUP = "dates"


def has_host_dates(doc: Doc) -> bool:
    return _GROUP in doc.spans and Span.has_extension("date")


def missed_dates(doc: Doc) -> dict[Mention, tuple[Span, Timex]]:
    """The host's dates with a year and a month that no time of the Doc covers: "5 mai 2024"."""
    covered = {token.i for time in read_group(doc, TIMES).values() for token in time}
    return {
        mention: (span, timex)
        for mention, span in read_group(doc, _GROUP).items()
        if not covered.issuperset(range(span.start, span.end)) and (timex := _timex(span._.date))
    }


def _timex(parsed: object) -> Timex | None:
    if getattr(parsed, "mode", None) != "absolute":
        return None
    year, month, day, hour, minute = (
        getattr(parsed, part) for part in ("year", "month", "day", "hour", "minute")
    )
    try:
        moment = datetime(year, month, day or 1, hour or 0, minute or 0)
    except (TypeError, ValueError):  # a part is missing, or there is no such day
        return None
    if day and hour is not None:
        return Timex("TIME", moment.isoformat(timespec="minutes"))
    return Timex("DATE", moment.date().isoformat() if day else f"{moment:%Y-%m}")
