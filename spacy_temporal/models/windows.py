from bisect import bisect_right
from collections.abc import Sequence


def split_windows(length: int, breaks: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Cover `length` wordpieces with windows of at most `size`, ending at breaks if possible."""
    windows = []
    start = 0
    while start < length:
        end = min(start + size, length)
        last_break = bisect_right(breaks, end) - 1
        # An early break would leave the window mostly padding.
        if end < length and last_break >= 0 and breaks[last_break] > start + size // 2:
            end = breaks[last_break]
        windows.append((start, end))
        start = end
    return windows
