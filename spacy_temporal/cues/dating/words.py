"""The closed lists of words by which a sentence is cut into phrases and its times are read."""

from enum import Enum, auto

from ...text.tense import SUBJECTS

# What a time expression counts as among the words.
TIME = "@"


class Joint(Enum):
    """How a phrase hangs on the one before it. Where several meet, the last here prevails."""

    VERB = auto()
    SUBJECT = auto()
    COMMA = auto()
    ASIDE = auto()
    AND = auto()
    WITH = auto()
    PURPOSE = auto()
    WHICH = auto()
    WHERE = auto()
    BUT = auto()
    THEN = auto()
    LATER = auto()
    ELSEWHEN = auto()
    HISTORY = auto()
    STOP = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_JOINTS = {
    Joint.COMMA: ",|)",
    Joint.ASIDE: "(|:|-|=|--|i.e|e.g",
    Joint.AND: "and|or|&|+|plus|as well as|along with|together with",
    Joint.WITH: "with|w/|p/w|c/o|c/b|complaining of|associated with|accompanied by|showing"
    "|revealing|including|complicated by|requiring|sustaining|causing|resulting in",
    Joint.PURPOSE: "for|due to|d/t|because of|secondary to|2/2|owing to|from|to treat|to assess"
    "|as a result of|on account of|in view of"
    "|to monitor|to evaluate|to reevaluate|to discuss|to check|to help|to prevent|to remove",
    Joint.WHICH: "which|that|who",
    Joint.WHERE: "where|when|whereupon|at which time|at which point|during which|for which",
    Joint.BUT: "but|however|yet|whereas",
    Joint.THEN: "then|followed by|after which|->|→",
    Joint.LATER: "later|subsequently|subsequent|eventually|ultimately|thereafter|afterwards"
    "|afterward|now|currently|since then|has since|have since|recurrence|still",
    Joint.ELSEWHEN: "after|before|following|prior to|since|until|till|s/p|status post|post|despite"
    "|having|once|if|unless|because|while|whilst|although|though|during|compared|unchanged from"
    "|ahead of|in preparation for|pending|awaiting|instead of|in the setting of|on top of"
    "|by the time of|worse than|better than|larger than|smaller than|higher than|lower than",
    Joint.HISTORY: "history|hx|h/o|pmh|pmhx|psh|pshx|known|previous|previously|prior|past|chronic"
    "|background|b/g|longstanding|long-standing|remote|old|follow-up of|follow up of|followup of"
    "|follow-up for|follow up for|f/u for|f/u of|review of|management of|check of|recheck of",
    Joint.STOP: ";|.|!|?|•|*",
}
JOINTS = {tuple(cue.split()): joint for joint, cues in _JOINTS.items() for cue in cues.split("|")}
# Phrases that lie outside the time of the clause that holds them.
APART = (Joint.ELSEWHEN, Joint.HISTORY)
# The last words of the joints whose dated object bounds the main clause.
RELATIVE_TO = _words("after following since during while whilst when before to")

ABBREVIATIONS = _words(
    "dr mr mrs ms pt st vs approx e.g i.e p.o i.v b.i.d t.i.d q.i.d q.d p.r.n y.o no abd"
)
PERSONS = SUBJECTS | _words(
    "man woman male female gentleman lady boy girl child infant baby mr mrs ms m f yo y/o smoker"
)
DETERMINERS = _words("the a an his her their my its this")
HEDGES = _words(
    "about around approximately approx roughly nearly almost some only just early late mid ~ "
    "sometime back maybe perhaps probably possibly circa c ca"
)
# Words that can stand between a preposition and its time.
BEFORE_TIME = HEDGES | _words(
    "the a an past last previous preceding age of year month morning afternoon evening night "
    "hours beginning start end middle at least more less than over"
)
PREPOSITIONS = _words(
    "on in at for x × since from until till til to through by before after during over within "
    "between throughout as prior lasting aged dated"
)
FINDING_VERBS = _words(
    "showed revealed demonstrated confirmed found identified detected disclosed grew indicated "
    "noted shows reveals demonstrates confirms suggested diagnosed"
)
# What these tell of takes place on the occasion that was just named.
SEQUEL_VERBS = FINDING_VERBS | _words("broke fractured sustained hit injured struck twisted hurt")
ONSET_VERBS = _words(
    "began begun started starting beginning onset developed appeared commenced noticed diagnosed "
    "dx dx'd dxd performed done obtained occurred placed inserted given present ongoing initiated "
    "came first noted found detected happened drawn taken scheduled booked planned due going"
)
# The thing that these are said of was there already.
CHANGE_VERBS = _words(
    "stopped discontinued ceased quit resolved resolving resolution subsided settled cleared "
    "improved improving worsened worsening worse better ended finished completed held withheld "
    "removed resected excised increased decreased reduced tapered weaned healed d/c'd dc'd off "
    "refilled renewed continued recurred peaked gone disappeared abated relapsed progressed flared "
    "doubled halved blocked reversed ruptured metastasized metastasised restarted resumed"
)
ENCOUNTERS = _words(
    "presented presents presenting presentation admitted admission readmitted hospitalized "
    "hospitalised seen attended attends came comes brought referred arrived visited consulted "
    "returned returns evaluated reviewed transferred here"
)
REPORTING_VERBS = _words("reported complained described endorsed stated said noticed noted")
# What follows these and "for" is part of the same occasion, not an older complaint.
CARE_VERBS = ENCOUNTERS | _words(
    "treated scheduled booked planned due return positive negative notable significant remarkable "
    "sent taken went suffered suffering suffers died theatre concerning suspicious"
)
# A phrase of only these and a time says nothing but when.
FILLERS = (
    PREPOSITIONS
    | BEFORE_TIME
    | SUBJECTS
    | _words("was were is are has have had been be also again ever all both initially date")
    | {"on and off", "off and on"}
)
# A phrase that opens with one of these tells more of the complaint before it.
COMPLAINT_WORDS = _words("it this these they symptoms symptom pain episode problem onset duration")
DOSE_WORDS = _words("mg mcg g ml units po iv course tabs tablets treated treatment given received")
# No sentence ends in one of these, so a line that does was wrapped.
UNFINISHED = (
    PREPOSITIONS
    | DETERMINERS
    | HEDGES - {"back"}
    | _words(", and or with of but which that who was were had has have is underwent she he")
)
# These were there long before whatever is listed beside them.
LONG_STANDING = _words(
    "diabetes dm t2dm t1dm hypertension htn asthma copd ckd cad chf hyperlipidemia hyperlipidaemia "
    "hypothyroidism obesity dementia epilepsy osteoarthritis depression smoker gerd af cirrhosis"
)
# Adjectives that look like verbs in the past.
UNWELL = _words("unwell ill sick poorly symptomatic symptoms illness")
