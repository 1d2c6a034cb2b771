"""Copy or download a corpus, and verify each file. `spacy project assets` exits 0 on a mismatch."""

import hashlib
import json
import os
import urllib.request
from http.client import HTTPException
from pathlib import Path

import typer

from spacy_temporal.cli.errors import run_script

_TIMEOUT_SECONDS = 30


def fetch(corpus: str, output: Path) -> None:
    sources = json.loads(Path("project/sources.json").read_text("utf-8"))
    if corpus not in sources:
        raise ValueError(f'"{corpus}" is not a known corpus. Use one of: {", ".join(sources)}.')
    source = sources[corpus]
    corpora = Path(os.environ.get("TEMPORAL_CORPORA", "../shared/corpora"))
    folder = Path(source.get("folder", corpora / corpus))
    lines = Path(f"project/checksums/{corpus}.sha256").read_text("utf-8").splitlines()
    output.mkdir(parents=True, exist_ok=True)
    with typer.progressbar(lines, label=f"Fetching {corpus}") as progress:
        for checksum, name in map(str.split, progress):
            target = output / name
            if target.is_file() and _sha256(target.read_bytes()) == checksum:
                continue
            if folder.is_dir() or "urls" not in source:
                origin, content = str(folder / name), _copy(folder / name)
            else:
                origin = _address(source["urls"], name)
                content = _download(origin, corpus)
            if _sha256(content) != checksum:
                raise ValueError(
                    f"{origin} has the wrong SHA-256 checksum: it was changed or damaged. "
                    "Replace it with the published file, keeping its line ends."
                )
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(content)
    print(f"Verified {len(lines)} files in {output}")


def _address(urls: dict[str, str], name: str) -> str:
    """The first address whose key the name starts with: that of a folder, or of the file."""
    url = next(url for key, url in urls.items() if name.startswith(key))
    return url + name if url.endswith("/") else url.format(file=Path(name).name)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _copy(path: Path) -> bytes:
    if not path.is_file():
        raise ValueError(f"{path} is missing. Put the whole corpus in that folder.")
    return path.read_bytes()


def _download(url: str, corpus: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise ValueError(
            f"Cannot download {url}: {getattr(error, 'reason', error)}. Without internet, put the "
            f'files in a folder named "{corpus}", and set TEMPORAL_CORPORA to its parent.'
        ) from None


if __name__ == "__main__":
    run_script(fetch)
