"""Times that count from another happening. The date of either end gives that of the other."""

import re
from collections.abc import Mapping

from ...reasoning.link import Mention
from ...text.tense import PRESENT_VERBS
from ...times import Timex
from ...times.landmarks import NAMED_OPERATION
from . import words as w
from .outline import Outline
from .readings import How, OwnTime
from .words import TIME, Joint

Covered = dict[int, list[OwnTime]]
_SINCE = (("s/p",), ("status", "post"), ("post",))
_AFTER = (("from",), ("after",), ("following",))
_STANDING = w.FILLERS | w.PERSONS | {TIME, "out", "today"}
_ELAPSED = w.FILLERS | {TIME, "it's", "passed", "elapsed", "now"}
_ATTENDS = w.ENCOUNTERS & PRESENT_VERBS | {"here"}
_DAY_OF_COURSE = re.compile(r"day ?\d+ ?(?:of|/) ?\d+")
_OPERATION = re.compile(NAMED_OPERATION)
_GOES_BACK = re.compile(r"\b(?:before|prior|to)\Z", re.I)


def begun_since(outline: Outline, index: int, place: int, said: str) -> int | None:
    """The phrase whose start lies this long before the note: "she is 3 days post appendectomy"."""
    phrase, (_, stop) = outline.phrases[index], outline.sentence(index)
    rest = [word.text for word in phrase.words[place + 1 :]]
    later, clause = outline.phrases[index + 1 : stop], outline.clause(index)
    if clause.tense == "past" and "passed" not in rest:
        return None
    if _DAY_OF_COURSE.fullmatch(said) or (rest[:1] == ["of"] and said.startswith("day")):
        is_story = not clause.tense and any(each.tense == "past" for each in later)
        return None if is_story else index
    if said.startswith("pod") and not clause.tense and rest and _OPERATION.fullmatch(rest[-1]):
        return index
    if later and later[0].cue == ("since",) and phrase.texts <= _ELAPSED:
        return index + 1 if phrase.texts & {"been", "is", "it's", "have", "has"} else None
    if rest or not later:
        return None
    says_more = any(text[0].isalpha() for text in phrase.texts - _STANDING)
    is_shorthand = said.endswith(("post", "s/p", "out from")) or later[0].cue in _SINCE
    is_after = is_shorthand or later[0].cue in _AFTER or said.endswith(("after", "following"))
    if clause.tense == "present":
        is_now = is_after and (not says_more or not phrase.texts.isdisjoint(_ATTENDS))
    else:
        main = next((each for each in later if each.tense), None)
        is_visit = bool(is_after and main and main.texts & _ATTENDS)
        is_now = not says_more and (
            is_visit or (is_shorthand and all(each.tense != "past" for each in later))
        )
    return index + 1 if is_now else None


def count_between(
    text: str, outline: Outline, times: Mapping[Mention, Timex], covered: Covered
) -> None:
    """Date X or Y in "X, 3 days after Y" by the other's date."""

    def date_at(index: int, step: Mention) -> Timex | None:
        dated = [own for own in covered.get(index, ()) if own.how is How.AT and own.time != step]
        dated = [own for own in dated if times[own.time].value and not own.direction]
        return times[min(dated, key=lambda own: own.distance).time] if dated else None

    for index, phrase in enumerate(outline.phrases):
        step = phrase.counts_from
        if not step or times[step].value or times[step].type == "DURATION":
            continue
        direction = -1 if _GOES_BACK.search(text, *step) else 1
        holder = outline.phrases[index - 1]
        is_aside = holder.is_only_time and holder.joint in (Joint.COMMA, Joint.ASIDE)
        if origin := date_at(index, step):
            for place in range(*outline.sentence(index)):
                covered[place] = [
                    own._replace(origin=origin, direction=direction) if own.time == step else own
                    for own in covered.get(place, ())
                ]
        elif origin := date_at(index - 1 - is_aside, step):
            own = OwnTime(step, How.UPON, origin=origin, direction=-direction)
            covered[index] = [own, *covered.get(index, ())]
