"use strict";

const all = (root, selector) => [...root.querySelectorAll(selector)];
const STOPS = "button, [role=button]";

// Hundreds of events would be hundreds of tab stops. A list is one, and arrow keys move within it.
function rove(list) {
  const stops = all(list, STOPS);
  let current = stops[0];
  stops.forEach((stop) => (stop.tabIndex = stop === current ? 0 : -1));
  list.addEventListener("focusin", ({ target }) => {
    if (!target.matches(STOPS)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  list.addEventListener("keydown", (event) => {
    if (!event.target.matches(STOPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    const at = stops.indexOf(event.target);
    const rowOf = (stop) => stop.closest("[data-roving] > li, .row") ?? stop;
    const inOtherRow = (stop) => rowOf(stop) !== rowOf(event.target);
    const above = stops.slice(0, at).findLast(inOtherRow);
    const next = {
      ArrowRight: () => stops[at + 1],
      ArrowLeft: () => stops[at - 1],
      ArrowDown: () => stops.slice(at).find(inOtherRow),
      ArrowUp: () => above && stops.find((stop) => rowOf(stop) === rowOf(above)),
      Home: () => stops[0],
      End: () => stops.at(-1),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next()?.focus();
  });
}

// The steps that are known to come neither before nor after this one.
function unorderedWith(step, steps) {
  const after = (row) => row.dataset.after.split(" ").filter(Boolean).map((index) => steps[index]);
  const earlier = new Set([step]);
  const later = new Set([step]);
  for (const row of earlier) after(row).forEach((other) => earlier.add(other));
  for (const row of steps) if (after(row).some((other) => later.has(other))) later.add(row);
  return steps.filter((row) => !earlier.has(row) && !later.has(row));
}

// Scrolls the note alone: scrollIntoView would move the page under the reader's pointer too.
function reveal(mark, text) {
  const top = mark.offsetTop - text.scrollTop;
  if (top < 0 || top + mark.offsetHeight > text.clientHeight) {
    text.scrollTop = mark.offsetTop - text.clientHeight / 2;
  }
}

function activate(article) {
  const [why, answer, text] = [".why", ".answer", ".text"].map((s) => article.querySelector(s));
  const marksOf = (id) => all(text, `[data-covers~="${id}"]`);
  const reasonsOf = (id) => article.querySelector(`[data-explains="${id}"]`).content;
  let opener = null;

  function clear() {
    for (const state of ["chosen", "cited", "unordered"]) {
      all(article, `.${state}`).forEach((element) => element.classList.remove(state));
    }
    all(article, "[aria-current]").forEach((element) => element.removeAttribute("aria-current"));
    why.hidden = true;
  }

  function choose(trigger) {
    const id = trigger.dataset.event;
    const fromPanel = why.contains(trigger);
    const chip = article.querySelector(`.row [data-covers~="${id}"]`);
    const row = chip.closest(".row");
    closers.forEach((close) => close());
    why.hidden = false;
    answer.replaceChildren(reasonsOf(id).cloneNode(true));
    answer.scrollTop = 0;
    for (const element of [chip, row, ...marksOf(id)]) element.classList.add("chosen");
    chip.setAttribute("aria-current", "true");
    for (const cited of all(answer, "[data-cites]")) {
      marksOf(cited.dataset.cites).forEach((mark) => mark.classList.add("cited"));
    }
    if (row.dataset.step) {
      const unordered = unorderedWith(row, all(article, "[data-step]"));
      unordered.forEach((other) => other.classList.add("unordered"));
      if (unordered.length) answer.append(article.querySelector(".hatching").content.cloneNode(true));
    }
    const isBeside = getComputedStyle(why).position !== "fixed";
    const shown = fromPanel || (isBeside && text.contains(trigger)) ? chip : trigger;
    shown.scrollIntoView({ block: "nearest" });
    reveal(marksOf(id)[0], text);
    opener = fromPanel ? chip : trigger;
    if (fromPanel) answer.focus({ preventScroll: true });
  }

  function dismiss() {
    if (why.contains(document.activeElement)) opener.focus();
    clear();
  }

  closers.push(() => why.hidden || clear());
  article.addEventListener("click", ({ target }) => {
    const trigger = target.closest("[data-event]");
    if (trigger) choose(trigger);
    else if (target.closest(".close")) dismiss();
  });
  // Set on demand, so that the file doesn't hold each sentence once more.
  article.addEventListener("pointerover", ({ target }) => {
    if (!target.matches(".row button")) return;
    target.title = reasonsOf(target.dataset.event).querySelector("blockquote").textContent;
  });
  article.addEventListener("keydown", (event) => {
    if (event.target.matches("mark") && [" ", "Enter"].includes(event.key)) {
      event.preventDefault();
      choose(event.target);
    }
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !why.hidden && dismiss());
  all(article, "[data-roving]").forEach(rove);
}

// One event is chosen at a time, in all of the page's notes.
const closers = [];
all(document, "article").forEach(activate);

// In a notebook's frame, a link to "#note2" would load the notebook's own address.
for (const link of all(document, "a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const target = document.querySelector(link.getAttribute("href"));
    target.scrollIntoView();
    (target.matches(".group") ? target.querySelector("button") : target).focus({ preventScroll: true });
  });
}
