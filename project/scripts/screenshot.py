"""Make docs/timeline.png, the README's picture of the page. Needs Chromium on PATH."""

import math
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from spacy_temporal import timeline_page
from spacy_temporal.batch.runner import load_pipeline, run_note
from spacy_temporal.batch.text_files import read_note
from spacy_temporal.cli.errors import run_script

ROOT = Path(__file__).parents[2]
WIDTH = 1360
# Grey edges on letters, not coloured ones, make a much smaller file.
FLAGS = [
    "--disable-lcd-text",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def main(
    note: Path = ROOT / "examples" / "discharge_summary.txt",
    output: Path = ROOT / "docs" / "timeline.png",
    event: str = "",
    model: str = "en_temporal_clinical",
) -> None:
    """Picture the page of a note, with the first event that has the words EVENT chosen.

    Without EVENT, one with a date such as "three days later" is chosen: it has most to explain.
    """
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise ValueError("Chromium is not on PATH. Install it, as with: apt-get install chromium")
    source = read_note(str(note))
    html = timeline_page({source.id: run_note(load_pipeline(model), source, None)}).html
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": WIDTH, "height": 1600})
        page.set_content(html)
        events = page.locator(".row button", has_text=event)
        if not events.count():
            raise ValueError(f'The timeline of {note} has no event "{event}". Pass --event.')
        telling = page.locator(".row:has(.dates + q) button", has_text=event)
        (telling if telling.count() and not event else events).first.click()
        page.mouse.move(0, 0)
        height = math.ceil(page.evaluate("document.body.offsetHeight"))
        picture = page.screenshot(
            clip={"x": 0, "y": 0, "width": WIDTH, "height": height}, full_page=True
        )
    output.write_bytes(picture)


if __name__ == "__main__":
    run_script(main)
