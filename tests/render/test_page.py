"""The page, in headless Chromium."""

import re
import shutil
from itertools import pairwise

import pytest
from helpers import linked_doc, span

from spacy_temporal import timeline_page

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# The worst contrast of any text on the page, as WCAG defines it.
WORST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => ((c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (e) => {
    const colour = channels(getComputedStyle(e).backgroundColor);
    return colour[3] === 0 ? behind(e.parentElement) : colour;
  };
  const hasText = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  return Math.min(...[...document.querySelectorAll("body *")].filter(hasText).map((e) => {
    const ratio = light(channels(getComputedStyle(e).color)) / light(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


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

    def open_page(docs, width=1280):
        if isinstance(docs, str):
            path.write_text(f'<!doctype html><meta charset="utf-8">{docs}', "utf-8")
        else:
            timeline_page(docs).save(path)
        page.set_viewport_size({"width": width, "height": 720})
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


def chip(page, words):
    return page.locator(".row").get_by_role("button", name=words)


def reasons(page):
    return " ".join(page.locator(".answer").inner_text().split())


def is_in_view(locator):
    return locator.evaluate("""(e) => {
      const box = e.getClientRects()[0];
      return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


def test_the_note_is_whole_and_what_did_not_happen_is_set_apart(show, stay):
    page = show(stay)
    assert page.locator(".text").text_content() == stay.text
    assert page.locator("mark").count() == len(stay.spans["events"]) + len(stay.spans["times"])
    groups = {"unplaced": "smoker", "planned": "radiograph", "negated": "chest pain"}
    for kind, words in (groups | {"hypothetical": "breathless", "family": "breast cancer"}).items():
        assert page.locator(f".group.{kind} button").all_inner_texts() == [words]
    assert "1 March 2024 contradicts the story" in page.locator(".steps .warning").inner_text()


def test_an_event_shows_its_sentence_and_why_it_stands_there(show, stay):
    page = show(stay)
    chip(page, "oxygen").click()
    assert "She then needed oxygen, and a rash came at some point." in reasons(page)
    assert (
        "Earliest 5 Mar 2024, from Three days later oxygen after admitted model 0.88 "
        "admitted with Three days later model 0.96"
    ) in reasons(page)
    assert page.locator("mark.cited").all_inner_texts() == ["Three days later", "9 March 2024"]
    page.locator("mark", has_text="chest pain").click()
    assert "Negated, because of denies" in reasons(page)
    assert page.locator("button.chosen").all_inner_texts() == ["chest pain"]


def test_a_long_chain_shows_the_link_that_orders_it(show, make_doc):
    words = [f"sign{letter}" for letter in "abcdefghijkl"]
    links = [(a, "BEFORE" if a == "signf" else "OVERLAP", b, 0.9) for a, b in pairwise(words)]
    page = show(make_doc(" ".join(words), links, dict.fromkeys(words, ("occurred", None, None))))
    chip(page, "signa").click()
    assert "signa with signb model 0.90 … 4 more links lowest 0.90 signf before" in reasons(page)


def test_an_event_says_when_its_step_has_the_date_from_another(show, make_doc):
    events = {"MRI": ("occurred", "2021-04-24", "2021-04-24"), "tear": ("occurred", None, None)}
    page = show(make_doc("An MRI. A tear.", [("MRI", "OVERLAP", "tear")], events))
    chip(page, "tear").click()
    assert "Date None found Step Shown as 24 Apr 2021, from the step's other" in reasons(page)


def test_repeats_share_a_button_and_keep_their_sentences(show, blank):
    doc = blank("Pain at rest. Then pain on walking.")
    doc.spans["events"] = [doc[0:1], doc[5:6]]
    page = show(doc)
    chip(page, "pain").hover()
    assert chip(page, "pain").get_attribute("title") == "Pain at rest."
    page.locator("mark").last.click()
    assert "Then pain on walking." in reasons(page)
    assert page.locator("button.chosen").all_inner_texts() == ["Pain"]


def test_an_impossible_date_is_shown_in_its_own_words(show, make_doc):
    links = [("Fell", "OVERLAP", "31 February 2024"), ("Fell", "BEFORE", "surgery")]
    events = dict.fromkeys(["Fell", "surgery"], ("occurred", None, None))
    page = show(make_doc("Fell on 31 February 2024, then had surgery.", links, events))
    assert page.locator(".when").all_inner_texts() == ["31 February 2024", "undated"]
    assert page.locator("mark.time").get_attribute("title") == "Date: no value"


def test_open_order_does_not_look_like_order(show, stay):
    page = show(stay)
    assert page.locator(".steps .label").all_inner_texts() == [*"12A34567B8"]
    chip(page, "rash").click()
    hatched = page.locator(".unordered button").all_inner_texts()
    assert hatched == ["oxygen", "drain", "taken out"]


def test_a_range_spans_the_days_that_bound_it(show, stay):
    page = show(stay)
    first, between, last = (
        page.locator(".row", has_text=words).locator(".day, .range").bounding_box()
        for words in ("admitted", "oxygen", "drain")
    )
    centres = [box["x"] + box["width"] / 2 for box in (first, last)]
    assert between["x"] < centres[0] < centres[1] - 15 < between["x"] + between["width"] - 15


def test_by_keyboard_alone(show, stay):
    page = show(stay)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.evaluate("document.activeElement.textContent")

    assert press("Tab", "Tab") == "1 planned"
    assert press("Enter") == "radiograph"
    assert press("Home") == "Appendectomy"
    assert press(*["ArrowDown"] * 3, "ArrowRight", "Enter") == "fever"
    assert reasons(page).startswith("fever step 3")
    assert press("Tab", "Enter") == "1 dropped link"
    assert press("Tab", "Tab", "End", " ") == "breathless"
    assert reasons(page).startswith("breathless")
    assert press("Tab", "Escape") == "breathless"
    assert page.locator(".why").is_hidden()


@pytest.mark.parametrize("width", [360, 800, 1280])
def test_two_hundred_events_stay_readable(show, long_stay, width):
    page = show(long_stay, width)
    assert page.locator(".row button").count() == 200
    assert page.evaluate("document.documentElement.scrollWidth") == width
    labels = page.locator(".head text").evaluate_all(
        "(e) => e.map((t) => t.getBoundingClientRect())"
    )
    for at, a in enumerate(labels):
        for b in labels[at + 1 :]:
            assert a["y"] != b["y"] or a["right"] < b["left"]
    chip(page, "dialysis30x").click()
    assert all(map(is_in_view, [page.locator("button.chosen"), page.locator(".why h2")]))
    assert is_in_view(page.locator(".head .track"))
    assert width < 800 or is_in_view(page.locator("mark.chosen"))


def test_dropped_links_are_folded_and_say_what_they_contradict(show, long_stay):
    page = show(long_stay)
    first = page.locator(".dropped > ul > li").first
    assert first.is_hidden()
    page.get_by_text("175 dropped links").click()
    assert re.search(r"before pain0x\s+model 0.40\s+but.* after ", first.inner_text(), re.S)


def test_all_text_has_good_contrast(show, stay):
    page = show(stay)
    for words in ("taken out", "chest pain", "radiograph"):
        chip(page, words).click()
        assert page.evaluate(WORST_CONTRAST) >= 4.5


def test_print_cuts_nothing_off(show, long_stay):
    page = show(long_stay, 720)
    page.emulate_media(media="print")
    assert page.locator(".text").evaluate("(e) => e.scrollHeight <= e.clientHeight")
    assert 2 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf())) <= 8


def test_markup_stays_text(show, blank):
    markup = ["<script>document.title=1</script>", '"><img src=x onerror=alert(1)>', "</template>"]
    text = f"{' '.join(markup)} &amp; {{{{ 1 + 1 }}}} <!-- \x1b\u202e"
    cycle = [(markup[i], "BEFORE", markup[(i + 1) % 3]) for i in range(3)]
    page = show({"</title><b>id": linked_doc(blank, text, *cycle)})
    assert page.title() == "Timeline: </title><b>id"
    assert page.locator(".text").text_content() == text[:-2] + "  "
    for words in markup:
        chip(page, words).click()
        assert words in page.locator(".answer h2").inner_text()
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


def test_the_policy_lets_nothing_else_run(browser, stay):
    page = browser.new_page()
    page.set_content(timeline_page(stay).html.replace("</body>", "<script>ran = 1</script></body>"))
    assert page.evaluate("typeof ran") == "undefined"


def test_overlapping_mentions_can_each_be_chosen(show, blank):
    doc = blank("severe chest pain today")
    doc.spans["events"] = [span(doc, words) for words in ("severe chest", "chest pain", "pain")]
    page = show(doc)
    assert page.locator(".text").text_content() == doc.text
    chip(page, "chest pain").click()
    assert "".join(page.locator("mark.chosen").all_text_contents()) == "chest pain"


def test_several_notes_in_several_outputs_of_a_notebook(show, stay, long_stay):
    outputs = [timeline_page(docs)._repr_html_() for docs in ({"a": long_stay, "b": stay}, stay)]
    notebook = show("".join(outputs))
    first, second = (notebook.frame_locator("iframe").nth(number) for number in (0, 1))
    first.get_by_role("link", name="b", exact=True).click()
    assert is_in_view(first.get_by_role("heading", name="b", exact=True))
    chip(first, "oxygen").click()
    assert first.locator("#note2 .answer h2").inner_text() == "oxygen step 5"
    assert second.locator(".why").is_hidden()


def test_the_function_names_what_it_cannot_show(blank, stay):
    with pytest.raises(TypeError, match="not a str"):
        timeline_page("A cough.")
    with pytest.raises(ValueError, match="no events or links"):
        timeline_page(blank("A cough."))
    assert "cough" not in repr(timeline_page(stay))
