"""The page, in headless Chromium."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest
from helpers import linked_doc, span
from marked_charts import chart, history_by_labels

from spacy_temporal import History, history_page, timeline_page
from spacy_temporal.render.notebook import Page
from spacy_temporal.render.page import page_pieces
from spacy_temporal.render.page_data import page_data
from spacy_temporal.times.period import Period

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


# Pairs of labels, ticks or controls that cover each other, and words that are cut or broken.
CLUTTER = """() => {
  const all = document.querySelectorAll(".item span, .chip, .tick, #filters > *, aside li > *");
  const shown = [...all].filter((e) => e.checkVisibility());
  const boxes = shown.map((e) => e.getBoundingClientRect());
  const reaches = (a, b) => a.left < b.right - 1 && a.top < b.bottom - 1;
  const isCovered = (a, i) => boxes.some((b, j) => j > i && reaches(a, b) && reaches(b, a));
  const isCut = (e) => e.scrollWidth > e.clientWidth + 1;
  return shown.filter((e, i) => isCovered(boxes[i], i) || isCut(e)).map((e) => e.textContent);
}"""
TAKEN = "medication | occurred | ? | ongoing"


def note(day, marked, **events):
    labelled = chart(marked, day, **events)
    history = history_by_labels(labelled, f"note-{day}")
    return replace(history, notes=(replace(history.notes[0], text=labelled.text),))


@pytest.fixture(scope="module")
def patient():
    first = note(
        "2024-03-10",
        "🩺 {Appendectomy|a|s=1987} in 1987. Has {gout|b}. No {chest pain|P|no}.\n"
        "Allergy: {latex|c}. A {biopsy|d|s=6 March} was taken on 6 March. "
        "{Cellulitis|e|s=two days later<6 March} came "
        "two days later. Start {Keflex|f|s=NOW} and {ramipril|g|s=NOW}. Takes {warfarin|h}.",
        **{"a": "procedure", "b": "problem", "c": "allergy", "d": "test", "e": "problem"},
        **dict.fromkeys("fgh", TAKEN),
    )
    second = note(
        "2024-05-20",
        "{Appendectomy|a|s=1989} 1989. She stopped {cephalexin|b|stop|e=20 March} on 20 March.\n"
        "{Warfarin|c|stop|e=2 May} ended 2 May. {Colonoscopy|d|plan|s=3 June} is for 3 June.",
        a="procedure",
        d="test | planned | ? | ?",
        **dict.fromkeys("bc", "medication | occurred | ? | over"),
    )
    return history_page([second, first], patient_id="0042")


@pytest.fixture(scope="module")
def long_history():
    """600 events from 200 notes."""
    [template] = note("2020-01-01", "A {scan|a|s=NOW} was done.", a="test").notes
    notes, events = [], []
    for number in range(200):
        day = date(2015, 1, 1) + timedelta(15 * number)
        notes.append(replace(template, id=f"n{number}", date=day))
        [event] = template.events
        mentions = (event.mentions[0]._replace(note_id=f"n{number}"),)
        for kind in ("problem", "medication", "test"):
            end = day + timedelta(number % 90)
            name, dates = (
                f"{kind} number {number}",
                {"start": Period(day, day), "end": Period(end, end)},
            )
            events.append(
                replace(
                    event, id=name, name=name, kind=kind, mentions=mentions, reasons=(), **dates
                )
            )
    return Page("".join(page_pieces([page_data(History("long", tuple(notes), tuple(events)))])))


def item(page, name):
    return page.locator("#lanes").get_by_role("button", name=name)


def words(page, selector):
    return " ".join(page.locator(selector).inner_text().split())


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def choose(page, name):
    item(page, name).click()
    page.locator("#event h2", has_text=name).wait_for()


def is_in_view(locator):
    return locator.evaluate("""(e) => {
      const box = e.getClientRects()[0];
      return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


def test_it_opens_on_lanes_with_the_present_beside_them(show, patient):
    page = show(patient)
    assert words(page, ".lane.problem") == "Problems Undated gout cellulitis"
    assert "Earlier ▲appendectomy (1987)" in words(page, ".lane.procedure")
    assert words(page, "#summary").startswith(
        "Current drugs ramipril since 10 Mar 2024 Allergies latex Plans colonoscopy 3 Jun 2024"
    )


def test_a_bar_spans_its_days_and_open_ends_look_open(show, patient):
    page = show(patient)
    marks = {
        name: item(page, name).locator("i").evaluate_all("(all) => all.map((i) => i.className)")
        for name in ("cephalexin", "ramipril", "warfarin")
    }
    assert list(marks.values()) == [["solid"], ["point", "solid", "arrow"], ["fade-in", "solid"]]
    ten_days, seventy_one = (
        item(page, name).locator(".solid").bounding_box() for name in ("cephalexin", "ramipril")
    )
    assert ten_days["x"] == pytest.approx(seventy_one["x"], abs=1)
    assert ten_days["width"] / seventy_one["width"] == pytest.approx(10 / 71, abs=0.01)


def test_the_axis_zooms_from_decades_to_days(show, patient):
    page = show(patient)
    page.get_by_role("button", name="All dates").click()
    assert {"1990", "2020"} <= set(words(page, "#axis").split())
    assert item(page, "appendectomy").locator(".uncertain").is_visible()
    choose(page, "biopsy")
    page.get_by_role("button", name="Zoom to it").click()
    assert "5 Mar 6 Mar 7 Mar" in words(page, "#axis")
    page.mouse.move(600, 140)
    page.mouse.down()
    page.mouse.move(100, 140)
    assert "6 Mar 7 Mar" not in words(page, "#axis")


def test_an_event_shows_its_mentions_and_why_it_has_its_dates(show, patient):
    page = show(patient)
    choose(page, "cephalexin")
    assert "2 mentions in 2 notes" in words(page, "#event")
    assert page.locator("#event blockquote").all_inner_texts()[-2:] == [
        "Start Keflex and ramipril.",
        "She stopped cephalexin on 20 March.",
    ]
    page.locator("#event button.source").last.click()
    page.locator(".text mark:focus", has_text="cephalexin").wait_for()
    choose(page, "cellulitis")
    assert "8 Mar 2024, 2 days after “6 March” (6 Mar 2024)" in words(page, "#event")


def test_a_conflict_is_one_click_away_and_shows_both_sources(show, patient):
    page = show(patient)
    page.get_by_role("button", name="1 conflict").click()
    page.locator("#conflicts:focus + ul button").click()
    page.locator("#event h2").wait_for()
    assert page.locator("#event blockquote mark").all_inner_texts()[:2] == ["1989", "1987"]


def test_search_and_filters(show, patient):
    page = show(patient)

    def shown():
        return page.locator("#lanes button").all_inner_texts()

    assert "chest pain" not in shown()
    for search, found in {"keflex": ["cephalexin"], "PAIN": ["chest pain"], "zzz": []}.items():
        page.get_by_label("Search events").fill(search)
        assert shown() == found
    page.get_by_label("Search events").fill("")
    page.get_by_label("Kind").select_option("test")
    assert shown() == ["biopsy", "colonoscopy"]
    page.get_by_label("Status").select_option("planned")
    assert shown() == ["colonoscopy"]


def test_the_score_filter_hides_doubtful_events(show, stay):
    page = show(timeline_page(stay))
    assert item(page, "cough").is_visible()
    page.get_by_label("Score").select_option("0.7")
    assert words(page, "#lanes") == "No events to show."


def test_focus_follows_the_choice_and_back_undoes_it(show, patient):
    page = show(patient)
    page.get_by_role("button", name="All dates").focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.locator("#event h2:focus", has_text="cellulitis").wait_for()
    choose(page, "biopsy")
    page.go_back()
    page.locator("#event h2:focus", has_text="cellulitis").wait_for()
    page.keyboard.press("Escape")
    page.locator("#summary").wait_for()
    assert focused(page) == "cellulitis"


@pytest.mark.parametrize("width", [360, 800, 1280])
def test_a_long_history_stays_readable(show, long_history, patient, width):
    assert show(patient, width).evaluate(CLUTTER) == []
    page = show(long_history, width)
    assert page.locator(".item").count() == 600
    assert page.evaluate(CLUTTER) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    choose(page, "test number 150")
    assert all(is_in_view(page.locator(each)) for each in (".item.chosen", "#event h2", "h1"))
    assert width < 800 or is_in_view(page.locator("#axis"))


def test_a_notes_page_has_its_text_its_links_and_the_dropped_ones(show, stay):
    page = show(timeline_page(stay))
    assert page.locator(".text").text_content() == stay.text
    page.get_by_text("1 dropped link").click()
    assert re.match(
        r"oxygen before fever model 0.52 but .*admitted", words(page, "#notes .links:not(.links *)")
    )
    page.locator("mark", has_text="oxygen").click()
    page.locator("#event").get_by_text("2 links").click()
    assert "admitted before oxygen model 0.88" in words(page, "#event .links")


def test_all_text_has_good_contrast(show, patient):
    page = show(patient)
    for name in ("appendectomy", "cephalexin"):
        choose(page, name)
        assert page.evaluate(WORST_CONTRAST) >= 4.5


def test_print_has_the_chart_and_the_dates_in_words(show, patient):
    page = show(patient)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1
    page.emulate_media(media="print")
    assert "10 Mar 2024 cephalexin occurred 20 Mar 2024" in words(page, "#listing")


def test_markup_stays_text(show, blank):
    markup = ["</script><script>document.title=1", '"><img src=x onerror=alert(1)>', "</template>"]
    text = f"{' '.join(markup)} &amp; {{{{ 1 + 1 }}}} <!-- \x1b\u202e"
    cycle = [(markup[i], "BEFORE", markup[(i + 1) % 3]) for i in range(3)]
    doc = linked_doc(blank, text, *cycle)
    doc.spans["events"] = [span(doc, each) for each in markup]
    page = show(timeline_page({"</title><b>id": doc}))
    assert page.title() == "Timeline: </title><b>id"
    assert page.locator(".text").text_content() == text[:-2] + "  "
    for each in markup:
        page.locator(".text mark", has_text=each).click()
        page.locator("#event blockquote mark", has_text=each).wait_for()
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_the_policy_lets_nothing_else_run(browser, stay):
    page = browser.new_page()
    page.set_content(timeline_page(stay).html.replace("</body>", "<script>ran = 1</script></body>"))
    assert page.evaluate("typeof ran") == "undefined"


def test_overlapping_mentions_leave_the_note_whole(show, blank):
    doc = blank("severe chest pain today")
    doc.spans["events"] = [span(doc, each) for each in ("severe chest", "chest pain", "pain")]
    page = show(timeline_page(doc))
    assert (page.locator(".text").text_content(), page.locator(".chip").count()) == (doc.text, 3)


def test_several_notes_in_several_outputs_of_a_notebook(show, stay, long_stay):
    outputs = [timeline_page(docs)._repr_html_() for docs in ({"a": long_stay, "b": stay}, stay)]
    notebook = show("".join(outputs))
    first, second = (notebook.frame_locator("iframe").nth(number) for number in (0, 1))
    first.get_by_label("Patient").select_option("b")
    choose(first, "oxygen")
    assert first.locator("h1").inner_text() == "b"
    assert second.locator("#event").is_hidden()


def test_the_function_names_what_it_cannot_show(blank, stay):
    with pytest.raises(TypeError, match="not a str"):
        timeline_page("A cough.")
    with pytest.raises(ValueError, match="no events or links"):
        timeline_page(blank("A cough."))
    with pytest.raises(TypeError, match="str has no history"):
        history_page("A cough.")
    assert "cough" not in repr(timeline_page(stay))
