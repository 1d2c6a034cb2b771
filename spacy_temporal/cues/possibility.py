"""What only may happen: conditions, risks, warnings and options."""

from .clauses import Word
from .event_kinds import Kind
from .lexicon import Role
from .phrases import phrases, words
from .site import Site, is_in_phrase, last_item, main_words

_MODALS = words("may might could would")
_MAY_BE = words(
    "needed required necessary indicated warranted occur develop recur help benefit be become"
)
_HAZARDS = words("possible effects complication(|s) signs")
_EXPLAINED = words("explained discussed counsel(|l)ed educated informed reviewed aware")
_VERDICTS = words("positive negative normal abnormal clear fails shows confirms helps works grows")
_HAZARD_NAMES = phrases(
    "(remains|) a (risk|possibility), a (possible|potential) (complication|risk|side effect)"
)
_AT_ONCE = words("immediately promptly urgently away")
_GUARDS = words("risk prophylaxis prevention precautions screening")
_LEAVES_CONDITION = words("but ; otherwise however meanwhile")
_MARKS = {
    Role.RISK,
    Role.RETURN_FOR,
    Role.CONSIDERED,
    Role.IF,
    *_GUARDS,
    *_HAZARDS,
    *_AT_ONCE,
} | words("possibly ? +/- any option(|s) alternative(|s) possibility")


def condition_cue(site: Site) -> Word | None:
    """The "if" that the mention stands under, in the condition or in what follows from it."""
    if Role.IF not in site.marks:
        return None
    if site.kind is not Kind.CONDITION and site.cues_before(Role.ONGOING):
        return None
    for number in range(site.number, -1, -1):
        first = site.clauses[number].words[0]
        if first.role is Role.IF:
            if number == site.number and _is_under_way(site):
                return None
            # "If no better, see the GP about her asthma": the asthma is real.
            is_reason = site.kind is Kind.CONDITION and number < site.number
            return None if is_reason and is_in_phrase(site.before) else first
        if first.text in _LEAVES_CONDITION:
            break
    return None


def _is_under_way(site: Site) -> bool:
    """True of "if (the culture) is positive" and "if (physiotherapy) fails"."""
    if site.kind is not Kind.INTERVENTION:
        return False
    verdict = main_words(site.after)[:1]
    return any(word.text in _VERDICTS for word in verdict)


def possibility_cue(site: Site) -> Word | None:
    if site.marks.isdisjoint(_MARKS):
        return None
    return (
        _cue_before(site)
        or _listed_risk(site)
        or _warning(site)
        or _cue_after(site)
        or _condition_after(site)
    )


def _listed_risk(site: Site) -> Word | None:
    """The "risks" of "the risks, which include but are not limited to (bleeding)"."""
    heads = ("option", "alternative") if site.kind is Kind.INTERVENTION else ("risk",)
    earlier = [word for clause in site.clauses[: site.number] for word in clause.words]
    risks = None
    for word in [*earlier, *site.before]:
        if word.text.startswith(heads) and word.text != "risk factors":
            risks = word
        if risks and "includ" in word.text:
            return risks
    return None


def _warning(site: Site) -> Word | None:
    """The verb of "side effects such as (nausea) were explained"."""
    if site.kind is Kind.INTERVENTION or _HAZARDS.isdisjoint(word.text for word in site.before):
        return None
    return next((word for word in site.clause.words if word.text in _EXPLAINED), None)


def _cue_before(site: Site) -> Word | None:
    is_condition = site.kind is Kind.CONDITION
    first, last = site.clause.words[0], site.clause.words[-1]
    if site.before and first.text == "report" and last.text in _AT_ONCE:
        return first
    if site.before and site.before[-1].text in ("possible", "possibly", "?", "+/-"):
        return site.before[-1] if site.kind is Kind.INTERVENTION else None
    for cue, between in site.cues_before(Role.RISK, Role.RETURN_FOR, Role.CONSIDERED):
        texts = [word.text for word in between]
        is_modal = cue.text.split()[0] in _MODALS
        is_visit = cue.text.startswith(("return", "come", "rtc")) and "," not in texts
        if cue.role is Role.RETURN_FOR and is_visit and site.kind is Kind.INTERVENTION:
            continue
        if cue.text == "risks" and site.kind is Kind.INTERVENTION and "," not in texts:
            continue
        if cue.text.startswith("option") and is_condition:
            continue
        if cue.text in ("discussed", "talked about") and site.kind is not Kind.INTERVENTION:
            continue
        if is_modal and (texts[:1] == ["not"] or (is_condition and texts[:1] == ["be"])):
            continue
        if is_condition and texts[-1:] in (["his"], ["her"]):
            continue
        if any(w.role is Role.WILL and w.text != "need" for w in between) or any(
            text.startswith("continue ") or text == "continue" for text in texts
        ):
            break
        if is_condition and not is_modal and cue.text.startswith("consider") and "for" in texts:
            break
        if not is_in_phrase(between) or (is_modal and site.kind is Kind.INTERVENTION):
            return cue
    return None


def _cue_after(site: Site) -> Word | None:
    if site.after and site.after[0].text in _GUARDS and site.kind is not Kind.INTERVENTION:
        return site.after[0]
    if " ".join(w.text for w in main_words(site.after)[:5]) in _HAZARD_NAMES:
        return site.after[-1]
    predicate = site.predicate()
    if not (main := main_words(predicate)):
        return None
    if site.clause.words[0].text == "any" and predicate[0].role is Role.WILL:
        return site.clause.words[0]
    if main[0].role is Role.CONSIDERED:
        is_topic = main[0].text == "discussed" and (
            site.kind is not Kind.INTERVENTION or bool(site.cues_before(Role.WILL, Role.RISK))
        )
        return (
            None if is_topic or (main[0].text == "considered" and _has_verdict(main)) else main[0]
        )
    modal, *verb = predicate[0].text.split()
    if modal in _MODALS and predicate[0].role is Role.RISK and (verb or main[0].text in _MAY_BE):
        return predicate[0]
    return predicate[0] if predicate[0].text == "can occur" else None


def _has_verdict(main: list[Word]) -> bool:
    return len(main) > 1 and main[1].text in ("normal", "benign", "stable", "mild", "successful")


def _condition_after(site: Site) -> Word | None:
    """The "if" of "antibiotics if febrile", but not of "review in a week, or sooner if worse"."""
    if site.kind is Kind.CONDITION or site.clause.is_past or site.cues_before(Role.ONGOING):
        return None
    following = site.clauses[site.number + 1 : site.number + 2]
    if not following or following[0].words[0].role is not Role.IF:
        return None
    rest = [word for word in site.after if word is not site.after[-1] or word.text != ","]
    is_last = len(last_item(rest)) == len(rest)
    is_sooner = any(word.text in ("sooner", "earlier") for word in rest)
    return following[0].words[0] if is_last and not is_sooner else None
