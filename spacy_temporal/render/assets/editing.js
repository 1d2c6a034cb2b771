// The controls for correcting. Each action ends in `corrected`, which draws the page anew.

let isCorrecting = false;

function action(label, act) {
  return make("button", { type: "button", className: "action", onclick: act }, label);
}

function field(label, control) {
  return make("label", {}, make("span", {}, label), control);
}

function choice(name, options, value) {
  const list = options.map(([key, label]) => make("option", { value: key, selected: key === value }, label));
  return make("select", { name }, list);
}

function correct(gold, message, show = gold[0]) {
  change(patient, gold);
  corrected(message, show.rejected ? undefined : show);
}

function applyForm(form, event) {
  const { name, kind, status, start, end, ongoing, suspected } = form.elements;
  const periods = { start: parsePeriod(start.value), end: parsePeriod(end.value) };
  for (const [input, period] of [[start, periods.start], [end, periods.end]]) {
    input.setCustomValidity(period ? "" : "Write 2024, 2024-03, 2024-03-15, or two of these with .. between.");
  }
  const [first, last] = [periods.start?.[0] ?? null, periods.end?.[1] ?? null];
  if (first !== null && last !== null && last < first) end.setCustomValidity("The end is before the start.");
  if (!form.reportValidity()) return null;
  // Words that gave another date are no reason for this one, unless a person chose them.
  const reasons = event.reasons.filter(({ side, isChosen }) => isChosen || `${periods[side]}` === `${event[side]}`);
  const fields = { ownName: name.value.trim(), kind: kind.value, status: status.value, suspected: suspected.checked };
  return settled(event, { ...fields, ...periods, ongoing: JSON.parse(ongoing.value), reasons });
}

function eventForm(event) {
  const text = (name, value, more = {}) => make("input", { name, value, autocomplete: "off", ...more });
  const others = patient.events.filter((other) => other !== event && (isMajor(other) || other.kind === event.kind));
  others.sort((a, b) => (b.kind === event.kind) - (a.kind === event.kind) || a.name.localeCompare(b.name));
  const merging = choice("other", others.map(({ id, name, start, starts }) => [id, isClosed(start) ? `${name} (${starts})` : name]));
  const form = make(
    "form",
    { className: "correcting" },
    field("Name", text("name", event.ownName, { required: true, pattern: ".*\\S.*" })),
    field("Kind", choice("kind", KINDS.map((kind) => [kind, KIND_WORDS[kind] ?? kind]), event.kind)),
    field("Status", choice("status", STATUSES.map((each) => [each, STATUS_WORDS[each] ?? each]), event.status)),
    field("Suspected", make("input", { type: "checkbox", name: "suspected", checked: Boolean(event.suspected) })),
    field("Start", text("start", typed(event.start), { placeholder: "2024-03-15" })),
    field("End", text("end", typed(event.end))),
    field("Ongoing", choice("ongoing", [["null", "not said"], ["true", "yes"], ["false", "no"]], `${event.ongoing}`)),
    make("p", {}, action("Confirm", confirm), action("Reject", () => advance([settled(event, { rejected: true })], "Rejected"))),
    others.length > 0 && field("Same as", merging),
    others.length > 0 && make("p", {}, action("Merge", merge)),
  );
  function advance(gold, verb) {
    change(patient, gold);
    corrected(`${verb} ${event.name}.`, byId("doubtful").checked ? leastSure()[0] : verb === "Rejected" ? undefined : gold[0]);
  }
  function confirm() {
    const gold = applyForm(form, event);
    if (gold) advance([gold], "Confirmed");
  }
  function merge() {
    const other = others.find(({ id }) => id === merging.value);
    const sides = ["start", "end"].filter((side) => !isClosed(event[side]) && isClosed(other[side]));
    const merged = settled(event, {
      ...Object.fromEntries(sides.map((side) => [side, other[side]])),
      mentions: [...event.mentions, ...other.mentions],
      reasons: [...event.reasons.filter(({ side }) => !sides.includes(side)), ...other.reasons.filter(({ side }) => sides.includes(side))],
    });
    if (isClosed(merged.start) && isClosed(merged.end) && merged.end[1] < merged.start[0]) tell("One ends before the other starts. Correct their dates first.");
    else correct([merged], `Merged ${other.name} into it.`);
  }
  form.addEventListener("input", ({ target }) => target.setCustomValidity?.(""));
  form.addEventListener("keydown", (press) => {
    if (press.key === "Enter" && press.target.matches("input")) confirm();
  });
  return form;
}

function splitButton(event, mention) {
  const split = () => {
    const apart = newEvent([mention], { kind: event.kind, status: event.status });
    const rest = settled(event, { mentions: event.mentions.filter((other) => other !== mention) });
    correct([apart, rest], "Split off as an event of its own.");
  };
  return isCorrecting && event.mentions.length > 1 && action("Split off", split);
}

function rejectedList() {
  const restore = (event) => action("Restore", () => correct([settled(event, { rejected: false })], "Restored."));
  const lines = patient.everything.filter((event) => event.rejected).map((event) => make("li", {}, event.name, restore(event)));
  return lines.length > 0 && make("section", {}, make("h2", {}, "Rejected"), make("ul", {}, lines));
}

function leastSure() {
  return patient.everything.filter((event) => isMajor(event) && event.origin !== "gold" && !event.rejected).sort((a, b) => a.score - b.score);
}

// The selected words of a note, without the spaces around them.
function selectedIn(note) {
  const text = note.details.querySelector(".text");
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed || !text.contains(selection.getRangeAt(0).commonAncestorContainer)) return null;
  const range = selection.getRangeAt(0);
  const before = new Range();
  before.setStart(text, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const words = `${range}`;
  const start = [...`${before}`].length + words.length - words.trimStart().length;
  return words.trim() ? [start, start + [...words.trim()].length] : null;
}

// Where the typed words next stand, so that no mouse is needed.
function nextPlace(note, words, after) {
  const [text, wanted] = [note.text.toLowerCase(), words.trim().toLowerCase()];
  const from = wordsAt(note, [0, after]).length;
  const found = text.includes(wanted, from) ? text.indexOf(wanted, from) : text.indexOf(wanted);
  const start = [...note.text.slice(0, found)].length;
  return found < 0 || !wanted ? null : [start, start + [...wanted].length];
}

function noteTools(note) {
  const number = patient.notes.indexOf(note);
  const quoted = make("output");
  let at = null;
  const around = () => [Math.max(at[0] - 40, 0), at[1] + 40];
  const pick = (place) => {
    at = place;
    quoted.replaceChildren(...(at ? [wordsAt(note, [around()[0], at[0]]), make("mark", {}, wordsAt(note, at)), wordsAt(note, [at[1], around()[1]])] : ["Not found."]));
  };
  const using = (needsEvent, use) => () => {
    if (!at) tell("First select words in the note, or find them.");
    else if (needsEvent && !chosen) tell("First choose the event.");
    else use({ note: number, at, text: wordsAt(note, at), sentence: around() });
  };
  const dating = (side) => using(true, (words) => {
    const reasons = [...chosen.reasons.filter((each) => each.side !== side), { ...words, side, says: "", isChosen: true }];
    correct([settled(chosen, { reasons })], `Now type the ${side} that these words give, and confirm.`);
    requestAnimationFrame(() => byId("event").querySelector(`[name=${side}]`).select());
  });
  const finder = make("input", { type: "search", ariaLabel: "Find words", placeholder: "Find words, Enter for next" });
  finder.addEventListener("keydown", ({ key }) => key === "Enter" && pick(nextPlace(note, finder.value, at ? at[0] + 1 : 0)));
  note.onSelection = () => {
    const place = selectedIn(note);
    if (place) pick(place);
  };
  const box = make("input", { type: "checkbox", checked: patient.checked.includes(number), className: "checked" });
  box.addEventListener("change", () => {
    setChecked(patient, number, box.checked);
    corrected(box.checked ? "Checked: all its events are confirmed." : "No longer checked.", chosen, false);
    note.details.querySelector(".checked").focus();
  });
  return make(
    "div",
    { className: "tools" },
    finder,
    action("Add as an event", using(false, (words) => correct([newEvent([words])], "Added. Now set its kind and dates."))),
    action("Add to chosen", using(true, (words) => correct([settled(chosen, { mentions: [...chosen.mentions.filter((m) => !overlap(m, words)), words] })], "Added."))),
    action("Dates its start", dating("start")),
    action("Dates its end", dating("end")),
    make("label", {}, box, " Note checked"),
    quoted,
  );
}

function tell(message) {
  byId("message").textContent = message;
}

function saveCorrections() {
  const href = URL.createObjectURL(new Blob([correctionsFile(patients)], { type: "application/json" }));
  make("a", { href, download: "corrections.json" }).click();
  isUnsaved = false;
  tell("Saved as corrections.json. It holds words from the notes.");
}

function listenForCorrections() {
  byId("correct").addEventListener("change", ({ target }) => {
    isCorrecting = target.checked;
    byId("corrections").hidden = !isCorrecting;
    corrected("", chosen, false);
  });
  byId("doubtful").addEventListener("change", () => corrected("", undefined, false));
  byId("undo").addEventListener("click", () => {
    undo();
    corrected("Undone.", chosen, false);
  });
  byId("save").addEventListener("click", saveCorrections);
  byId("open").addEventListener("change", async ({ target }) => {
    const message = openCorrections(await target.files[0].text(), patients);
    target.value = "";
    corrected(message, undefined, false);
  });
  document.addEventListener("selectionchange", () => {
    if (isCorrecting) for (const note of patient.notes) if (note.details.open) note.onSelection?.();
  });
  addEventListener("beforeunload", (leaving) => isUnsaved && leaving.preventDefault());
}
