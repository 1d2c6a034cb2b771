"""The phrases that bear on a status, by the role that each plays."""

from enum import IntEnum, auto

from .phrases import phrases


class Role(IntEnum):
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
    ONGOING = auto()  # what follows is already there
    FAMILY = auto()
    TURN = auto()  # starts a clause
    REASON = auto()  # ends a scope, but not the clause
    INERT = auto()  # holds a cue word, but is no cue


_LISTED = {
    Role.NO: """no, nil, without, neither, nor, den(y|ies|ying), (negative|neg|-ve) for, free of,
        free from, absence of, lack of evidence (of|for), rather than, instead of, in place of,
        (unremarkable|clear) (for|of), rules out, excludes, refus(es|ing), declin(es|ing), zero, ø,
        fail(s|ed) to (show|reveal|demonstrate|identify|detect|attend), avoid(s|ing|), dna, none of,
        (decided|opted|advised|recommended|recommend|elected|argues|evidence) against,
        to (decline|refuse), (hold|holds|holding) off (on|), defer, cancel,
        (unable|not able) to (undergo|obtain|have|attend|perform|do|get), doubt,
        low (clinical|) (suspicion|concern) (for|of), left before, (plan|intention) had been,
        unaware of, (no one|nobody) (in the family|) (has|had|with), too (frail|unwell) for,
        (unfit|ineligible|unsuitable) for, at no (point|time|stage), preclud(es|ed|ing), °,
        (would like|would prefer|wishes|wants|prefers|preferred|keen) to avoid,
        (no one|nobody) else (is|has|had|was), nothing (to suggest|suggestive of|to indicate),
        (pertinent|) negatives, (unwilling|reluctant) (to|for), (was|be) spared, held off (on|),
        not c/w, (backed|opted|opts|pulled) out of, (withdrew|withdrawn|withholds) consent (for|to),
        forgo, forwent, no show(ed|) (for|), objects to, (missed|skipped) (his|her),
        little (to suggest|evidence of), (did not|never) (show up|turn up) for""",
    Role.NOT: "not, never, cannot, cant, non, no longer, not yet",
    Role.REFUSED: """denied, refused, declined, cancel(l|)ed, ruled out, excluded, aborted,
        abandoned, called off, withheld, omitted, avoided, turned down, deferred, r/o 'd, r/o ed,
        absent, rejected, scrapped, waived, discounted, refuted, disproved""",
    Role.ABSENT: """none, free, unlikely, contraindicated, unnecessary,
        no longer (needed|required|indicated|necessary|planned), too (risky|dangerous),
        not (an option|feasible|appropriate|advisable),
        (unfeasible|inappropriate|unwarranted|impossible), off the table""",
    Role.NEGATIVE: "negative, neg, -ve, non reactive, nonreactive, undetectable",
    Role.ALLERGY: "(allergic|allergy|allergies) to",
    Role.WILL: """will, shall, (is|are|am|'m|'re|'s|also|now) going to, about to, plan(s|ning|),
        should, intend(s|) to, must, need(s|), await(s|ing|), waiting (list|) for,
        waitlist(ed|) for, tci, (is|are|am) to, to be,
        due (for|to start|to undergo|to begin|to see|to receive), recommend(s|ing|ation|ations|),
        advise(s|), adv, suggest, upcoming, forthcoming, next, please, let 's,
        would (like|recommend|suggest|advise), 'd like, overdue (for|), rx, ref,
        (wish|wishes|wants|want|agrees|hopes|hoping|keen|set|preparing|ready|motivated) to,
        (agreed|consented) (to|for|on), (has|have) (elected|decided|opted|chosen) (to|for|on),
        elected to proceed, interested in,
        (instructed|encouraged|told|asked|counseled|counselled) to, with a view to, aim (for|to),
        anticipate(s|), expected to, (prescription|prescriptions|script|order|referral) for,
        (have|has) asked for, importance of, (risks and benefits|benefits|alternatives) of,
        (prescription|script)(s|) (is|was|were|has been|) (provided|given|sent|written) for,
        (order|orders|referral|request) (is|was|were|has been|) (placed|sent|made|entered) for,
        desires, on the list for, waiting on, looking forward to, (agreeable|amenable) to, yet to,
        (has|have) to (have|undergo), next (step|steps) (is|are), referral (placed|sent|made),
        patient to, opa,
        (am|are|'m|'re) (also|) (starting|referring|ordering|prescribing|sending|arranging),
        (am|are|'m|'re) (also|) (scheduling|requesting|booking|admitting|adding|putting|checking),
        consent (obtained|signed|taken) for, being (worked up|prepared|prepped) for,
        (pre op|preop|preoperative) (assessment|evaluation|clearance|visit|workup) for,
        in (preparation|anticipation) (for|of), ahead of, to have, to undergo,
        (propose|proposes) to, would be grateful for, (want|wants) (him|her|them|the patient) to,
        intend(s|), propose(s|), (asked|ask) (radiology|surgery|the team|the gp) to, date for,
        accepted for, arrangements (are being|have been|were|) made for,
        (would be|is|seems) (reasonable|sensible|prudent|worth) to, sched for,
        decision (was|has been|) made to, (on call|prepped) (to|for),
        (going|goes) (back|) to (the or|theatre) for, on list for, suggest that""",
    Role.ORDERED: """planned, scheduled, rescheduled, booked, ordered, requested, arranged, listed,
        recommended, advised, proposed, offered, pending, awaited, due, postponed, intended, req,
        anticipated, expected, encouraged, referred, to follow, outstanding, organi(s|z)ed, pls,
        (supposed|meant|hoped|due) to have, was (going to|to have), suggested, set for, slated,
        pencilled in, coming up, rebooked, brought forward, still to come,
        (is|are) (needed|required)""",
    Role.LATER: """tomorrow, tmrw, tonight, later (today|this week|this month|this year), mane,
        (next|this coming) (week|wk|month|year|spring|summer|autumn|fall|winter|visit|appointment),
        (next|this coming) (mon|tues|wednes|thurs|fri|satur|sun)day, in the (near|) future,
        in due course, in (the|) (morning|am|a.m.), (the|) coming (weeks|days|months)""",
    Role.IF: """if, unless, in case (of|), in the event (of|that), inb, provided that,
        were (he|she) to,
        should (he|she|they|you|it|this|there|these|the|his|her|any|symptoms|patient)""",
    Role.RISK: """risk (of|for|that|include|including), risks, (chance|chances|danger) of, rule out,
        r/o,
        (possibility|likelihood|option|options|prospect) (of|for|include|including|such as|are),
        consider(s|ing|ation|), contemplating, thinking (about|of), may, might, could,
        (may|might|could) (benefit from|cause|lead to|result in|progress to|develop|go on to),
        would (need|require|be|consider|benefit), (watch|watching|monitor|monitoring) for,
        (observe|look|look out|watch out|alert|monitored|evaluate|assess|check|screen) for,
        (screening|test|look) for, (to|help|to help) (prevent|avoid|exclude), prevention of,
        precautions, prophylaxis (against|for), warn(ed|) (about|of|re|regarding|that),
        red flag(s|), safety (net|netted|netting), can (cause|lead to|result in|include|occur),
        potential (for|), (possible|potential) (side effects|complications|adverse effects|need),
        candidate for, (fear|afraid|scared) of, (see|assess|determine|check) if,
        (make sure|ensure) (that|), (side effects|complications) (include|can include|may include),
        warning signs,
        precautions (were|) (given|reviewed|discussed|explained) (for|re|regarding|about),
        less likely, (worsening|safety net|safety netting) advice (given|),
        (fears|worried|worries) that (he|she) (will|may|might|could), low threshold (for|to),
        (wants|wanted|would like) to know (if|whether), (inquired|enquired) about,
        (warn|warned) (her|him|them|the patient) (about|of|re|regarding|that),
        (let|letting) (us|me) know (of|about), notify (md|provider|physician|doctor) (for|of),
        (one|another|an|the other) (option|alternative) (is|would be), failing (that|this),
        (will|would) (possibly|perhaps|potentially), (be alert|be vigilant|stay alert) (to|for)""",
    Role.CONSIDERED: """considered, contemplated, an option, a possibility, discussed, talked about,
        a last resort, (held|kept) in reserve""",
    Role.RETURN_FOR: """(return|come back|call|call back|call us|rtc|reattend|re attend) (for|with),
        (call|contact|notify) (the|our|your) (office|clinic|doctor|surgeon|gp) (for|with|of),
        (return|go|come|present) (immediately|) to (the|) (ed|er|clinic|hospital) (for|with),
        (return|go|come|present) to a and e (for|with),
        (return|go|come) to the emergency (department|room) (for|with), return immediately for,
        seek (urgent|immediate|emergency|) (medical|) (care|attention|help|advice) (for|with),
        call (911|999|111) (for|with), report any, to (ed|er) for""",
    Role.ONGOING: """continu(e|es|ed|ing), cont, remain(s|) on, stay on, keep (taking|on|using),
        carry on, maintain, refill(s|ed|), renew(ed|), currently, already, known, s/p, status post,
        h/o, stop, discontinue, d/c, hold, wean, taper, complete the, finish, quit, recent,
        previous, prior, (positive|pos|+ve) for, continue to (follow|take|use|monitor),
        have finished, have completed""",
    Role.FAMILY: """(family|fam) (medical|) history, fh, fhx, f/h, fmh,
        (runs|run|running) in (the|her|his) family""",
    Role.TURN: """but, however, although, though, whereas, yet, except, (apart|aside) from, so,
        other than, besides, which, who, whom, where, because, when, while, whilst, therefore,
        hence, thus, ;, otherwise, instead, whereupon""",
    Role.REASON: """due to, owing to, secondary to, because of, in view of, in light of, despite,
        since, after, before, prior to, following, during, until, till, post, pre, once, as, given,
        regarding, in the setting of, to (treat|manage|control|help|relieve|cover|address), whether,
        related to, based on, depending on""",
    Role.INERT: """not only, no doubt, no matter, no sooner, no appetite, nil by mouth, nil of note,
        (gram|triple|false|her2|er|pr|rh|rhesus|node|receptor|coagulase|culture) (negative|-ve|neg),
        (cannot|can not|could not|not|unable to) (be|been|yet|) (ruled out|rule out|excluded),
        (cannot|can not|could not|not|unable to) exclude, as if, even if,
        (asked|unsure|unclear|sure|know|wonders|wondering|questioned|inquired) if,
        if (possible|anything), whether or not, as well as, such as, and / or, with or without,
        as (planned|scheduled|ordered|advised|recommended|expected|discussed|requested|per|needed),
        when (needed|required), as required, free (fluid|air|t4|gas|flap), living will, so far,
        non (hodgkin|small|st|productive|specific|invasive|contrast|weight|healing|displaced),
        (may|might|could) (be due to|be related to|represent|have|reflect|be the|explain),
        must have, no (better|worse|change in|changes in|change to|changes to), risk factors,
        self referred, (appear|appears|appeared|seem|seems|seemed) to be, (has|have) to be on,
        at any (point|time), not (eating|sleeping|feeding|much|have much|had much|limited to),
        (discussed|advised) that, (found|felt|thought|noted|continues|proved|known) to be,
        (likely|believed|out|said|reported|shown|presumed|considered|continued|used) to be,
        negative pressure, on to need, will (recall|sometimes|often|occasionally), only to,
        due in part, set in, the planning, do not resuscitate, no feeling, not (been|) able to,
        could (feel|hear|see|taste|smell|only|barely|hardly),
        (cannot|could not|can not) (walk|stand|ambulate|urinate|void|sleep|breathe|swallow|speak),
        not (feeling|feel|been feeling) well, will remember, lost to, rx so far, kicked in,
        not passed urine, on return, without waiting for, the next (week|wk|month|year),
        double vision, no (memory|recollection) of""",
}
# These go on through a list of any length and wording.
OPEN_LISTS = phrases("den(y|ies|ied|ying), (negative|neg|-ve) for, (pertinent|) negatives")
ROLES = {phrase: role for role, listed in _LISTED.items() for phrase in phrases(listed)}
