"""Apart from the rest, so that the command's help need not import spaCy."""

from enum import StrEnum


class RecipeName(StrEnum):
    single = "single"
    seed = "seed"
    schedule = "schedule"
    epochs = "epochs"
    encoder = "encoder"
    resplit = "split"
    dynsnap = "dynsnap"


class Setting(StrEnum):
    """What the pipeline is given."""

    gold_pairs = "gold_pairs"
    gold_mentions = "gold_mentions"
    raw_text = "raw_text"
