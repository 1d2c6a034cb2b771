"""What only may happen: conditions, risks, warnings and options."""

from .clauses import Word
from .event_kinds import Kind
from .lexicon import Role
from .phrases import words
from .site import Site, is_in_phrase, last_item, main_words

_MODALS = words("may might could would")
_MAY_BE = words("needed required necessary indicated warranted occur develop recur help benefit be")
_GUARDS = words("risk prophylaxis prevention precautions screening")
_LEAVES_CONDITION = words("but ; otherwise however meanwhile")


def condition_cue(site: Site) -> Word | None:
    """The "if" that the mention stands under, in the condition or in what follows from it."""
    if site.kind is not Kind.CONDITION and site.cues_before(Role.ONGOING):
        return None
    for number in range(site.number, -1, -1):
        first = site.clauses[number].words[0]
        if first.role is Role.IF:
            # "If no better, see the GP about her asthma": the asthma is real.
            is_reason = site.kind is Kind.CONDITION and number < site.number
            return None if is_reason and is_in_phrase(site.before) else first
        if first.text in _LEAVES_CONDITION:
            break
    return None


def possibility_cue(site: Site) -> Word | None:
    return _cue_before(site) or _cue_after(site) or _condition_after(site)


def _cue_before(site: Site) -> Word | None:
    is_condition = site.kind is Kind.CONDITION
    if site.before and site.before[-1].text in ("possible", "possibly", "?"):
        return site.before[-1] if site.kind is Kind.INTERVENTION else None
    for cue, between in site.cues_before(Role.RISK, Role.RETURN_FOR, Role.CONSIDERED):
        texts = [word.text for word in between]
        is_modal = cue.text.split()[0] in _MODALS
        if cue.role is Role.RETURN_FOR and site.kind is Kind.INTERVENTION:
            continue
        if cue.text == "risks" and site.kind is Kind.INTERVENTION and "," not in texts:
            continue
        if cue.text == "discussed" and site.kind is not Kind.INTERVENTION:
            continue
        if is_modal and (texts[:1] == ["not"] or (is_condition and texts[:1] == ["be"])):
            continue
        if any(w.role is Role.WILL and w.text != "need" for w in between) or "continue" in texts:
            break
        if is_condition and not is_modal and cue.text.startswith("consider") and "for" in texts:
            break
        if not is_in_phrase(between) or (is_modal and site.kind is Kind.INTERVENTION):
            return cue
        if cue.text == "risks" and any(text.startswith("includ") for text in texts):
            return cue
    return None


def _cue_after(site: Site) -> Word | None:
    if site.after and site.after[0].text in _GUARDS and site.kind is not Kind.INTERVENTION:
        return site.after[0]
    predicate = site.predicate()
    if not (main := main_words(predicate)):
        return None
    if main[0].role is Role.CONSIDERED:
        is_topic = main[0].text == "discussed" and site.kind is not Kind.INTERVENTION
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
