"""Each metric on cases small enough to score by hand, and against the official scorers."""

import random
from dataclasses import replace

import pytest
from anafora import AnaforaData, AnaforaEntity, AnaforaRelation
from anafora.evaluate import TemporalClosureScores, score_data

from spacy_temporal.evaluation.catalogue import METRICS, metrics_for
from spacy_temporal.evaluation.note import Annotation, ScoredNote
from spacy_temporal.evaluation.results import Evaluation
from spacy_temporal.reasoning.link import Link
from spacy_temporal.reasoning.scheme import Scheme
from spacy_temporal.reasoning.schemes import DEFAULT_SCHEME, E3C, I2B2, TBDENSE, THYME

# Each letter is a mention on a line of its own: a to h are events, t and u times.
EVENTS, TIMES = "abcdefgh", "tu"
TEXT = "\n".join(letter * 3 for letter in EVENTS + TIMES)


def at(letter):
    """A capital stands for a span that overlaps its letter's without being equal."""
    start = TEXT.index(letter.lower())
    return start, start + (2 if letter.isupper() else 3)


def parse(links):
    spelt = links.replace("<", ":BEFORE:").replace("=", ":OVERLAP:")
    return [Link(at(a), at(b), label) for a, label, b in (x.split(":") for x in spelt.split())]


def side(scheme, links, events=EVENTS, set_aside=""):
    mentions = {at(letter): "EVENT" for letter in events}
    return Annotation(scheme, mentions, set(map(at, TIMES)), parse(links), parse(set_aside))


def note(scheme, gold, predicted, **options):
    return ScoredNote(TEXT, side(scheme, gold), side(scheme, predicted, **options))


def evaluation(metric, *notes):
    return Evaluation(notes[0].gold.scheme, [METRICS[metric]], notes)


def details(metric, *notes):
    return evaluation(metric, *notes).to_dict(samples=200)["details"][metric]


def fractions(figures):
    """Precision and recall, each as right/counted."""
    return tuple(
        f"{round(figures[score] * figures[total] / 100)}/{figures[total]}"
        for score, total in (("precision", "predicted"), ("recall", "gold"))
    )


def values(parts):
    return {name: round(figures["value"], 1) for name, figures in parts.items()}


@pytest.mark.parametrize(
    ("gold", "predicted", "precision", "recall"),
    [
        # What i2b2Evaluation.py gives.
        ("a<b b<c", "a<c", "1/1", "0/2"),
        ("a<b b<c", "a<b b<c a<c", "2/2", "2/2"),
        ("a<b b<c", "a<c a<b b<c", "3/3", "2/2"),
        ("a<b b<c", "a<b b<c c<a", "2/3", "2/2"),
        ("a=b b=c", "a=c", "1/1", "0/2"),
        ("a<b", "b<a a<b", "1/2", "1/1"),
        # The script wrongly infers c=d here.
        ("a=b a<c b<d", "c=d", "0/1", "0/3"),
        ("b<a c=a", "a:AFTER:b a=c", "2/2", "2/2"),
        ("a<b", "a<b b<a b<a a:AFTER:b", "1/2", "1/1"),
        ("a<b b<c c<a", "a:AFTER:c", "1/1", "1/3"),
    ],
)
def test_tempeval(gold, predicted, precision, recall):
    assert fractions(details("tempeval_f1", note(I2B2, gold, predicted))) == (precision, recall)


def test_tempeval_matches_by_overlap_and_an_unmatched_end_costs_only_recall():
    scored = note(I2B2, "a<b b<c", "A<b b<h", events="Abh")
    scored = replace(scored, gold=side(I2B2, "a<b b<c", events="abc"))
    assert fractions(details("tempeval_f1", scored)) == ("1/1", "1/2")


def test_counts_are_pooled_over_documents_before_f1():
    notes = note(I2B2, "a<b", "a<b"), note(I2B2, "a<b c<d e<t", "b<a")
    figures = details("tempeval_f1", *notes)
    assert figures["value"] == pytest.approx(100 / 3)
    assert values(figures["per_kind"]) == {"E-E": 40.0, "E-T": 0.0}


def anafora_data(links):
    data = AnaforaData()
    entities = {}
    for mention in map(at, EVENTS + TIMES):
        entity = entities[mention] = AnaforaEntity()
        entity.id, entity.type, entity.spans = f"{mention[0]}@e", "EVENT", (mention,)
        data.annotations.append(entity)
    for number, link in enumerate(links):
        relation = AnaforaRelation()
        relation.id, relation.type = f"{number}@r", "TLINK"
        data.annotations.append(relation)
        relation.properties["Source"] = entities[link.source]
        relation.properties["Target"] = entities[link.target]
        relation.properties["Type"] = link.label
    return data


def turned(link):
    return Link(link.target, link.source, THYME.inverse[link.label])


@pytest.mark.parametrize("seed", range(40))
def test_contains_equals_anaforatools(seed):
    """On graphs with repeats, cycles and other labels."""
    rng = random.Random(seed)
    mentions = [at(letter) for letter in rng.sample(EVENTS + TIMES, rng.randint(3, 10))]

    def links():
        labels = rng.choices(["CONTAINS", "BEFORE", "OVERLAP"], [4, 1, 1], k=rng.randint(0, 12))
        return [Link(*rng.sample(mentions, 2), label) for label in ["CONTAINS", *labels]]

    official, notes = TemporalClosureScores(), []
    key = ("TLINK", "Type", "CONTAINS")
    for _ in range(3):
        gold, predicted = links(), links()
        both = anafora_data(gold), anafora_data(predicted)
        official.update(score_data(*both, include={key}, scores_type=TemporalClosureScores)[key])
        in_text_order = [link if link.source < link.target else turned(link) for link in predicted]
        sides = (replace(side(THYME, ""), links=x) for x in (gold, in_text_order))
        notes.append(ScoredNote(TEXT, *sides))
    figures = details("contains_f1", *notes)
    assert fractions(figures) == (
        f"{official.precision_correct}/{official.predicted}",
        f"{official.recall_correct}/{official.reference}",
    )
    assert figures["value"] == pytest.approx(100 * official.f1())


def test_contains_needs_exact_spans():
    scored = note(THYME, "a:CONTAINS:b", "A:CONTAINS:b", events="Ab")
    assert fractions(details("contains_f1", scored)) == ("0/1", "0/1")


DENSE = note(
    TBDENSE,
    "a<b a:VAGUE:c b:INCLUDES:c d:VAGUE:e e<f a<t t<u",
    "a<b a<c b:VAGUE:c f:AFTER:e a<t u<t g<h",
)


def test_micro_f1_is_accuracy_on_event_pairs_and_silence_means_vague():
    figures = details("micro_f1", DENSE)
    assert fractions(figures) == ("3/5", "3/5")
    assert values(figures["per_label"]) == {"BEFORE": 80.0, "INCLUDES": 0.0, "VAGUE": 50.0}
    assert values(figures["per_kind"]) == {"E-E": 60.0, "E-T": 100.0, "T-T": 0.0}


def test_micro_f1_without_vague():
    assert fractions(details("micro_f1_without_vague", DENSE)) == ("2/3", "2/3")


def test_a_missed_mention_earns_no_vague():
    assert details("micro_f1", note(TBDENSE, "a:VAGUE:b", "", events="a"))["value"] == 0


@pytest.mark.parametrize(
    ("gold", "predicted", "right"),
    [
        ("a<b b<c c<a", "a<b b<c c<a", "3/3"),
        ("a<c", "a<b b<c", "1/1"),
        ("a<b b:AFTER:a c<t", "a<b", "1/2"),
    ],
    ids=["stated despite a contradiction", "entailed", "a repeat, and no answer"],
)
def test_the_answer_for_a_gold_pair(gold, predicted, right):
    assert fractions(details("micro_f1", note(I2B2, gold, predicted))) == (right, right)


def test_macro_f1_is_the_harmonic_mean_of_macro_precision_and_recall():
    gold, predicted = "b:CONTAINS:a c<d e<f", "a:CONTAINS-1:b g:CONTAINS-1:h c<d a:NONE:c"
    figures = details("macro_f1", note(THYME, gold, predicted))
    assert values(figures["per_label"]) == {"BEFORE": 66.7, "CONTAINS-1": 66.7}
    assert [figures[key] for key in ("precision", "recall", "value")] == pytest.approx([75] * 3)


def test_macro_f1_asks_the_graph_only_about_links_that_were_set_aside():
    scored = note(THYME, "a<b b<c c<d a<c a<d", "a<b b<c c<d", set_aside="a<c b<d")
    assert fractions(details("macro_f1", scored)) == ("4/5", "4/5")


def test_macro_f1_counts_a_link_between_spurious_mentions():
    scored = ScoredNote(TEXT, side(THYME, "a<b", "ab"), side(THYME, "A<b b<c", "Abc"))
    assert fractions(details("macro_f1", scored)) == ("1/2", "1/1")


@pytest.mark.parametrize(
    ("gold", "predicted", "precision", "recall"),
    [
        ("a:CONTAINS:b c:ENDS-ON:d", "a:SIMULTANEOUS:b c<d", "2/2", "2/2"),
        ("b:BEGINS-ON:a", "a<b", "1/1", "1/1"),
        ("a<b", "a:BEGINS-ON-1:b", "1/1", "1/1"),
        ("b=a", "a:CONTAINS-1:b", "1/1", "1/1"),
        ("b=a", "a=b", "0/1", "0/1"),
        ("a<b b<c", "a<c", "0/1", "0/2"),
        ("a<b a<t", "a<b t<u c:NONE:d", "1/1", "1/1"),
        ("h<a", "H<a", "0/1", "0/1"),
    ],
)
def test_e2e_f1(gold, predicted, precision, recall):
    scored = note(E3C, gold, predicted, events="abcdH")
    assert fractions(details("e2e_f1", scored)) == (precision, recall)


def test_near_and_all_f1_judge_the_gold_closure():
    scored = note(DEFAULT_SCHEME, "a<b b=c", "a<b b<c g<h")
    assert values(details("near_f1", scored)["per_label"]) == {"BEFORE": 66.7, "OVERLAP": 0}
    assert details("all_f1", scored)["value"] == pytest.approx((80 + 0) / 2)


def test_events_match_by_overlap():
    scored = ScoredNote(TEXT, side(I2B2, "", "abc"), side(I2B2, "", "Abde"))
    assert fractions(details("events_f1", scored)) == ("2/4", "2/3")


def test_contradictions_are_a_mean_and_the_least_confident_link_is_to_blame():
    links = [Link(at("a"), at("t"), "AFTER", 0.5), *parse("a<b b<t")]
    cyclic = ScoredNote(TEXT, side(I2B2, ""), replace(side(I2B2, ""), links=links))
    figures = details("contradictions", cyclic, note(I2B2, "a<b b<a", "a<b"))
    assert (figures["value"], figures["interval"], figures["recall"]) == (0.5, [0, 1], None)
    assert (values(figures["per_label"]), list(figures["per_kind"])) == ({"AFTER": 0.5}, ["E-T"])


def test_nothing_to_count_scores_zero():
    figures = details("contains_f1", note(THYME, "a<b", ""))
    assert (figures["value"], figures["interval"], figures["per_label"]) == (0, [0, 0], {})


@pytest.mark.parametrize(
    ("scheme", "names"),
    [
        (DEFAULT_SCHEME, "tempeval_f1 near_f1 all_f1"),
        (I2B2, "tempeval_f1 near_f1 all_f1"),
        (TBDENSE, "micro_f1_without_vague"),
        (THYME, "contains_f1 macro_f1"),
        (E3C, "e2e_f1"),
        (Scheme("mine", I2B2.to_dict()["labels"]), "macro_f1"),
        (Scheme("mine", TBDENSE.to_dict()["labels"]), "micro_f1_without_vague macro_f1"),
    ],
)
def test_the_metrics_of_each_scheme(scheme, names):
    expected = ["micro_f1", *names.split(), "events_f1", "contradictions"]
    assert [metric.name for metric in metrics_for(scheme)] == expected


def accuracy_on(right, wrong):
    notes = [note(I2B2, "a<b", "a<b")] * right + [note(I2B2, "a<b", "b<a")] * wrong
    return evaluation("micro_f1", *notes)


def test_the_interval_is_seeded_and_close_to_the_binomial_one():
    half = accuracy_on(50, 50)
    assert half.to_dict() == half.to_dict() != half.to_dict(samples=20, seed=1)
    assert half.to_dict()["details"]["micro_f1"]["interval"] == pytest.approx([40, 60], abs=1.5)


def test_samples_that_lack_a_label_leave_its_interval_alone():
    figures = details("micro_f1", note(I2B2, "a=b", "a=b"), *[note(I2B2, "a<b", "a<b")] * 5)
    assert figures["per_label"]["OVERLAP"]["interval"] == [100, 100]


def test_pairing_finds_a_steady_gain_that_the_two_intervals_hide():
    better, worse = accuracy_on(58, 42), accuracy_on(50, 50)
    gain = better.compare(worse)["micro_f1"]
    assert gain["difference"] == pytest.approx(8)
    assert gain["interval"] == pytest.approx([3, 14], abs=1.5)
    assert 0 < gain["p"] < 0.01
    assert worse.compare(better)["micro_f1"]["p"] == gain["p"]
    assert better.compare(better)["micro_f1"] == {"difference": 0, "interval": [0, 0], "p": 1}


def test_one_document_gives_no_p():
    assert accuracy_on(1, 0).compare(accuracy_on(0, 1))["micro_f1"]["p"] is None


def test_only_the_same_documents_can_be_paired():
    with pytest.raises(ValueError, match="different documents"):
        accuracy_on(2, 0).compare(accuracy_on(3, 0))
