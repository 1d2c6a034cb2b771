"""How much one note may hold."""

MOST_MENTIONS = 20_000


class NoteTooLargeError(ValueError):
    """Its message holds no note text, so it may be logged."""


def check_mention_count(count: int) -> None:
    if count > MOST_MENTIONS:
        raise NoteTooLargeError(
            f"The note has {count:,} or more events and times, and the limit is "
            f"{MOST_MENTIONS:,}. Split it into separate notes."
        )
