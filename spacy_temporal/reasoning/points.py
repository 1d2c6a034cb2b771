"""An order of points in time, to which constraints are added one by one."""

from graphlib import TopologicalSorter


class _Instant:
    """Points that are equal, with some of the points just before and after them.

    One instant lies at or before another if its `ahead` and the other's `behind` share a bit: that
    of a point between them. These are the 2-hop labels of Cohen et al. (2003).
    """

    __slots__ = ("ahead", "behind", "earlier", "later", "points")

    def __init__(self, point: int, bits: int, earlier: list[int], later: list[int]) -> None:
        self.points = [point]
        self.ahead = self.behind = bits
        self.earlier, self.later = earlier, later


class PointOrder:
    """Equal points reach each other, so a point is strictly earlier than one that it reaches and
    that does not reach it. The caller makes sure that a new constraint contradicts none before it.
    """

    def __init__(self) -> None:
        self._instants: list[_Instant] = []

    def add_interval(self) -> int:
        """Add a start and, numbered one higher, its end. Return the start."""
        start = len(self._instants)
        first = _Instant(start, 1 << start, [], [start + 1])
        last = _Instant(start + 1, 2 << start, [start], [])
        first.ahead |= last.ahead
        self._instants += first, last
        return start

    def reaches(self, first: int, second: int) -> bool:
        """Whether `first` lies at or before `second`."""
        return bool(self._instants[first].ahead & self._instants[second].behind)

    def put_before(self, first: int, second: int) -> None:
        source, target = self._instants[first], self._instants[second]
        if not source.ahead & target.behind:
            self._connect(source, target)
            source.later.append(second)
            target.earlier.append(first)

    def make_equal(self, first: int, second: int) -> None:
        kept, merged = self._instants[first], self._instants[second]
        if kept is merged:
            return
        self._connect(kept, merged)
        self._connect(merged, kept)
        if len(kept.points) < len(merged.points):
            kept, merged = merged, kept
        for point in merged.points:
            self._instants[point] = kept
        kept.points += merged.points
        kept.ahead |= merged.ahead
        kept.behind |= merged.behind
        kept.earlier += merged.earlier
        kept.later += merged.later

    def _connect(self, source: _Instant, target: _Instant) -> None:
        """Tell either all that lead to the source or all that follow the target, whichever are
        fewer. So a link costs little however long the chain that it joins.
        """
        instants, ahead, behind = self._instants, source.ahead, target.behind
        before, after = [source], [target]
        seen = {source, target}
        # The lists grow as they are read, and the first to run out is complete.
        for done, (early, late) in enumerate(zip(before, after, strict=False), start=1):
            for point in early.earlier:
                if (instant := instants[point]) not in seen and not instant.ahead & behind:
                    seen.add(instant)
                    before.append(instant)
            if done == len(before):
                for instant in before:
                    instant.ahead |= target.ahead
                return
            for point in late.later:
                if (instant := instants[point]) not in seen and not ahead & instant.behind:
                    seen.add(instant)
                    after.append(instant)
        for instant in after:
            instant.behind |= source.behind

    def between(self, a: int, b: int) -> int:
        """Eight bits: which ends of the interval b each end of a reaches, and the reverse."""
        instants = self._instants
        a0, a1, b0, b1 = instants[a], instants[a + 1], instants[b], instants[b + 1]
        if a1.ahead & b0.behind:
            return 0b0010_1111 if b0 is a1 else 0b1111
        if b1.ahead & a0.behind:
            return 0b1111_0010 if a0 is b1 else 0b1111_0000
        bits = 0
        if a0.ahead & b1.behind:
            bits = 0b10 | bool(a0.ahead & b0.behind) | bool(a1.ahead & b1.behind) << 3
        if b0.ahead & a1.behind:
            bits |= 0b10_0000 | bool(b0.ahead & a0.behind) << 4 | bool(b1.ahead & a1.behind) << 7
        return bits

    def instant_of(self, point: int) -> int:
        """A number that equal points share."""
        return self._instants[point].points[0]

    def predecessors(self) -> dict[int, set[int]]:
        """For each instant, some earlier ones. The others can be reached through them."""
        return {
            point: set(map(self.instant_of, instant.earlier))
            for point, instant in enumerate(self._instants)
            if instant.points[0] == point
        }

    def ranks(self) -> list[int]:
        """For each point, a number that rises strictly as time goes on."""
        in_order = TopologicalSorter(self.predecessors()).static_order()
        ranks = {instant: rank for rank, instant in enumerate(in_order)}
        return [ranks[instant.points[0]] for instant in self._instants]
