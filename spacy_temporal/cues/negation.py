"""What was denied, absent, refused or never given."""

from .clauses import Word
from .event_kinds import Kind
from .grammar import (
    ADVERBS,
    ASSERTING,
    BE,
    DASHES,
    DETERMINERS,
    DONE,
    FINITE_VERBS,
    IMPERATIVES,
    LIGHT,
    OBSERVED,
    PREPOSITIONS,
    SEPARATORS,
    SUBJECTS,
)
from .lexicon import Role
from .phrases import phrases, words
from .site import Site, is_in_phrase, last_item, main_words

_OPEN_LISTS = phrases("den(y|ies|ied|ying), (negative|neg|-ve) for")
_ABSENCES = words("nontender afebrile apyrexial nonsmoker")
_TROUBLES = words("problem(|s) issue(|s) trouble difficult(y|ies) concern(|s)")
_ORDERS = (IMPERATIVES - {"change", "increase", "decrease", "discharge", "use"}) | {"for", "to"}
_ANSWERS = words("no nil never denies")
_MEASURES = words(
    "function status condition count level(|s) pressure weight h(|a)emoglobin health appetite"
)
_REFUSALS = words("declin(ed|es) refus(ed|es) cancel(|l)ed abandoned aborted") | {"called off"}
_ENDS_SCOPE = (Role.WILL, Role.REFUSED, Role.NO, Role.NOT)


def negating_cue(site: Site) -> Word | None:
    if len(site.name) == 1 and site.name[0].text in _ABSENCES:
        return site.name[0]
    cue = _cue_before(site) or _cue_after(site)
    if cue and cue.role is not Role.NO and _is_only_delayed(site):
        return None
    return cue or _later_refusal(site) or _allergy(site)


def _is_only_delayed(site: Site) -> bool:
    """True of "was not diagnosed until May"."""
    rest = [*site.after, *(clause.words[0] for clause in site.clauses[site.number + 1 :][:1])]
    return site.clause.is_past and any(word.text == "until" for word in rest)


def _cue_before(site: Site) -> Word | None:
    for cue, between in site.cues_before(Role.NO, Role.NOT, Role.REFUSED, Role.NEGATIVE)[:1]:
        earlier = site.before[: -len(between) - 1]
        if cue.role is Role.NEGATIVE:
            is_adjective = not between and (not last_item(earlier) or earlier[-1].text in DASHES)
            return cue if is_adjective and site.kind is Kind.CONDITION else None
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
        if _reaches(cue, earlier, between, site):
            return cue
    return None


def _is_tolerated(between: list[Word]) -> bool:
    """True of "no problems with (metformin)" and "not seen on (CT)"."""
    texts = [word.text for word in between]
    return any(
        (first in _TROUBLES and second == "with") or (first in OBSERVED and second in ("on", "at"))
        for first, second in zip(texts, texts[1:], strict=False)
    )


def _takes_object(earlier: list[Word], between: list[Word]) -> bool:
    if between and between[0].text == "for":  # "ruled out for MI"
        return len(between) < 3
    if between and between[0].text in SEPARATORS | DASHES | PREPOSITIONS - {"to"}:
        return False
    return not (earlier and earlier[-1].text in BE)


def _negates_object(between: list[Word]) -> bool:
    """True of "did not have (pain)" and "not hot or (sweaty)", not of "did not help the (pain)"."""
    rest = [word.text for word in between if word.text not in ADVERBS | BE | {"to", "in"}]
    return not rest or rest[0] in LIGHT or (len(rest) > 1 and rest[1] in ("or", "/", "nor"))


def _reaches(cue: Word, earlier: list[Word], between: list[Word], site: Site) -> bool:
    texts = [word.text for word in between]
    if is_in_phrase(between) or any(word.role is Role.REASON for word in between[1:]):
        return False
    if texts.count(")") > texts.count("(") or (texts and texts[0] in SEPARATORS):
        return False
    if "-" in texts[1:] or ":" in texts[1:]:
        return cue.text in _OPEN_LISTS and "-" not in texts
    if "(" in texts and not ASSERTING.isdisjoint(texts[texts.index("(") :]):
        return False
    for previous, word in zip(between, between[1:], strict=False):
        is_order = (
            word.text in _ORDERS or word.text.startswith("continu") or word.role in _ENDS_SCOPE
        )
        if previous.text in (",", "and") and (is_order or word.text == "with"):
            return False
    if "," not in texts and "and" not in texts:
        return True
    rest = [word.text for word in site.after]
    if "or" in rest or "nor" in rest or "or" in texts[-len(last_item(between)) - 1 :]:
        return True
    if "or" in texts and "," in texts[texts.index("or") :] and cue.text not in _OPEN_LISTS:
        return [*texts, *rest].count(",") > 2
    tail = next((index for index, text in enumerate(rest) if text in SEPARATORS), len(rest))
    item = [*(word.text for word in last_item(between)), *rest[:tail]]
    if not ASSERTING.isdisjoint(item) or any(text[0].isdigit() for text in item):
        return cue.text in _OPEN_LISTS and "," not in texts
    if cue.text in _OPEN_LISTS:
        return True
    if site.name[0].text in _ORDERS or not (DETERMINERS - {"any"}).isdisjoint(item[:1]):
        return False
    if "," not in texts:
        return site.kind is not Kind.INTERVENTION or cue.text != "without"
    is_in_mid_list = any(word.text == "," for word in earlier)
    return cue.role is Role.NO and cue.text != "without" and not is_in_mid_list


def _cue_after(site: Site) -> Word | None:
    predicate = site.predicate()
    main = main_words(predicate)
    if not main or (
        main[0].role is Role.NOT
        and predicate[0] is main[0]
        and "(" in [w.text for w in site.after[:1]]
    ):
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
        has_subject = any(word.text in SUBJECTS for word in site.after[: -len(main)])
        return cue if is_passive or not (has_object or has_subject) else None
    if cue.role is Role.ABSENT:
        is_over = bool(rest) and rest[0].text in ("since", "now", "today")
        return None if is_over or (cue.text == "free" and has_object) else cue
    if cue.text in _ANSWERS and predicate[0].text in DASHES:
        return cue if len(main) == 1 or main[1].text in (",", ")") else None
    if cue.text == "not yet" or (rest and rest[0].text in ("recurred", "recur")):
        return None
    if cue.role is Role.NOT and rest and rest[0].text in OBSERVED | DONE:
        return cue if len(rest) == 1 or rest[1].text not in DETERMINERS else None
    return None


_NOT_OBJECTS = SEPARATORS | PREPOSITIONS | DASHES | {")", "yesterday", "last"}


def _later_refusal(site: Site) -> Word | None:
    """ "Surgery was offered, but she declined." """
    if site.kind is Kind.CONDITION:
        return None
    if not any(
        word.role in (Role.ORDERED, Role.WILL, Role.CONSIDERED) for word in site.clause.words
    ):
        if not (site.clauses[site.number + 1 :] and not site.clause.has_verb):
            return None
    for clause in site.clauses[site.number + 1 : site.number + 3]:
        if cue := refusal_in(clause.words):
            return cue
    return None


def refusal_in(clause: list[Word]) -> Word | None:
    """A refusal that names nothing, so that it points back."""
    for index, word in enumerate(clause):
        rest = [later for later in clause[index + 1 :] if later.text not in ("it", "this", "them")]
        is_undone = word.role is Role.NOT and len(rest) == 1 and rest[0].text in DONE | {"attend"}
        if is_undone or word.text in _REFUSALS:
            is_bare = not rest or rest[0].text in _NOT_OBJECTS or rest[0].role is not Role.NONE
            return word if is_undone or is_bare else None
        if word.role is Role.NONE and word.text not in _FILLERS:
            return None
    return None


_FILLERS = (
    SUBJECTS | DETERMINERS | SEPARATORS | ADVERBS | FINITE_VERBS | BE | DASHES | {"family", "("}
)


def _allergy(site: Site) -> Word | None:
    if site.kind is Kind.CONDITION:
        return None
    if site.after and site.after[0].text in ("allergy", "allergic"):
        return site.after[0]
    for cue, between in site.cues_before(Role.ALLERGY):
        if not is_in_phrase(between):
            return cue
    return None
