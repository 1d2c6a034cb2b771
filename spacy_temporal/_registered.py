"""Import each module that registers a factory or a function with spaCy."""

# ruff: noqa: F401
from .models import encoder as encoder_architecture
from .models import listener, marked_pair, one_pass, psl, tagger
from .pipeline import (
    candidates,
    classifier,
    dates,
    encoder,
    events,
    resolver,
    rules,
    scorers,
    sentencizer,
    temporal,
    times,
    voter,
)
from .training import corpus, instances, optimizer, schedules
