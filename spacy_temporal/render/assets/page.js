// The address's fragment says which patient, event and mention are chosen, so Back undoes a choice.

const PRINTED_WIDTH = 680;
const embedded = [...document.querySelectorAll('script[type="application/json"]')].map((data) => JSON.parse(data.text));
const patients = embedded.filter((record) => !record.kept);
const filters = byId("filters").elements;
let patient, view, chosen, opener, drawnWidth;

function prepare(record) {
  record.events = record.everything.filter((event) => !event.rejected);
  record.days = record.notes.map((note) => note.day).filter((day) => day !== null);
  record.today = record.days.at(-1);
  for (const note of record.notes) note.mentions = [];
  for (const event of record.events) {
    event.words = [event.name, ...event.codes, ...event.mentions.map((each) => each.text)].join("\n").toLowerCase();
    event.lastTold = record.notes[event.mentions.at(-1)?.note]?.day;
    for (const { note, at } of event.mentions) if (at) record.notes[note].mentions.push({ at, event });
  }
}

function wholeView() {
  const days = [...patient.days, ...patient.events.filter(isMajor).flatMap(datedDays)];
  return days.length ? viewAround(days) : null;
}

// The notes' own time, and what lies close enough not to crowd it.
function notesView() {
  if (!patient.days.length) return wholeView();
  const stays = patient.events.filter((event) => isMajor(event) && event.kind === "encounter").map(datedDays);
  const own = stays.filter((days) => days[0] <= patient.days[0] && patient.days[0] <= days.at(-1)).flat();
  const first = Math.min(patient.days[0], ...own);
  const reach = Math.max((patient.today - first) / 2, own.length ? 7 : 45);
  const near = patient.events.filter(isMajor).flatMap(datedDays).filter((day) => first - reach <= day && day <= patient.today + reach);
  return viewAround([first, patient.today, ...near]);
}

function shownEvents() {
  const words = filters.words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const [kind, status] = [filters.kind.value, filters.status.value];
  // A search, or asking for what is folded away, looks through every kind.
  const isUnfolded = words.length > 0 || !["", "occurred", "planned", "all"].includes(status);
  const isMain = (event) => event.kind !== "observation" && event.kind !== "allergy";
  return patient.events.filter(
    (event) =>
      (kind ? kind === "all" || kind === event.kind : isUnfolded || isMain(event)) &&
      (status ? status === "all" || status === event.status : words.length > 0 || isPatients(event)) &&
      event.score >= Number(filters.score.value) &&
      words.every((word) => event.words.includes(word)),
  );
}

function drawChart(width = byId("lanes").clientWidth) {
  const events = shownEvents();
  drawnWidth = width;
  byId("shown").value = `${events.length.toLocaleString("en")} of ${counted(patient.events.length, "event")}`;
  byId("scale").hidden = byId("key").hidden = !view;
  if (view) drawAxis(view, width, patient.days);
  else byId("grid").replaceChildren();
  drawLanes(events, view ?? { first: 0, last: 1 }, width, patient.today);
  markChosen();
}

function setView(next) {
  view = next;
  drawChart();
}

function markChosen() {
  for (const element of document.querySelectorAll("[data-event]")) {
    element.classList.toggle("chosen", element.dataset.event === chosen?.id);
  }
}

function drawPatient() {
  prepare(patient);
  document.title = `Timeline: ${patient.id}`;
  document.querySelector("h1").textContent = patient.id;
  byId("dateline").textContent = patient.dateline;
  byId("patients").selectedIndex = patients.indexOf(patient);
  byId("warnings").replaceChildren(...patient.warnings.map((warning) => make("li", {}, warning)));
  const conflicts = patient.events.filter((event) => isMajor(event) && event.conflicts.length).length;
  Object.assign(byId("to-check"), { hidden: !conflicts, textContent: `▲ ${counted(conflicts, "conflict")}` });
  drawSummary(patient);
  drawNotes(patient);
  byId("undo").disabled = !undoing.length;
}

function corrected(message, event, takesFocus = true) {
  const [focused, scrolled] = [document.activeElement, scrollY];
  chosen = undefined;
  drawPatient();
  setView(view ?? notesView());
  history.replaceState(null, "", location.href.split("#")[0] + fragment(event && { event: event.id }));
  follow();
  if (!chosen && takesFocus) byId("undo").focus();
  else if (!takesFocus) focused.focus({ preventScroll: true });
  scrollTo(0, scrolled);
  tell(message);
}

function follow() {
  const route = new URLSearchParams(location.hash.slice(1));
  const record = patients[route.get("patient") ?? 0] ?? patients[0];
  if (record !== patient) {
    [patient, chosen] = [record, undefined];
    drawPatient();
    setView(notesView());
  }
  const earlier = chosen;
  chosen = patient.events.find((event) => event.id === route.get("event"));
  byId("summary").hidden = Boolean(chosen);
  byId("event").hidden = !chosen;
  if (chosen && chosen !== earlier) {
    drawEvent(chosen, patient);
    document.querySelector("aside").scrollTop = 0;
  }
  const note = chosen && patient.notes[route.get("note")];
  if (note) showInNote(note, route.get("start"));
  else if (chosen) byId("event").querySelector("h2").focus({ preventScroll: true });
  else if (route.has("conflicts")) byId("conflicts")?.focus();
  else if (earlier) (opener?.isConnected && opener.dataset.event === earlier.id ? opener : buttonInChart(earlier.id))?.focus();
  markChosen();
}

function fragment(route) {
  return `#${new URLSearchParams({ patient: patients.indexOf(patient), ...route })}`;
}

function go(route) {
  const hash = fragment(route);
  if (hash === location.hash) follow();
  else location.hash = hash;
}

function act(target) {
  const element = target.closest("[data-event], [data-note], button");
  // The end of selecting words is no click on a mention.
  if (element?.matches("mark") && isCorrecting && !getSelection().isCollapsed) return;
  if (element?.dataset.event) {
    opener = element;
    go({ event: element.dataset.event });
  } else if (element?.dataset.note) go({ event: chosen.id, ...element.dataset });
  else if (element?.matches(".close")) go();
  else if (element?.matches(".zoom-to")) {
    setView(zoomed(viewAround(datedDays(chosen)), 2));
    buttonInChart(chosen.id)?.scrollIntoView({ block: "center" });
  } else if (element?.id === "to-check") go({ conflicts: "" });
  else if (element?.closest("#zoom")) {
    const moves = { earlier: () => panned(view, -0.4), later: () => panned(view, 0.4), notes: notesView, all: wholeView };
    setView({ ...moves, in: () => zoomed(view, 0.4), out: () => zoomed(view, 2.5) }[element.value]());
  }
}

function listenForGestures(area) {
  const shareAt = (x) => (x - byId("lanes").getBoundingClientRect().left) / drawnWidth;
  let held = null;
  area.addEventListener("wheel", (turn) => {
    const isSideways = Math.abs(turn.deltaX) > Math.abs(turn.deltaY);
    if (!view || !(turn.ctrlKey || isSideways)) return;
    turn.preventDefault();
    const factor = Math.exp(Math.max(Math.min(turn.deltaY / 100, 0.4), -0.4));
    setView(turn.ctrlKey ? zoomed(view, factor, shareAt(turn.clientX)) : panned(view, turn.deltaX / drawnWidth));
  }, { passive: false });
  area.addEventListener("dblclick", ({ target, clientX }) => {
    if (view && !target.closest("button")) setView(zoomed(view, 0.3, shareAt(clientX)));
  });
  area.addEventListener("pointerdown", ({ target, clientX, button }) => {
    held = view && button === 0 && !target.closest("button") ? { x: clientX, view } : null;
  });
  addEventListener("pointermove", ({ clientX, buttons }) => {
    if (!buttons) held = null;
    if (held && clientX !== held.x) setView(panned(held.view, (held.x - clientX) / drawnWidth));
  });
}

function start() {
  kept = embedded.find((record) => record.kept)?.kept ?? {};
  for (const record of patients) {
    Object.assign(record, { everything: record.events, checked: [], aside: { notes: {}, events: [] } });
    if (record.stored) applyStored(record, record.stored, true);
  }
  listenForCorrections();
  byId("patients").append(...patients.map((record) => make("option", {}, record.id)));
  byId("patients").hidden = patients.length === 1;
  byId("patients").addEventListener("change", ({ target }) => go({ patient: target.selectedIndex }));
  byId("filters").addEventListener("input", () => drawChart());
  byId("filters").addEventListener("submit", (submission) => submission.preventDefault());
  addEventListener("click", ({ target }) => act(target));
  addEventListener("keydown", (press) => {
    if (press.key === "Escape" && chosen) go();
    if (!["Enter", " "].includes(press.key) || !press.target.matches("mark")) return;
    press.preventDefault();
    act(press.target);
  });
  addEventListener("hashchange", follow);
  addEventListener("beforeprint", () => {
    drawChart(PRINTED_WIDTH);
    drawListing(shownEvents());
  });
  addEventListener("afterprint", () => drawChart());
  moveByArrows(byId("lanes"), "button");
  listenForGestures(byId("plot"));
  listenForGestures(byId("axis"));
  follow();
  const header = document.querySelector("header");
  const resizing = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
    if (byId("lanes").clientWidth !== drawnWidth) requestAnimationFrame(() => drawChart());
  });
  resizing.observe(header);
}

if (patients.length) start();
