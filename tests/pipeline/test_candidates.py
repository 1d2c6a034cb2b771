import pytest
from helpers import span

from spacy_temporal.doc.candidates import build_nearby_pairs
from spacy_temporal.doc.pairs import choose_pairs


def pairs(doc, **settings):
    mentions = [doc[token.i : token.i + 1] for token in doc if token.is_upper]
    found = build_nearby_pairs(**settings)(doc, mentions)
    return [mentions[a].text + mentions[b].text for a, b in found.tolist()]


def test_pairs_reach_so_many_sentences(blank):
    assert pairs(blank("A B\nC\nD"), sentences=1, neighbours=0) == ["AB", "AC", "BC", "CD"]


def test_sparse_mentions_still_connect(blank):
    assert pairs(blank("A\nno\nno\nB\nno\nno\nC"), sentences=1, neighbours=1) == ["AB", "BC"]


def test_pairs_grow_linearly_in_one_long_list(blank):
    assert len(pairs(blank("A " * 1000), max_per_mention=10)) == 10 * 1000 - 55


@pytest.mark.parametrize(("local_dates", "count"), [(True, 3), (False, 10)])
def test_dates_and_frequencies_pair_within_their_sentence(blank, local_dates, count):
    blank.add_pipe("temporal_times")
    doc = blank("2024-03-15\nFell on 2024-03-01.\nAspirin daily.")
    mentions = sorted([*doc.spans["times"], span(doc, "Fell"), span(doc, "Aspirin")])
    assert len(build_nearby_pairs(local_dates=local_dates)(doc, mentions)) == count


def test_a_stride_thins_out_only_the_distant_pairs(blank):
    doc = blank("Aa Bb. Cc. Dd. Ee. Ff. Gg.")
    mentions = [doc[t.i : t.i + 1] for t in doc if t.is_alpha]
    found = build_nearby_pairs(neighbours=1, stride=3)(doc, mentions).tolist()
    assert [second for first, second in found if first == 0] == [1, 2, 3, 6]


def test_negative_settings_are_refused():
    with pytest.raises(ValueError, match="0 or more"):
        build_nearby_pairs(sentences=-1)


def test_a_note_with_too_many_mentions_is_refused(blank):
    doc = blank("pain " * 20_001)
    doc.spans["events"] = [doc[i : i + 1] for i in range(len(doc))]
    with pytest.raises(ValueError, match="the limit is 20,000"):
        choose_pairs(doc, doc, build_nearby_pairs())
