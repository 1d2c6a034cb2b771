"""The `tlink_voter` component."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import srsly
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..doc.candidates import CandidateGenerator
from ..doc.pairs import choose_pairs, write_answers
from ..reasoning.scheme import Scheme
from ..reasoning.voting import VOTINGS, vote
from .classifier import classifier_of
from .embedded import EmbeddedPipeline


class TLinkVoter(Pipe):
    """Let the classifiers of several trained pipelines vote on one list of pairs."""

    def __init__(
        self,
        members: list[str],
        name: str = "tlink_voter",
        *,
        voting: str = "majority",
        candidates: CandidateGenerator,
        scorer: Callable | None = None,
    ) -> None:
        if not members:
            raise ValueError(
                "The voter has no members. Set members to a list of trained pipelines."
            )
        if voting not in VOTINGS:
            raise ValueError(f'"{voting}" is not a kind of voting. Use "majority" or "soft".')
        self.members = [EmbeddedPipeline(member) for member in members]
        self.name = name
        self.voting = voting
        self.candidates = candidates
        self.scorer = scorer

    @property
    def scheme(self) -> Scheme:
        first, *others = (classifier_of(member.nlp).scheme for member in self.members)
        for other in others:
            if other != first:
                raise ValueError(
                    f'The voter\'s members use the schemes "{first.name}" and "{other.name}". '
                    "Train them all on one."
                )
        return first

    def __call__(self, doc: Doc) -> Doc:
        note, scheme = choose_pairs(doc, doc, self.candidates), self.scheme
        ballots = [classifier_of(member.nlp).probabilities([note])[0] for member in self.members]
        write_answers(note, scheme, *vote(np.stack(ballots), self.voting))
        return doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for number, member in enumerate(self.members):
            member.to_disk(Path(path) / f"member-{number}")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TLinkVoter":
        for number, member in enumerate(self.members):
            member.from_disk(Path(path) / f"member-{number}")
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return bytes(srsly.msgpack_dumps([member.to_bytes() for member in self.members]))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "TLinkVoter":
        for member, stored in zip(self.members, srsly.msgpack_loads(bytes_data), strict=True):
            member.from_bytes(stored)
        return self
