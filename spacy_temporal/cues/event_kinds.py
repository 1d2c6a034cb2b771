"""Whether an event's name is a condition's or an intervention's, where its words tell."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from .grammar import PREPOSITIONS
from .phrases import words


class Kind(Enum):
    CONDITION = auto()
    INTERVENTION = auto()
    UNKNOWN = auto()


_CONDITIONS = words(
    """pain ache fever cough rash nausea vomiting diarrh(|o)ea constipation fatigue malaise chill
    rigor sweat swelling bleed(|ing) bruising weakness numbness tingling dizziness vertigo syncope
    seizure wheez(e|ing) breath(|lessness) sob palpitation confusion drowsiness lethargy itch(|ing)
    hives redness tenderness stiffness soreness discomfort cramp spasm symptom sx distress loss gain
    disease disorder syndrome failure infection injury fracture sprain strain tear rupture wound
    burn cancer tumo(|u)r mass lump nodule lesion cyst polyp ulcer abscess hernia stone clot
    effusion diabetes hypertension hypotension asthma copd gout obesity depression anxiety dementia
    delirium epilepsy migraine stroke attack infarct(|ion) embol(ism|us|i) thrombus aneurysm angina
    murmur fibrillation flutter arrest shock sepsis pneumonia influenza flu covid hiv tb eczema acne
    lupus reflux deficiency insufficiency dysfunction impairment obstruction retention incontinence
    exacerbation flare recurrence relapse progression metastas(is|es) malignancy complication
    reaction allergy anaphylaxis dehydration jaundice ascites (|o)edema h(|a)emorrhage pneumothorax
    fall insomnia stress pregnancy smoking smoker tobacco alcohol contusion laceration dislocation
    concussion trauma abnormality toxicity overdose withdrawal deterioration worsening problem
    illness htn dm t(1|2)dm cad chf hf ckd aki uti urti uri lrti dvt pe mi (|n)stemi acs af afib cva
    tia gerd gord ibs ibd oa ra osa bph hld dka cap hfref hfpef ptsd adhd mrsa sign guarding rebound
    crackle bite virus cold thought ideation inflammation irritation perforation consolidation
    sciatica death strep rsv hpv cmv hsv chlamydia gonorrh(|o)ea syphilis malaria smoke drink
    blockage scarring finding damage spread effect"""
)
_CONDITION_ENDINGS = re.compile(
    r"(?:itis|[^n]osis|stenosis|iasis|emia|[^t]oma|pathy|algia|ache|uria|pn[o]?ea|rrh[o]?ea|plegia"
    r"|paresis|penia|megaly|cardia|thmia|phagia|phobia|ptysis|emesis|ism"
    r"|oxia|esthesia|ness|plasia)$"
)
_INTERVENTIONS = words(
    """ct cta ctpa mri mra mr pet ray xray xr cxr radiograph film ultrasound us uss scan imaging
    echo tte toe tee ecg ekg eeg emg doppler dexa holter test(|ing) screen(|ing) panel level count
    lab blood bloodwork work(|up) culture swab smear sample urinalysis ua dip(|stick) msu pcr
    serology assay troponin dimer cbc fbc bmp cmp lft tft tsh crp esr inr psa bnp (|hb)a1c hcg ana
    antibod(y|ies) antigen study studies exam(|ination) evaluation assessment investigation biopsy
    aspiration puncture lp pathology cytology surgery operation procedure repair replacement
    resection excision removal transplant(|ation) bypass cabg pci stent graft fusion fixation orif
    reconstruction ablation cardioversion catheter(|ization|isation) drain(|age) intubation dialysis
    transfusion infusion injection vaccin(e|ation) shot therapy treatment chemo radiation physio
    rehab(|ilitation) counsel(|l)ing medication med drug tablet antibiotic abx steroid nsaid
    analgesia insulin aspirin paracetamol acetaminophen tylenol inhaler cream fluid oxygen
    anticoagulation prophylaxis splint cast brace sling boot referral consult(|ation) appointment
    visit review up f/u admission diary monitoring diet exercise rest ice management control check
    education cessation section delivery profile mx emollient antihistamine ppi laxative supplement
    theatre titer titre ogd egd ercp mrcp turp thr tkr tha tka chole lscs tavi tavr avr pacemaker
    icd picc jab booster implant(|ation) insertion reversal closure debridement amputation
    thrombolysis ventilation extubation induction dose cycle course pap mammo angio cath pft op
    clinic appt checkup clearance taper opinion transfer"""
)
_INTERVENTION_ENDINGS = re.compile(
    r"(?:ectomy|[os]tomy|scopy|plasty|pexy|gram|graphy|therapy|centesis|metry|cillin|mycin|cycline"
    r"|oxacin|azole|pril|sartan|olol|statin|dipine|formin|parin|farin|xaban|[im]ab|inib|sone|olone"
    r"|trexate|profen|semide|azide|platin|taxel|xetine|pam|ptan|vir)$"
)


_PROCEDURES = re.compile(
    r"ct|mri|cxr|echo|tte|tee|ogd|egd|ercp|cath|labs|bloods|cbc|bmp|fbc|surgery|theatre|discharge"
    r"|scan|ultrasound|biopsy|review|test|\w+(?:scopy|tomy|plasty|gram)"
)


def is_procedure(word: str) -> bool:
    """Whether this is done once, as no drug is."""
    return _PROCEDURES.fullmatch(word) is not None


@lru_cache(maxsize=4096)
def _kind_of_word(word: str) -> Kind:
    for form in (word, word.removesuffix("s"), re.sub("ies$", "y", word)):
        if form in _INTERVENTIONS or _INTERVENTION_ENDINGS.search(form[-12:]):
            return Kind.INTERVENTION
        if form in _CONDITIONS or _CONDITION_ENDINGS.search(form[-12:]):
            return Kind.CONDITION
    return Kind.UNKNOWN


def kind_of(name: Sequence[str]) -> Kind:
    """The kind of the last known word of the name's head: "pain relief for gout" is not gout."""
    if len(name) > 1 and name[0] in ("abnormal", "elevated", "raised", "deranged"):
        return Kind.CONDITION
    if len(name) > 1 and name[0] == "rapid" and name[1] in ("strep", "flu", "covid"):
        return Kind.INTERVENTION
    head = next((i for i, word in enumerate(name) if i and word in PREPOSITIONS | {"of"}), None)
    for part in (name[:head], name):
        for word in reversed(part):
            if (kind := _kind_of_word(word)) is not Kind.UNKNOWN:
                return kind
    return Kind.UNKNOWN
