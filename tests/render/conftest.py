"""Notes whose events, links and dates are set here, so that no model decides what a view shows."""

import shutil
from datetime import date, timedelta
from itertools import pairwise

import pytest
import spacy
from helpers import linked_doc, span

from spacy_temporal.doc.mentions import mention_of
from spacy_temporal.doc.when import Grounds, When, write_whens

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Open a page from a file. The test fails if it then logs an error or loads anything."""
    page, path, faults = browser.new_page(), tmp_path / "page.html", []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def open_page(shown, width=1280):
        markup = (
            f'<!doctype html><meta charset="utf-8">{shown}'
            if isinstance(shown, str)
            else shown.html
        )
        path.write_text(markup, "utf-8")
        page.set_viewport_size({"width": width, "height": 720})
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def dated_doc(text, links, events, note_date="2024-03-15"):
    """`events` maps words to (status, earliest, latest), then the words of their Grounds."""
    nlp = spacy.blank("en")
    nlp.add_pipe("temporal_times")
    nlp.add_pipe("timegraph_resolver", config={"keep_entailed": False})
    doc = linked_doc(nlp, text, *links)
    doc._.document_time = note_date
    doc.spans["events"] = [span(doc, words) for words in events]
    doc = nlp(doc)
    whens = {}
    for words, (status, earliest, latest, *cited) in events.items():
        when = When(status, *(day and date.fromisoformat(day) for day in (earliest, latest)))
        grounds = Grounds(*(other and mention_of(span(doc, other)) for other in cited))
        whens[mention_of(span(doc, words))] = when, grounds
    write_whens(doc, whens)
    return doc


def on(day, time):
    return "occurred", day, day, time, time


@pytest.fixture(scope="session")
def make_doc():
    return dated_doc


@pytest.fixture(scope="session")
def stay():
    text = (
        "HISTORY\nAppendectomy in 1987. Diabetes since 2016. Gout. Mother had breast cancer.\n\n"
        "COURSE\nOn 2 March 2024 she developed a cough and fever. Three days later she was "
        "admitted. She denies chest pain. She then needed oxygen, and a rash came at some point. "
        "A drain was inserted on 9 March 2024, and taken out on 1 March 2024. "
        "She was discharged today. She is a smoker.\n\n"
        "PLAN\nRepeat radiograph on 26 April 2024. Return if breathless."
    )
    links = [
        ("Appendectomy", "OVERLAP", "1987", 0.99),
        ("Diabetes", "OVERLAP", "2016", 0.98),
        ("Gout", "BEFORE", "cough", 0.71),
        ("cough", "OVERLAP", "2 March 2024", 0.97),
        ("cough", "OVERLAP", "fever", 0.93),
        ("fever", "BEFORE", "admitted", 0.91),
        ("admitted", "OVERLAP", "Three days later", 0.96),
        ("admitted", "BEFORE", "oxygen", 0.88),
        ("oxygen", "BEFORE", "drain", 0.81),
        ("rash", "AFTER", "admitted", 0.77),
        ("rash", "BEFORE", "discharged", 0.74),
        ("drain", "OVERLAP", "9 March 2024", 0.95),
        ("drain", "BEFORE", "taken out", 0.94),
        ("taken out", "BEFORE", "discharged", 0.9),
        ("discharged", "OVERLAP", "today", 0.99),
        ("oxygen", "BEFORE", "fever", 0.52),
    ]
    events = {
        "Appendectomy": ("occurred", "1987-01-01", "1987-12-31", "1987", "1987"),
        "Diabetes": ("occurred", "2016-01-01", "2016-12-31", "2016", "2016"),
        "Gout": ("occurred", None, "2024-03-02", None, "2 March 2024"),
        "breast cancer": ("family", None, None),
        "cough": on("2024-03-02", "2 March 2024"),
        "fever": on("2024-03-02", "2 March 2024"),
        "admitted": on("2024-03-05", "Three days later"),
        "chest pain": ("negated", None, "2024-03-15"),
        "oxygen": ("occurred", "2024-03-05", "2024-03-09", "Three days later", "9 March 2024"),
        "rash": ("occurred", "2024-03-05", "2024-03-15", "Three days later", "today"),
        "drain": on("2024-03-09", "9 March 2024"),
        "taken out": (*on("2024-03-01", "1 March 2024"), "1 March 2024"),
        "discharged": on("2024-03-15", "today"),
        "smoker": ("occurred", None, None),
        "radiograph": ("planned", "2024-04-26", "2024-04-26", *["26 April 2024"] * 2),
        "breathless": ("hypothetical", None, None),
    }
    return dated_doc(text, links, events)


@pytest.fixture(scope="session")
def long_stay():
    """200 events: a history of four decades, then five on each day of a stay."""
    sentences, links, events = [], [], {}
    for year in range(1980, 2020, 2):
        sentences.append(f"She had illness{year}x in {year}.")
        events[f"illness{year}x"] = "occurred", f"{year}-01-01", f"{year}-12-31"
    for number in range(36):
        day = (date(2024, 2, 9) + timedelta(number)).isoformat()
        names = [
            f"{kind}{number}x" for kind in ("pain", "scan", "transfusion", "fever", "dialysis")
        ]
        sentences.append(f"On {day} there was {', '.join(names)}.")
        links += [(a, "OVERLAP", b, 0.9) for a, b in pairwise([day, *names])]
        links += [(name, "BEFORE", "pain0x", 0.4) for name in names if number]
        events |= dict.fromkeys(names, on(day, day))
    return dated_doc("\n".join(sentences), links, events)
