"""What a relative had, as opposed to what a relative told or did."""

from .clauses import Clause, Word
from .grammar import ADVERBS, AUXILIARIES, DETERMINERS, PREPOSITIONS, SEPARATORS
from .lexicon import Role
from .phrases import words
from .site import Site, marks_of

_WOMEN = words(
    """mother mum mom sister(|s) daughter(|s) aunt(|s) niece(|s) grand(mother|ma|daughter)(|s)
    nan granny wife girlfriend mgm pgm"""
)
_MEN = words(
    """father dad brother(|s) son(|s) uncle(|s) nephew(|s) grand(father|pa|dad|son)(|s)
    husband boyfriend mgf pgf"""
)
RELATIVES = (
    _WOMEN
    | _MEN
    | words(
        """parent(|s) sibling(|s) cousin(|s) grand(parent|parents|child|children) relative(|s)
        spouse partner children kids twin family maternal paternal (house|flat|room)mate(|s)
        friend(|s) colleague(|s) coworker(|s) classmate(|s)"""
    )
)
_PART_OF_NAME = (
    RELATIVES
    | DETERMINERS
    | words(
        """'s patient older younger elder eldest oldest youngest half step great one two three both
        of several multiple other first degree late year old identical biological member(|s) side"""
    )
)
# What a relative does as a witness or a carer.
_HELPS = words(
    """report(|s|ed|ing) state(|s|d) say(|s) said note(|s|d) notic(e|es|ed) describe(|s|d)
    den(y|ies|ied) think(|s) thought feel(|s) felt believe(|s|d) recall(|s|ed) mention(|s|ed)
    tell(|s) told endorse(|s|d) confirm(|s|ed) observe(|s|d) witness(|ed) saw seen heard found
    call(|s|ed) rang phoned brought bring(|s) drove gave give(|s|n) giving administer(|s|ed) applied
    tried concern(|s|ed) worrie(s|d) ask(|s|ed|ing) request(|s|ed|ing) want(|s|ed) agree(|s|d)
    decline(|s|d) refuse(|s|d) consent(|s|ed) present accompanie(s|d) help(|s|ed) assist(|s|ed)
    manage(|s) provide(|s|d) aware informed updated advised instructed counsel(|l)ed educated
    understand(|s) will bedside here visit(|s|ed|ing) perform(|ed) meeting doctor physician practice
    medicine planning support elected decided opted prefer(|s) insisted carried recommended
    suggested bought born remark(s|ed) dates comment(s|ed) measured checked adds claims admits
    unsure keen happy to should"""
)
_TAKES_A_PERSON = words(
    "called told saw informed updated visit(ed|ing) rang phoned asked help(s|ing)"
)
_PATIENT = words("patient herself himself child baby infant personal we i")
_THE_PATIENT_ONLY = words("herself himself presents presented personal")
_NEW_PREDICATE = words(
    "present(s|ed|ing) underwent admitted referred who attend(s|ed) came comes so develop(s|ed)"
)
_SUFFERING = words(
    "having suffering undergoing receiving taking recovering being passing dying vomiting"
)
_MARKS = {*RELATIVES, "child", Role.FAMILY}
_SKIPPED = _PART_OF_NAME | ADVERBS | {"and", ","}
_BEFORE_THE_VERB = AUXILIARIES | {"not", "at", "who"}


def family_cue(site: Site, previous: list[Clause]) -> Word | None:
    """The relative whose event this is. `previous` is the sentence before."""
    if site.marks.isdisjoint(_MARKS) and (
        site.marks.isdisjoint(("he", "she")) or _MARKS.isdisjoint(marks_of(previous))
    ):
        return None
    sentence = _words_of(site.clauses)
    end = sentence.index(site.name[0])
    return _owner(sentence, end, _words_of(previous)) or _owner_after(site)


def is_about_patient(site: Site, previous: list[Clause]) -> bool:
    """Whether a sentence of a family history has turned to the patient."""
    texts = [word.text for word in _words_of(site.clauses)]
    if not RELATIVES.isdisjoint(texts):
        return False
    if texts[0] in ("he", "she"):
        kin = _MEN if texts[0] == "he" else _WOMEN
        return kin.isdisjoint(word.text for word in _words_of(previous))
    is_subject = "patient" in texts[:2] and "'s" not in texts[:3]
    return is_subject or not _THE_PATIENT_ONLY.isdisjoint(texts)


def _words_of(clauses: list[Clause]) -> list[Word]:
    return [word for clause in clauses for word in clause.words]


def _owner(sentence: list[Word], end: int, previous: list[Word]) -> Word | None:
    owner, is_aside = None, False
    for index, word in enumerate(sentence[:end]):
        if word.role is Role.FAMILY or (_is_relative(sentence, index) and _is_ill(sentence, index)):
            owner = word
            is_aside = any(
                lead.text in ("whose", "(") for lead in sentence[max(0, index - 2) : index]
            )
        elif word.text in ("he", "she"):
            if owner:
                owner = owner if _means(sentence, index, owner, sentence) else None
            elif index < 5 and (relative := _owner(previous, len(previous), [])):
                owner = relative if _means(sentence, index, relative, previous) else None
        elif owner and _ends_scope(owner, sentence, index, is_aside):
            owner = None
    return owner


def _is_relative(sentence: list[Word], index: int) -> bool:
    if sentence[index].text == "child":
        return index > 0 and sentence[index - 1].text in ("his", "her")
    return sentence[index].text in RELATIVES


def _leaves_the_list(sentence: list[Word], index: int) -> bool:
    """True at the comma of "FHx of VTE, on the pill" and "given her family history, ..."."""
    following = [word.text for word in sentence[index + 1 : index + 2]]
    if sentence[index].text != "," or any(word.text in RELATIVES for word in sentence):
        return False
    return following == ["on"] or (sentence[0].role is Role.REASON and following != ["and"])


def _ends_scope(owner: Word, sentence: list[Word], index: int, is_aside: bool) -> bool:
    word = sentence[index]
    if word.text in _PATIENT or (is_aside and word.text in (",", ")")):
        return True
    if word.text in ("his", "her") and sentence[index - 1].text == "died":
        return True  # "after her husband died her headaches got worse"
    if owner.role is Role.FAMILY:
        return word.text in _NEW_PREDICATE or _leaves_the_list(sentence, index)
    return word.text in ("so", "therefore", ";")


def _means(sentence: list[Word], index: int, relative: Word, source: list[Word]) -> bool:
    """Whether a "he" or "she" is the relative, who is named in `source`, and not the patient."""
    is_he = sentence[index].text == "he"
    following = [word.text for word in sentence[index + 1 : index + 3]]
    if relative.text not in (_MEN if is_he else _WOMEN) or not _HELPS.isdisjoint(following[:1]):
        return False
    position = source.index(relative)
    leads = [word.text for word in source[max(0, position - 3) : position]]
    if ("her" if is_he else "his") in leads or not {"died", "passed"}.isdisjoint(following):
        return True
    return source is sentence and sentence[index - 1].text in ("when", "after", "before")


def _is_ill(sentence: list[Word], index: int) -> bool:
    """Whether this relative is the subject of something other than telling or caring."""
    leads = reversed(sentence[max(0, index - 10) : index])
    lead = next((word.text for word in leads if word.text not in _PART_OF_NAME), "")
    rest = [word.text.split()[0] for word in sentence[index + 1 : index + 12]]
    if rest[:2] in ([",", "a"], [",", "an"]) and "," in rest[2:]:  # "her son, a nurse, noticed"
        rest = rest[rest.index(",", 2) :]
    rest = [text for text in rest if text not in _SKIPPED] or [""]
    verb = next((text for text in rest if text not in _BEFORE_THE_VERB), "")
    if lead == "lost":
        return True
    if lead in PREPOSITIONS or lead in _TAKES_A_PERSON or lead == "as per":
        return (rest[0] == "who" and verb not in _HELPS) or (lead, rest[0]) == ("to", "with")
    if [word.text for word in sentence[max(0, index - 1) : index + 2 : 2]] == ["a", "of"]:
        return False  # "a mother of two"
    if sentence[index].text in ("family", "children", "kids") and rest[0] not in AUXILIARIES:
        return rest[0] in ("unwell", "ill", "sick", "with", ":")
    if rest[0] in ("was", "were") and rest[1:3] in (["found", "to"], ["noted", "to"]):
        return True
    objects = [word.text for word in sentence[index + 2 : index + 4]]
    if objects[:1] == ["him"] or objects in (["her", "to"], ["her", "in"]):
        return False
    return verb not in _HELPS and not (verb.endswith("ing") and verb not in _SUFFERING)


def _owner_after(site: Site) -> Word | None:
    """ "Diabetes in her mother", "stroke (father)", "asthma runs in the family"."""
    texts = [word.text for word in site.after if word.text not in _PART_OF_NAME - {"family"}]
    if texts[-2:] in (["in", "family"], ["sides", "family"]):
        return site.after[-1]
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
