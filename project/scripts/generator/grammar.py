"""Puts an event into words: as a noun, a clause, a gerund or shorthand."""

import re
from random import Random

from .data import pools
from .patient import Event

_PARTICIPLE, _GERUND = 1, 2
_NO_ARTICLE = re.compile("~severity|an episode of")


def say(event: Event, form: str, label: str, rng: Random) -> str:
    """The event in one of the forms that README.md lists, its name marked with `label`."""
    pattern = _pattern(event, form, rng)
    if event.plural:
        pattern = pattern.replace("> was", "> were")
    if event.told:
        pattern = pattern.replace("$a", "$the")
    event.told = True
    # Without an article of its own, a drug or a disease seldom takes "the".
    definite = "the " if event.article or event.kind in ("symptom", "reaction", "test") else ""
    pattern = pattern.replace("$the", definite + "$").replace("$a", f"{event.article} $".lstrip())
    return pattern.replace("> ", "").replace("$", f"{{{event.name}}}").replace("}", f"|{label}}}")


def _pattern(event: Event, form: str, rng: Random) -> str:
    def choose(name: str) -> str:
        patterns = pools("forms")[f"{event.kind} {name}"]
        if event.article:
            patterns = [pattern for pattern in patterns if not _NO_ARTICLE.search(pattern)]
        return rng.choice(patterns)

    match form:
        case "bare":
            return "$"
        case "a" | "the":
            return f"${form}"
        case "vp":
            return event.own_verb or choose("vp")
        case "did":
            return "~subject " + _pattern(event, "vp", rng)
        case "pp" | "ing":
            return _inflect(_pattern(event, "vp", rng), _PARTICIPLE if form == "pp" else _GERUND)
        case "clause":
            by_patient = event.own_verb or rng.random() < 0.6
            return _pattern(event, "did", rng) if by_patient else choose("clause")
        case "had":
            subject, _, verb = _pattern(event, "clause", rng).partition("> ")
            if not verb:
                subject, verb = "~subject ", subject.removeprefix("~subject ")
            return f"{subject}had {_inflect(verb, _PARTICIPLE)}"
        case "short" if event.own_verb:
            return rng.choice(["$", event.own_verb.removeprefix("was ")])
        case _:
            return choose(form)


def _inflect(phrase: str, tense: int) -> str:
    """Changes the phrase's first word, a verb in the simple past."""

    def change(verb: re.Match[str]) -> str:
        for forms in map(str.split, pools("forms")["irregular"]):
            if forms[0] == verb[0]:
                return forms[tense]
        if not verb[0].endswith("ed"):
            raise ValueError(f'Add "{verb[0]}" to the irregular verbs of forms.txt.')
        return verb[0] if tense == _PARTICIPLE else verb[0][:-2] + "ing"

    return re.sub(r"[a-z]+", change, phrase, count=1)
