class PointOrder:
    """Which instants lie at or after which, kept up to date as edges arrive.

    `reach[p]` has one bit for each point at or after p. Equal points reach each other, so a point
    is strictly earlier than one that it reaches and that does not reach it.
    """

    def __init__(self) -> None:
        self.reach: list[int] = []
        self._predecessors: list[list[int]] = []

    def add_interval(self) -> int:
        """Add a start and, numbered one higher, its end. Return the start."""
        start = len(self.reach)
        self.reach += [0b11 << start, 0b10 << start]
        self._predecessors += [[], [start]]
        return start

    def add_edge(self, first: int, second: int) -> None:
        reach, predecessors = self.reach, self._predecessors
        bit, gained = 1 << second, reach[second]
        if reach[first] & bit:
            return
        predecessors[second].append(first)
        stack = [first]
        while stack:
            point = stack.pop()
            # A point that reached `second` already has nothing to gain, nor has any before it.
            if not reach[point] & bit:
                reach[point] |= gained
                stack += predecessors[point]

    def between(self, a: int, b: int) -> int:
        """Eight bits: which ends of the interval b each end of a reaches, and the reverse."""
        reach = self.reach
        return (
            reach[a] >> b & 3
            | (reach[a + 1] >> b & 3) << 2
            | (reach[b] >> a & 3) << 4
            | (reach[b + 1] >> a & 3) << 6
        )

    def count_from(self, point: int) -> int:
        """How many points lie at or after this one: it falls strictly as time goes on."""
        return self.reach[point].bit_count()
