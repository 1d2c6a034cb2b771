"""Apart from the rest, so that the command's help need not import spaCy."""

from enum import StrEnum


class CorpusFormat(StrEnum):
    i2b2 = "i2b2"
    anafora = "anafora"
    brat = "brat"
    timeml = "timeml"
    e3c = "e3c"
    docbin = "docbin"
