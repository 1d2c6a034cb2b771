"""What was denied, absent, refused or never given."""

from itertools import pairwise

from ..text.tense import SUBJECTS
from .clauses import Word
from .event_kinds import Kind
from .grammar import (
    ADVERBS,
    BE,
    DASHES,
    DETERMINERS,
    DONE,
    LIGHT,
    OBSERVED,
    PREPOSITIONS,
    SEPARATORS,
)
from .lexicon import Role
from .negation_scope import reaches
from .phrases import words
from .site import Site, is_in_phrase, last_item, main_words

_ABSENCES = words("nontender nonsmoker")
_TROUBLES = words("problem(|s) issue(|s) trouble difficult(y|ies) concern(|s)")
_NOT_OBJECTS = SEPARATORS | PREPOSITIONS | DASHES | {")", "yesterday", "last"}
_AHEAD = frozenset({"before", "prior to", "ahead of", "pre"})
_JUDGED = words("thought felt deemed considered judged very highly")
_SHOWED = words("show(|s|ed) reveal(|s|ed) demonstrate(|s|d) grew")
_ACHIEVED = _SHOWED | words("help(|s|ed) work(|s|ed) relieved eased")
_ANSWERS = words("no nil never denies")
_MEASURES = words(
    "function status condition count level(|s) pressure weight h(|a)emoglobin health appetite"
)
_MARKS = {*_ABSENCES, "could", "allergy", "allergic"} | {
    Role.NO,
    Role.NOT,
    Role.REFUSED,
    Role.ABSENT,
    Role.NEGATIVE,
    Role.ALLERGY,
}


def negating_cue(site: Site) -> Word | None:
    if site.marks.isdisjoint(_MARKS):
        return None
    if len(site.name) == 1 and site.name[0].text in _ABSENCES:
        return site.name[0]
    if denial := _fruitless(site):
        is_real = site.kind is Kind.INTERVENTION or _SHOWED.isdisjoint(w.text for w in site.before)
        return None if is_real else denial
    cue = _cue_before(site) or _cue_after(site)
    if cue and cue.role is not Role.NO and _is_only_delayed(site):
        return None
    return cue or _forestalled(site) or _negative_test(site) or _allergy(site)


def _fruitless(site: Site) -> Word | None:
    """The first word of "neither CT nor MRI showed a lesion", which denies only the lesion."""
    first, *rest = site.clause.words
    is_denial = first.text in ("neither", "none of") and any(w.text in _ACHIEVED for w in rest)
    return first if is_denial else None


def _forestalled(site: Site) -> Word | None:
    """The "could" of "died before (surgery) could be performed"."""
    texts = [word.text for word in site.after[:3]]
    is_late = any(word.text == "before" for word in site.before[-3:])
    return site.after[0] if is_late and texts[:2] == ["could", "be"] and texts[-1] in DONE else None


def _negative_test(site: Site) -> Word | None:
    """The "negative" of "a swab for (influenza) was negative"."""
    links = [word.text.split()[-1] for word in site.before[-6:]]
    links = [text for text in links if text in PREPOSITIONS]
    if site.kind is Kind.INTERVENTION or links[-1:] != ["for"]:
        return None
    return next((word for word in site.after[:7] if word.role is Role.NEGATIVE), None)


def _is_only_delayed(site: Site) -> bool:
    """True of "was not diagnosed until May" and "surgery is deferred until June"."""
    rest = [*site.after, *(clause.words[0] for clause in site.clauses[site.number + 1 :][:1])]
    is_never = any(word.text == "never" for word in site.before)
    may_wait = site.clause.is_past or site.kind is not Kind.CONDITION
    return may_wait and not is_never and any(word.text == "until" for word in rest)


def _cue_before(site: Site) -> Word | None:
    for cue, between in site.cues_before(Role.NO, Role.NOT, Role.REFUSED, Role.NEGATIVE)[:1]:
        earlier = site.before[: -len(between) - 1]
        if cue.role is Role.NEGATIVE:
            is_adjective = not between and (not last_item(earlier) or earlier[-1].text in DASHES)
            return cue if is_adjective and site.kind is not Kind.INTERVENTION else None
        if cue.text.startswith("missed") and site.kind is not Kind.INTERVENTION:
            return None
        if cue.text == "non":
            return None if between or site.name[-1].end - cue.end > 12 else cue
        if site.kind is Kind.INTERVENTION and (
            cue.text in ("no longer", "not yet") or _is_tolerated(between)
        ):
            return None
        if cue.role is Role.REFUSED and not _takes_object(earlier, between):
            return None
        if cue.role is Role.NOT and not _negates_object(between):
            return None
        if reaches(cue, earlier, between, site):
            return cue
    return None


def _is_tolerated(between: list[Word]) -> bool:
    """True of "no problems with (metformin)" and "not seen on (CT)"."""
    texts = [word.text for word in between]
    return any(
        (first in _TROUBLES and second == "with") or (first in OBSERVED and second in ("on", "at"))
        for first, second in pairwise(texts)
    )


def _takes_object(earlier: list[Word], between: list[Word]) -> bool:
    if between and between[0].text == "for":  # "ruled out for MI"
        return len(between) < 3
    if between and between[0].text in SEPARATORS | DASHES | PREPOSITIONS - {"to"}:
        return False
    return not (earlier and earlier[-1].text in BE)


def _negates_object(between: list[Word]) -> bool:
    """True of "did not have (pain)" and "not hot or (sweaty)", not of "did not help the (pain)"."""
    rest = [
        word.text.split()[0] for word in between if word.text not in ADVERBS | BE | {"to", "in"}
    ]
    if not rest or rest[0] in LIGHT or ("any" in rest and rest[0] not in ("missed", "skipped")):
        return True
    return len(rest) > 1 and rest[1] in ("or", "/", "nor")


def _cue_after(site: Site) -> Word | None:
    predicate = site.predicate()
    main = main_words(predicate)
    if len(main) > 1 and main[0].text.split()[0] in _JUDGED:
        main = main_words(main[1:])
    is_aside = bool(site.after) and site.after[0].text == "("
    if not main or (is_aside and main[0].role is Role.NOT and predicate[0] is main[0]):
        return None
    cue, rest = main[0], main_words(main[1:])
    has_object = bool(rest) and rest[0].text not in _NOT_OBJECTS and rest[0].role is Role.NONE
    is_passive = any(word.text in BE for word in predicate[: -len(main)])
    if cue.role is Role.NEGATIVE:
        is_terse = cue.text == "-ve" and site.kind is Kind.UNKNOWN
        return cue if site.kind is Kind.CONDITION or is_terse else None
    if cue.role is Role.REFUSED:
        if cue.text == "declined" and site.name[-1].text in _MEASURES:
            return None
        if cue.text in ("withheld", "omitted") and rest and rest[0].text in _AHEAD:
            return None
        has_subject = any(word.text in SUBJECTS for word in site.after[: -len(main)])
        return cue if is_passive or not (has_object or has_subject) else None
    if cue.role is Role.ABSENT:
        is_over = bool(rest) and rest[0].text in ("since", "now", "today")
        return None if is_over or (cue.text == "free" and has_object) else cue
    if cue.text in _ANSWERS and predicate[0].text in DASHES:
        return cue if len(main) == 1 or main[1].text in (",", ")") else None
    if cue.text == "not yet" or (rest and rest[0].text in ("recurred", "recur")):
        return None
    if cue.role is Role.NOT and rest and rest[0].text in ("take", "took"):
        return cue if [word.text for word in rest[1:2]] == ["place"] else None
    if cue.role is Role.NOT and rest and rest[0].text in OBSERVED | DONE:
        return cue if len(rest) == 1 or rest[1].text not in DETERMINERS else None
    return None


def _allergy(site: Site) -> Word | None:
    if site.kind is Kind.CONDITION:
        return None
    if site.after and site.after[0].text in ("allergy", "allergic"):
        return site.after[0]
    for cue, between in site.cues_before(Role.ALLERGY):
        if not is_in_phrase(between):
            return cue
    return None
