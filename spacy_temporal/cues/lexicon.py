"""The phrases that bear on a status, by the role that each plays."""

from enum import Enum, auto

from .phrases import phrases


class Role(Enum):
    NONE = auto()
    NO = auto()  # negates the list that follows
    NOT = auto()  # negates a verb, and its object only if the verb is a light one
    REFUSED = auto()  # negates its object, or its subject when it has none
    ABSENT = auto()  # negates its subject
    NEGATIVE = auto()  # a condition is absent, but a test was done
    ALLERGY = auto()
    WILL = auto()  # plans what follows
    ORDERED = auto()  # plans its object, or its subject
    LATER = auto()  # a time to come
    IF = auto()
    RISK = auto()  # what follows may happen
    CONSIDERED = auto()  # its object or its subject may happen
    RETURN_FOR = auto()  # a symptom that may come, or a procedure that will
    AS_NEEDED = auto()
    ONGOING = auto()  # what follows is already there
    FAMILY = auto()
    TURN = auto()  # starts a clause
    REASON = auto()  # ends a scope, but not the clause
    INERT = auto()  # holds a cue word, but is no cue


_LISTED = {
    Role.NO: """no, nil, without, neither, nor, den(y|ies|ying), (negative|neg|-ve) for, free of,
        free from, absence of, lack of evidence (of|for), rather than, instead of, in place of,
        (unremarkable|clear) (for|of), (rules|ruling) out, exclude(s|), refus(es|ing), declin(es|ing),
        fail(s|ed) to (show|reveal|demonstrate|identify|detect|attend), avoid(s|ing|), zero, ø,
        (decided|opted|advised|recommended|recommend|elected) against, hold off (on|), defer, cancel,
        (argues|evidence) against, (unable|not able) to (undergo|obtain|have|attend|perform), dna""",
    Role.NOT: "not, never, cannot, non",
    Role.REFUSED: """denied, refused, declined, cancel(l|)ed, ruled out, excluded, aborted, abandoned,
        called off, withheld, omitted, missed, avoided, turned down, deferred, r/o'd, absent""",
    Role.ABSENT: """none, free, unlikely, contraindicated, unnecessary,
        no longer (needed|required|indicated|necessary|planned)""",
    Role.NEGATIVE: "negative, neg, -ve, non reactive, nonreactive, undetectable",
    Role.ALLERGY: "(allergic|allergy|allergies|intolerant|intolerance) (to|of)",
    Role.WILL: """will, shall, (is|are|am|'m|'re|'s) going to, about to, plan(s|ning|), intend(s|) to,
        should, must, need(s|), await(s|ing|), waiting (list|) for, (on the|) waitlist(ed|) for,
        (is|are|am) to, to be, due (for|to have|to start|to undergo|to begin|to see|to receive),
        recommend(s|ing|ation|ations|), advise(s|), suggest, upcoming, forthcoming, please, let 's,
        (would|'d) like (to|her to|him to), (wish|wishes|wants|want|agrees|hopes|hoping|keen) to,
        (agreed|elected|decided|opted|chosen|consented) (to|for|on), in (preparation|anticipation) (for|of),
        (instructed|encouraged|told|asked|counseled|counselled) to, with a view to, ahead of, aim(ing|) (for|to),
        anticipate(s|), expected to, (prescription|script|order|referral) for""",
    Role.ORDERED: """planned, scheduled, rescheduled, booked, ordered, requested, arranged, listed,
        recommended, advised, suggested, proposed, offered, pending, awaited, due, postponed,
        anticipated, expected, encouraged, referred, to follow, outstanding, organi(s|z)ed""",
    Role.LATER: """tomorrow, tmrw, later (today|this week|this month|this year), in due course,
        (next|this coming) (week|month|year|spring|summer|autumn|fall|winter|visit|appointment),
        (next|this coming) (mon|tues|wednes|thurs|fri|satur|sun)day, in the (near|) future""",
    Role.IF: """if, unless, in case (of|), in the event (of|that), inb, provided that, depending on,
        should (he|she|they|you|it|this|there|these|the|his|her|any|symptoms|patient)""",
    Role.RISK: """risk(s|) (of|for|include|including|such as|are|were), (chance|chances|danger) of,
        (possibility|likelihood|option|options|prospect) (of|for|include|including|such as),
        consider(s|ing|ation|), contemplating, thinking (about|of), may, might, could, would,
        (watch|watching|monitor|monitoring|observe|look|look out|watch out|alert) for,
        (evaluate|assess|check|screen|screening|screened|looking|test|evaluation|monitored) for,
        to (prevent|avoid|exclude), prevention of, prophylaxis (against|for), rule out, r/o,
        warn(ed|) (about|of|re|regarding|that), precautions, safety (net|netted|netting),
        red flag(s|) (such as|including|for), can (cause|lead to|result in|include|try|use|take),
        (possible|potential) (side effects|complications|adverse effects|need), potential (for|),
        candidate for, (worried|worry|fear|afraid|scared) (about|of), whether, differential(s|), ddx""",
    Role.CONSIDERED: "considered, contemplated, an option, a possibility, discussed",
    Role.RETURN_FOR: """(return|come back|call|call back|call us|call the office|rtc|reattend) (for|with),
        (return|go|come|present) to (the|) (ed|er|clinic|hospital|emergency department|emergency room) (for|with),
        seek (urgent|immediate|emergency|) (medical|) (care|attention|help|advice) (for|with)""",
    Role.AS_NEEDED: "prn, p.r.n., (as|when) (needed|required)",
    Role.ONGOING: """continu(e|es|ed|ing), cont, remain(s|) on, stay on, keep (taking|on|using), carry on,
        maintain, refill(s|ed|), renew(ed|), no longer, currently, already, known, s/p, status post,
        h/o, stop, discontinue, hold, wean, taper, complete the, finish, quit""",
    Role.FAMILY: """(family|fam) (medical|) history, fh, fhx, f/h, fmh, (runs|run|running) in (the|her|his) family""",
    Role.TURN: """but, however, although, though, whereas, yet, except, (apart|aside) from, other than,
        besides, which, who, whom, where, because, so, when, while, whilst, therefore, hence, thus,
        ;, otherwise, instead, whereupon""",
    Role.REASON: """due to, owing to, secondary to, because of, in view of, in light of, despite, since,
        after, before, prior to, following, during, until, till, post, once, as, given, regarding,
        in the setting of, to (treat|manage|control|help|relieve|cover|address), related to""",
    Role.INERT: """not only, no doubt, no matter, gram (negative|-ve|neg), triple negative, false negative,
        (her2|er|pr|rh|rhesus|node|receptor|coagulase|culture) negative, negative pressure,
        (cannot|can not|ca not|could not|not|unable to) (be|been|yet|) (ruled out|rule out|excluded|exclude),
        as if, even if, (see|asked|unsure|unclear|sure|know|wonders|wondering) if, if (possible|any|anything),
        whether or not, as well as, such as, and / or, with or without, as (planned|scheduled|ordered|advised),
        as (recommended|expected|discussed|requested), free (fluid|air|t4|gas|flap), living will,
        non (hodgkin|small|st|productive|specific|invasive|contrast|weight|healing|displaced|bloody),
        not yet, (may|might|could) (be due to|be related to|represent|have been|have had|reflect),
        no (better|worse|change in|changes in|change to|changes to), so far, as per, risk factors""",
}
ROLES = {phrase: role for role, listed in _LISTED.items() for phrase in phrases(listed)}
