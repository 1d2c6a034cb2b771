"""The line breaks that a note's writer made: not a margin's, and not lost in an export."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

_LINE = re.compile(r"(?<![^\r\n])[^\r\n]*\S")
_ONE_BREAK = re.compile(r"[^\S\r\n]*+(?:\r\n|[\r\n])")
_NARROWEST, _WIDEST = 36, 200
# Programs differ in whether the space at a break counts, and proportional fonts are ragged.
_SLACK = 2
# Rulers, tables and addresses may run past the margin.
_MOST_OVERLONG = 0.2
# One break that is plainly in mid-sentence shows a margin, and so do this many that may be.
_ENOUGH_VOTES = 3
# No sentence or item of a list ends in one of these.
_UNFINISHED = re.compile(
    r"(?:,|(?<![\w/.-])(?:the|an|(?-i:a|or|as)|of|to|for|with|without|from|by|at|on|in|and|nor|but"
    r"|than|that|which|who|since|until|was|were|is|are|be|been|had|has|have|will|his|their|s?he"
    r"|dr\.|mrs?\.))\Z",
    re.I,
)
_BULLET = re.compile(r"[-•*#>–·●▪]+\s|[•#●▪]|[-*][^\W\d]|[=_*-]{3}|\(?[a-z]\)\s")
_NUMBER = re.compile(r"\(?(\d\d?)[.)]\s")
_HEADING = re.compile(r"[A-Z0-9][\w/&'()#.-]{0,20}(?:(?<!\.) [\w/&'()#-]{1,20}){0,4} ?:(?!\S)")
_OPENER = re.compile(
    r"(?:The|An?(?= [a-z])|He|She|They|We|It|His|Her|This|There|Patient|Pt|No|Not|Nil"
    r"|Denies|On|In|At|If|For|Will|Continue|Start|Stop|Review|Return|Follow|Has|Had|Never|You"
    r"|Your|Currently|Today|After|One)\b(?![.-])"
)
_STOP = re.compile(r"[.!?][\"')\]”’]*\Z")
_TAIL = 12
_FORMER_BREAK = re.compile(r"  +")


# Several components ask, for one note after another.
@lru_cache(maxsize=8)
def with_own_lines(text: str) -> str:
    """The text with its writer's line breaks and no others. Offsets stay as they are."""
    if _is_flattened(text):
        return _FORMER_BREAK.sub(_restore_break, text)
    lines = list(_LINE.finditer(text))
    breaks = [
        (line, following)
        for line, following in pairwise(lines)
        if following.end() - line.start() >= _NARROWEST - _SLACK
        and _ONE_BREAK.fullmatch(text, line.end(), following.start())
    ]
    if not breaks:
        return text
    margin = _margin(lines, breaks)
    pieces: list[str] = []
    done, last_number, goes_on = 0, 0, -1
    for line, following in breaks:
        if line.start() != goes_on and (number := _NUMBER.match(line[0].lstrip())):
            last_number = int(number[1])
        if _is_soft(line[0], following[0].lstrip(), margin, last_number):
            pieces += text[done : line.end()], " " * (following.start() - line.end())
            done = goes_on = following.start()
    return "".join([*pieces, text[done:]])


def runs_on(line: str, following: str) -> bool:
    """Whether a line breaks off in mid-sentence, however short it is."""
    is_item = _BULLET.match(following) or _NUMBER.match(following) or _HEADING.match(following)
    is_denial = line.lower().endswith((" had no", " has no", " denies", " denied"))
    return not is_item and (is_denial or bool(_UNFINISHED.search(line.rstrip()[-_TAIL:].lower())))


def _is_flattened(text: str) -> bool:
    """Some exports write two spaces for each line break."""
    body = text.strip()
    if "\n" in body or "\r" in body:
        return False
    return 1 < len(_FORMER_BREAK.findall(body)) < len(body.split()) / 2


def _restore_break(gap: re.Match[str]) -> str:
    breaks = 2 if len(gap[0]) == len("    ") else 1
    return ("\n" * breaks).ljust(len(gap[0]))


def _with_next_word(line: str, following: str) -> int:
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _margin(lines: list[re.Match[str]], breaks: list[tuple[re.Match[str], re.Match[str]]]) -> int:
    """The width that explains the most breaks in mid-sentence, or 0 if the note is not wrapped."""
    votes: Counter[int] = Counter()
    for line, following in breaks:
        length, tail = len(line[0]), line[0][-_TAIL:]
        if length <= _WIDEST and not _STOP.search(tail):
            reach = min(_with_next_word(line[0], following[0]) + _SLACK, _WIDEST + 1)
            weight = _ENOUGH_VOTES if _plainly_runs_on(line[0], following[0].lstrip()) else 1
            for width in range(max(length, _NARROWEST), reach):
                votes[width] += weight
    overlong, lengths = len(lines), Counter(len(line[0]) for line in lines)
    scores = {}
    for width in range(_WIDEST + 1):
        overlong -= lengths[width]
        if votes[width] >= _ENOUGH_VOTES and overlong <= _MOST_OVERLONG * len(lines):
            scores[width] = votes[width] - _ENOUGH_VOTES * overlong
    return max(scores, key=scores.__getitem__, default=0)


def _plainly_runs_on(line: str, following: str) -> bool:
    # Who writes full stops within a line would have put one at its end.
    in_prose = ". " in line[_TAIL:] and "." in following and not _OPENER.match(following)
    return following[0].islower() or in_prose or bool(_UNFINISHED.search(line[-_TAIL:]))


def _is_soft(line: str, following: str, margin: int, last_number: int) -> bool:
    tail, room = line[-_TAIL:], _with_next_word(line, following)
    is_full = bool(margin) and len(line) <= margin < room + _SLACK
    if _BULLET.match(following):
        return False
    if number := _NUMBER.match(following):
        if int(number[1]) in (1, last_number + 1) and not _UNFINISHED.search(tail):
            return False
        return is_full and not _STOP.search(tail)
    if room > _NARROWEST and _UNFINISHED.search(tail) and (is_full or following[0].islower()):
        return True
    if _HEADING.match(following):
        return False
    if following[0].islower() and not is_full:
        # Text from a PDF or a letter has a ragged margin.
        return bool(margin) and margin * 0.8 < len(line) <= margin and not _STOP.search(tail)
    return is_full and bool(_STOP.search(tail) or not _OPENER.match(following))
