from collections import Counter
from pathlib import Path
from typing import Annotated

import spacy
import typer

from ..corpora.formats import Format, find_files, read_corpus
from ..corpora.note import AnnotatedNote
from ..corpora.output import write_corpus
from ..reasoning.schemes import find_scheme
from .errors import short_errors

_FORMAT_OF_SCHEME = {"i2b2": Format.i2b2, "thyme": Format.anafora}


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="An annotation file, or a folder to search.")
    ],
    output: Annotated[Path, typer.Argument(metavar="OUTPUT", help="A .spacy file, or a folder.")],
    input_format: Annotated[
        Format | None, typer.Option("--from", help="INPUT's format. Else guessed from its files.")
    ] = None,
    output_format: Annotated[
        Format | None,
        typer.Option(
            "--to",
            metavar="[i2b2|anafora|brat|docbin]",
            help="OUTPUT's format. Else guessed from its name, or from a DocBin's label scheme.",
        ),
    ] = None,
    scheme: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_JSON", help="The label scheme of brat files' links."),
    ] = None,
    texts: Annotated[
        Path | None, typer.Option(help="The folder of Anafora files' notes, if not beside them.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace output files that exist.")
    ] = False,
) -> None:
    """Convert an annotated corpus, or predictions, to another format."""
    with short_errors():
        input_format, files = find_files(source, input_format, Counter())
        if scheme is not None and input_format is not Format.brat:
            raise ValueError(f"{input_format} files have their own labels. Leave out --scheme.")
        skipped = Counter[str]()
        labels = find_scheme(scheme or "default")
        notes = read_corpus(source, input_format, scheme=labels, texts=texts, skipped=skipped)
        if not notes:
            _report_skipped(skipped)
            raise ValueError(f"{source} has no note with link annotation. Name another input.")
        output_format = output_format or _guess_output_format(output, input_format, notes)
        nlp = spacy.blank("en")
        nlp.max_length = max(len(note.text) for note in notes) + 1
        docs = (note.to_doc(nlp) for note in notes)
        skipped += write_corpus(docs, output, output_format, overwrite=overwrite, protected=files)
    typer.echo(
        f"Converted {input_format} to {output_format} in {output}. Read notes: {len(notes)}, "
        f"events: {sum(len(note.events) for note in notes)}, "
        f"times: {sum(len(note.times) for note in notes)}, "
        f"links: {sum(len(note.links) for note in notes)}.",
        err=True,
    )
    _report_skipped(sum((note.skipped for note in notes), skipped))


def _guess_output_format(output: Path, input_format: Format, notes: list[AnnotatedNote]) -> Format:
    if output.suffix == ".spacy":
        return Format.docbin
    if input_format is Format.docbin and notes[0].scheme.name in _FORMAT_OF_SCHEME:
        return _FORMAT_OF_SCHEME[notes[0].scheme.name]
    raise ValueError(
        f"Cannot tell what to write in {output}. Name a .spacy file, or pass --to with "
        "i2b2, anafora, brat or docbin."
    )


def _report_skipped(skipped: Counter[str]) -> None:
    for reason, count in skipped.most_common():
        typer.echo(f"Skipped {reason}: {count}", err=True)
