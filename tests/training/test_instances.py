import pytest
from helpers import linked_doc, span

from spacy_temporal.doc.corpus_rows import get_given_pairs
from spacy_temporal.training.corpus import make_example
from spacy_temporal.training.instances import build_pair_batcher

TEXT = "a b c d e"
# Two triangles that share b-c, and one more pair. In text order, a-b-c matches no rule.
LINKS = ["a<b", "c<b", "a<c", "b<d", "c<d", "d<e"]


@pytest.fixture
def instances(blank):
    reference = linked_doc(blank, TEXT, *((link[0], "BEFORE", link[2]) for link in LINKS))
    reference.spans["events"] = [span(reference, word) for word in TEXT.split()]
    example = make_example(blank, reference, gold_pairs=True)

    def batch(**settings):
        [examples] = build_pair_batcher(100, **settings)([example])
        given = (get_given_pairs(example.predicted) for example in examples)
        return sorted(" ".join(TEXT[a[0]] + TEXT[b[0]] for a, b in pairs) for pairs in given)

    return batch


def test_each_ground_rule_is_an_instance(instances):
    assert instances(flip=False) == ["ac cb ab", "cb bd cd", "de"]


def test_flipping_doubles_them(instances):
    assert set(instances()) - set(instances(flip=False)) == {"ca bc ba", "bc db dc", "ed"}


def test_disjoint_triangles_use_each_pair_once(instances):
    assert instances(triangles="disjoint", flip=False) == ["ac cb ab", "bd cd de"]


def test_single_pairs(instances):
    assert instances(triangles="none", flip=False) == ["ab", "ac", "bc", "bd", "cd", "de"]
