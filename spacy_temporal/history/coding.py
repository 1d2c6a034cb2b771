"""An event's codes in the shipped terminologies. No code is better than a near one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ..lexicons.codes import DRUGBANK, ICD10CM, look_up
from .event import ALLERGY, MEDICATION, PROBLEM, Code, Event
from .names import known_concept

ICD10CM_SYSTEM, DRUGBANK_SYSTEM = "http://hl7.org/fhir/sid/icd-10-cm", "https://go.drugbank.com"
KB_ID, PATTERN_ID = "kb_id", "pattern_id"
BUILT_IN, HOST, VOCABULARY, SITE = "built-in", "host", "vocabulary", "site"
# Words whose loss leaves the same disease or drug.
_QUALIFIERS = {
    PROBLEM: re.compile(
        r"\b(?:left|right|bilateral|[lr]t?|mild|moderate|severe|new(?:[- ]onset)?|known|recurrent"
        r"|painless|watery|low[- ]grade|intermittent|progressive|ongoing|longstanding|significant"
        r"|worsening|symptomatic|stable|(?:poorly |well[- ]|un)controlled"
        r"|stage (?:[iv]+|\d)[a-c]?)\b ",
        re.IGNORECASE,
    ),
    MEDICATION: re.compile(
        r"\b(?:iv|im|po|oral|intravenous|topical|inhaled|nebuli[sz]ed|inhaler|infusion|drip|gtt"
        r"|cream|ointment|tablets?|injections?|patch|(?:eye |ear )?drops|er|xl|xr|sr|low[- ]dose"
        r"|high[- ]dose|maintenance|adjuvant|taper|pca|baby|sq|sc|subcutaneous|troches?|powder"
        r"|depot|dosepak|nasal|spray|shots?|rectal|intrathecal|prophylaxis|burst|pulse)\b",
        re.IGNORECASE,
    ),
}
_PARTS = re.compile(r"\s*[-/+]\s*| and ")


def coded(event: Event) -> Event:
    others = [code for code in event.codes if code.source != BUILT_IN]
    taken = {code.system for code in others}
    own = (code for code in _built_in(event.name, event.kind) if code.system not in taken)
    return replace(event, codes=(*own, *others))


def site_name(event: Event) -> str | None:
    return next((code.code for code in event.codes if code.system == SITE), None)


def spellings(name: str, kind: str) -> Iterator[str]:
    """The names under which a terminology may list it, the most exact first."""
    name = name.partition(" (")[0]
    for each in dict.fromkeys(
        (name, _QUALIFIERS[kind].sub(" ", name) if kind in _QUALIFIERS else name)
    ):
        concept = known_concept(each, kind)
        # An abbreviation that the lexicon can't spell out may stand for anything.
        if not (each.strip().isupper() and len(each.strip()) < 6):
            yield each
        if concept:
            yield concept.name
            yield from concept.synonyms if kind != PROBLEM else ()


def ingredients(name: str) -> list[list[str]]:
    """The ways to split a drug's name into those of its ingredients."""
    return [parts for each in spellings(name, MEDICATION) for parts in ([each], _PARTS.split(each))]


@lru_cache(maxsize=4096)
def _built_in(name: str, kind: str) -> tuple[Code, ...]:
    if kind == PROBLEM:
        found = next(filter(None, (look_up(each, ICD10CM) for each in spellings(name, kind))), None)
        return (Code(ICD10CM_SYSTEM, found[0], BUILT_IN, found[1]),) if found else ()
    for parts in ingredients(name) if kind in (MEDICATION, ALLERGY) else ():
        drugs = [drug for part in parts if (drug := _drug(part))]
        if len(drugs) == len(parts):
            return tuple(Code(DRUGBANK_SYSTEM, code, BUILT_IN, title) for code, title in drugs)
    return ()


def _drug(name: str) -> tuple[str, str] | None:
    return next(
        filter(None, (look_up(each, DRUGBANK) for each in spellings(name, MEDICATION))), None
    )
