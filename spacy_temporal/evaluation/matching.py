from collections.abc import Collection, Iterable

from ..reasoning.link import Mention


def match_mentions(
    gold: Iterable[Mention], predicted: Collection[Mention]
) -> dict[Mention, Mention]:
    """Pair gold and predicted mentions one to one, those that overlap most fully first."""
    overlaps = [
        ((min(g[1], p[1]) - max(g[0], p[0])) / (max(g[1], p[1]) - min(g[0], p[0])), g, p)
        for g in gold
        for p in predicted
        if p[0] < g[1] and g[0] < p[1]
    ]
    matches: dict[Mention, Mention] = {}
    free = set(predicted)
    for _, gold_mention, found in sorted(overlaps, reverse=True):
        if gold_mention not in matches and found in free:
            matches[gold_mention] = found
            free.remove(found)
    return matches
