from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..corpora.format_names import CorpusFormat
from .errors import short_errors

_FORMAT_OF_SCHEME = {"i2b2": CorpusFormat.i2b2, "thyme": CorpusFormat.anafora}


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="An annotation file, or a folder to search.")
    ],
    output: Annotated[Path, typer.Argument(metavar="OUTPUT", help="A .spacy file, or a folder.")],
    input_format: Annotated[
        CorpusFormat | None,
        typer.Option("--from", help="INPUT's format. Else guessed from its files."),
    ] = None,
    output_format: Annotated[
        CorpusFormat | None,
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
    import spacy

    from ..corpora import formats
    from ..corpora.output import write_corpus
    from ..reasoning.schemes import find_scheme

    with short_errors():
        found, files = formats.find_files(source, input_format, Counter())
        if scheme is not None and found is not CorpusFormat.brat:
            raise ValueError(f"{found} files have their own labels. Leave out --scheme.")
        skipped = Counter[str]()
        labels = find_scheme(scheme or "default")
        notes = formats.read_corpus(source, found, scheme=labels, texts=texts, skipped=skipped)
        if not notes:
            _report_skipped(skipped)
            raise ValueError(f"{source} has no note with link annotation. Name another input.")
        wanted = output_format or _guess_output_format(output, found, notes[0].scheme.name)
        nlp = spacy.blank("en")
        nlp.max_length = max(len(note.text) for note in notes) + 1
        docs = (note.to_doc(nlp) for note in notes)
        skipped += write_corpus(docs, output, wanted, overwrite=overwrite, protected=files)
    typer.echo(
        f"Converted {found} to {wanted} in {output}. Read notes: {len(notes)}, "
        f"events: {sum(len(note.events) for note in notes)}, "
        f"times: {sum(len(note.times) for note in notes)}, "
        f"links: {sum(len(note.links) for note in notes)}.",
        err=True,
    )
    _report_skipped(sum((note.skipped for note in notes), skipped))


def _guess_output_format(output: Path, input_format: CorpusFormat, scheme: str) -> CorpusFormat:
    if output.suffix == ".spacy":
        return CorpusFormat.docbin
    if input_format is CorpusFormat.docbin and scheme in _FORMAT_OF_SCHEME:
        return _FORMAT_OF_SCHEME[scheme]
    raise ValueError(
        f"Cannot tell what to write in {output}. Name a .spacy file, or pass --to with "
        "i2b2, anafora, brat or docbin."
    )


def _report_skipped(skipped: Counter[str]) -> None:
    for reason, count in skipped.most_common():
        typer.echo(f"Skipped {reason}: {count}", err=True)
