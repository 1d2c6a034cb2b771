"""Make docs/history.png, the README's picture of the page. Needs Chromium on PATH."""

import math
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from spacy_temporal.cli.errors import run_script

ROOT = Path(__file__).parents[2]
WIDTH = 1200
# Grey edges on letters, not coloured ones, make a much smaller file.
FLAGS = [
    "--disable-lcd-text",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def main(
    notes: Path = ROOT / "examples" / "patient.csv", output: Path = ROOT / "docs" / "history.png"
) -> None:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise ValueError("Chromium is not on PATH. Install it, as with: apt-get install chromium")
    command: list[str | Path] = [
        Path(sys.executable).with_name("spacy-temporal"),
        "history",
        notes,
        "--format",
        "html",
    ]
    html = subprocess.check_output(command, encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": WIDTH, "height": 1600})
        page.set_content(html)
        height = math.ceil(page.evaluate("document.querySelector('#notes').offsetTop"))
        page.screenshot(path=output, clip={"x": 0, "y": 0, "width": WIDTH, "height": height})


if __name__ == "__main__":
    run_script(main)
