"""What a relative had, as opposed to what a relative told or did."""

from .clauses import Clause, Word
from .grammar import ADVERBS, AUXILIARIES, DETERMINERS, PREPOSITIONS, SEPARATORS
from .lexicon import Role
from .phrases import words
from .site import Site

_WOMEN = words(
    "mother mum mom sister(|s) daughter(|s) aunt(|s) niece grand(mother|ma|daughter) wife girlfriend mgm pgm"
)
_MEN = words(
    "father dad brother(|s) son(|s) uncle(|s) nephew grand(father|pa|dad|son) husband boyfriend mgf pgf"
)
RELATIVES = (
    _WOMEN
    | _MEN
    | words(
        """parent(|s) sibling(|s) cousin(|s) grand(parent|parents|child|children) relative(|s) spouse
        partner children kids twin family maternal paternal (house|flat|room)mate(|s) friend(|s)
        colleague(|s) coworker(|s) classmate(|s)"""
    )
)
_PART_OF_NAME = (
    RELATIVES
    | DETERMINERS
    | words(
        """'s patient older younger elder eldest oldest youngest half step great one two three both of
        several multiple other first degree late year old identical biological member(|s) side"""
    )
)
# What a relative does as a witness or a carer.
_HELPS = words(
    """report(|s|ed|ing) state(|s|d) say(|s) said note(|s|d) notic(e|es|ed) describe(|s|d) den(y|ies|ied)
    think(|s) thought feel(|s) felt believe(|s|d) recall(|s|ed) mention(|s|ed) tell(|s) told endorse(|s|d)
    confirm(|s|ed) observe(|s|d) witness(|ed) saw seen heard found call(|s|ed) rang phoned brought
    bring(|s) drove gave give(|s|n) giving administer(|s|ed) applied tried concern(|s|ed) worrie(s|d)
    ask(|s|ed|ing) request(|s|ed|ing) want(|s|ed) agree(|s|d) decline(|s|d) refuse(|s|d) consent(|s|ed)
    present accompanie(s|d) help(|s|ed) assist(|s|ed) manage(|s) provide(|s|d) aware informed updated
    advised instructed counsel(|l)ed educated understand(|s) will bedside here visit(|s|ed|ing) perform(|ed)
    meeting doctor physician practice medicine planning support elected decided opted prefer(|s) insisted
    measured checked adds claims admits unsure keen happy to should"""
)
_TAKES_A_PERSON = words(
    "called told saw informed updated visit(ed|ing) rang phoned asked help(s|ing)"
)
_PATIENT = words("patient herself himself child baby infant personal")


def family_cue(site: Site, carried: Word | None) -> Word | None:
    """`carried` is the relative that the last sentence was about."""
    earlier = [word for clause in site.clauses[: site.number] for word in clause.words]
    words_before = [*earlier, *site.before]
    sentence = [word for clause in site.clauses for word in clause.words]
    return _owner(sentence, len(words_before), carried) or _owner_after(site)


def last_owner(clauses: list[Clause], carried: Word | None) -> Word | None:
    """The relative that a following "he" or "she" would mean."""
    sentence = [word for clause in clauses for word in clause.words]
    owner = _owner(sentence, len(sentence), carried)
    if owner is None or owner is carried or sentence[0].text not in ("his", "her"):
        return owner if owner is carried else None
    return owner if owner.text in (_MEN if sentence[0].text == "her" else _WOMEN) else None


def _owner(sentence: list[Word], end: int, carried: Word | None) -> Word | None:
    owner = None
    for index, word in enumerate(sentence[:end]):
        if word.role is Role.FAMILY or (word.text in RELATIVES and _is_ill(sentence, index)):
            owner = word
        elif word.text in ("he", "she"):
            relative = owner or (carried if index < 5 else None)
            is_theirs = relative and relative.text in (_MEN if word.text == "he" else _WOMEN)
            owner = relative if is_theirs and not _speaks_for_self(sentence, index) else None
        elif (
            word.text in _PATIENT
            or word.text in ("we", "i")
            or (owner and owner.role is Role.FAMILY and word.text in _NEW_PREDICATE)
            or (word.text in ("so", "therefore", ";") and owner and owner.role is not Role.FAMILY)
        ):
            owner = None
    return owner


_NEW_PREDICATE = words(
    "present(s|ed|ing) underwent admitted referred who attend(s|ed) came comes so"
)


def _speaks_for_self(sentence: list[Word], index: int) -> bool:
    following = [word.text for word in sentence[index + 1 : index + 2]]
    return sentence[index - 1].text == "but" or not _HELPS.isdisjoint(following)


def _is_ill(sentence: list[Word], index: int) -> bool:
    lead = next((w.text for w in reversed(sentence[:index]) if w.text not in _PART_OF_NAME), "")
    rest = [word.text.split()[0] for word in sentence[index + 1 : index + 12]]
    rest = [text for text in rest if text not in _PART_OF_NAME | ADVERBS | {"and"}] or [""]
    if lead in PREPOSITIONS or lead in _TAKES_A_PERSON or lead == "as per":
        return (rest[0] == "who" and _HELPS.isdisjoint(rest[1:3])) or (lead, rest[0]) == (
            "to",
            "with",
        )
    if sentence[index].text in ("family", "children", "kids") and rest[0] not in AUXILIARIES:
        return rest[0] in ("unwell", "ill", "sick", "with", ":")
    verb = next((text for text in rest if text not in AUXILIARIES | {"not", "at", "who", ","}), "")
    following = [word.text for word in sentence[index + 2 : index + 3]]
    return verb not in _HELPS and following != ["him"] and (verb, following) != ("took", ["her"])


def _owner_after(site: Site) -> Word | None:
    """ "Diabetes in her mother", "stroke (father)", "asthma runs in the family"."""
    for index, word in enumerate(site.after[:12]):
        if word.role is Role.FAMILY and word.text.startswith("run"):
            return word
        if word.text in RELATIVES:
            leads = [w.text for w in site.after[:index] if w.text not in _PART_OF_NAME]
            rest = [w.text for w in site.after[index + 1 :] if w.text not in _PART_OF_NAME]
            is_last = not rest or rest[0] in SEPARATORS | {")", "at", "age", "aged", "in"}
            is_marked = bool(leads) and (
                leads[-1] in ("in", "on") or (leads[-1] in "(-:" and is_last)
            )
            return word if is_marked and "," not in leads and len(leads) < 5 else None
    return None
