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
