class _Instant:
    """Points that are equal. `reach` has one bit for each point at or after them."""

    __slots__ = ("earlier", "points", "reach")

    def __init__(self, point: int, reach: int, earlier: list[int]) -> None:
        self.points = [point]
        self.reach = reach
        self.earlier = earlier


class PointOrder:
    """Which points lie at or after which, kept up to date as constraints arrive.

    Equal points reach each other, so a point is strictly earlier than one that it reaches and that
    does not reach it. The caller makes sure that a new constraint contradicts none before it.
    """

    def __init__(self) -> None:
        self._instants: list[_Instant] = []

    def add_interval(self) -> int:
        """Add a start and, numbered one higher, its end. Return the start."""
        start = len(self._instants)
        self._instants += [
            _Instant(start, 0b11 << start, []),
            _Instant(start + 1, 0b10 << start, [start]),
        ]
        return start

    def put_before(self, first: int, second: int) -> None:
        if not self._instants[first].reach >> second & 1:
            self._instants[second].earlier.append(first)
            self._extend(first, second)

    def make_equal(self, first: int, second: int) -> None:
        kept, merged = self._instants[first], self._instants[second]
        if kept is merged:
            return
        self._extend(first, second)
        self._extend(second, first)
        if len(kept.points) < len(merged.points):
            kept, merged = merged, kept
        for point in merged.points:
            self._instants[point] = kept
        kept.points += merged.points
        earlier = kept.earlier + merged.earlier
        kept.earlier = list({self._instants[point].points[0] for point in earlier})

    def _extend(self, first: int, second: int) -> None:
        """Let `first`, and all before it, reach what `second` does."""
        instants = self._instants
        bit, gained = 1 << second, instants[second].reach
        stack = [first]
        while stack:
            instant = instants[stack.pop()]
            # An instant that reached `second` already has nothing to gain, nor has any before it.
            if not instant.reach & bit:
                instant.reach |= gained
                stack += instant.earlier

    def between(self, a: int, b: int) -> int:
        """Eight bits: which ends of the interval b each end of a reaches, and the reverse."""
        instants = self._instants
        return (
            instants[a].reach >> b & 3
            | (instants[a + 1].reach >> b & 3) << 2
            | (instants[b].reach >> a & 3) << 4
            | (instants[b + 1].reach >> a & 3) << 6
        )

    def reach(self, point: int) -> int:
        """One bit for each point at or after this one."""
        return self._instants[point].reach

    def count_from(self, point: int) -> int:
        """How many points lie at or after this one: it falls strictly as time goes on."""
        return self._instants[point].reach.bit_count()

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
