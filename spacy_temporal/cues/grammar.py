"""The few classes of English words that clauses and scopes are told by."""

from .phrases import words

SEPARATORS = frozenset({",", "and", "or", "/", "nor", "+"})
DASHES = frozenset({"-", ":", "="})
DETERMINERS = words("a an the his her their your my this that these those any some")
PREPOSITIONS = words("with from on at in into to for by over under via about within per")
BE = words("is are was were be been being am 's")
AUXILIARIES = BE | words("has have had do does did will would should can could may might shall")
ADVERBS = words(
    """also then now still just again already later subsequently previously currently recently ever
    initially ultimately eventually all both therefore today really actually yet first further
    definitively effectively strongly successfully since apparently necessarily even"""
) | {"at any point", "at any time"}
# Verbs that only say that their subject is there: "no rash or swelling was seen".
OBSERVED = words(
    """seen noted found present identified detected observed heard appreciated reported evident
    elicited palpated palpable visuali(s|z)ed demonstrated apparent visible felt documented recorded
    occur(|red) recur(|red) develop(|ed) encountered confirmed"""
)
DONE = words(
    """done performed given administered obtained taken started initiated commenced prescribed used
    needed required indicated necessary recommended advised planned ordered attempted pursued
    offered undertaken carried sent checked measured tried warranted possible wanted made received
    happen(|ed) go scheduled proceed take"""
)
# A negation passes through these to what they govern: "has not been treated with insulin".
LIGHT = (
    AUXILIARIES
    | ADVERBS
    | DETERMINERS
    | OBSERVED
    | DONE
    | words(
        """having tak(e|es|ing) took us(e|ing) get(|ting) got feel(|ing) experienc(e|ed|ing)
        show(|n|s|ed|ing) reveal(|ed) demonstrate identify detect find see notic(e|ed) note report
        endorse describe complain(|ed|ing|t|ts) receiv(e|ing) under(go|gone|went) requir(e|ing) need
        want wish like start give prescribe recommend order perform obtain pursue proceed try attend
        suffer(|ed|ing) treated diagnosed associated accompanied complicated consistent
        suggest(|ive) indicate support appear(|s) seem think believe suspect recall sustain(|ed)
        known history evidence sign(|s) indication(|s) role plan(|s) candidate eligible suitable fit
        keen interested concern(|s|ing) suspicio(n|us) problem(|s) issue(|s) trouble
        difficult(y|ies) referred admitted tested positive requirement reporting seek remember
        bothered preceded running gotten smoke drink lose fill(|ed) doing able provide(|d) witness
        told consuming utili(s|z)ing particularly he she they patient current acute clear obvious
        prior previous immediate other to on for with of"""
    )
)
IMPERATIVES = words(
    """start begin initiate commence restart resume add give administer take use apply try trial
    prescribe order obtain get check recheck repeat request send arrange organi(s|z)e book schedule
    refer consult admit discharge transfer follow f/u rtc return review r/v see call contact seek
    attend switch change perform proceed monitor trend encourage offer provide undergo bring chase
    reassess treat keep push broaden wear engage remove insert draw plan"""
)
WEEKDAYS = words("(mon|tues|wednes|thurs|fri|satur|sun)day mon tue tues wed thu thur thurs fri")
MONTHS = words(
    "january february march april may june july august september october november december"
)
# The change is planned, but its drug is already being taken.
ADJUSTMENTS = words("increase decrease reduce titrate uptitrate double halve stop hold discontinue")
# After a comma, these show that an item is asserted rather than the next in a denied list.
ASSERTING = words(
    """some mild(|ly) moderate slight(|ly) occasional(|ly) only just still ongoing positive +ve
    present normal stable intact clear soft good well x since ago now mainly mostly likely probable
    possible ? worse better improving improved on"""
)
