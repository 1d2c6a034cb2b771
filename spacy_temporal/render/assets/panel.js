// What stands beside the chart: the patient's present state, or the chosen event.

const STATUS_WORDS = { negated: "denied", family: "a relative's" };
const KIND_WORDS = { medication: "drug", encounter: "stay or visit" };
const isMajor = (event) => isPatients(event) && event.kind !== "observation";

const sureness = (event) => (event.origin === "gold" ? "checked by a person" : `score ${event.score.toFixed(2)}`);

function eventList(title, events, remark, id = "") {
  const line = (event) => make("li", {}, eventButton(event), remark(event) && make("small", {}, remark(event)));
  return events.length > 0 && make("section", {}, make("h2", { id, tabIndex: -1 }, title), make("ul", {}, events.map(line)));
}

function drawSummary({ events }) {
  const major = events.filter(isMajor);
  const drugs = major.filter((event) => event.kind === "medication" && event.ongoing);
  const course = (event) => (isClosed(event.end) ? `to ${event.ends}` : isClosed(event.start) && `since ${event.starts}`);
  const plans = major.filter((event) => event.status === "planned");
  const lists = [
    isCorrecting && byId("doubtful").checked && eventList("Least sure first", leastSure(), sureness),
    eventList("Current drugs", drugs, course),
    eventList("Allergies", major.filter((event) => event.kind === "allergy"), () => ""),
    eventList("Plans", plans, (event) => isClosed(event.start) && event.starts),
    eventList("Dates in conflict", major.filter((event) => event.conflicts.length), () => "", "conflicts"),
    isCorrecting && rejectedList(),
  ].filter(Boolean);
  const hint = make("p", { className: "hint" }, "Choose an event to see the words that it rests on.");
  byId("summary").replaceChildren(...lists, hint);
}

// A mention or a date's words, in their sentence.
function quotation(cited, notes, canOpen) {
  const note = notes[cited.note];
  const source = make(canOpen ? "button" : "small", { className: canOpen ? "link source" : "source" }, noteTitle(note));
  if (canOpen) Object.assign(source.dataset, { note: cited.note, start: cited.at[0] });
  const role = cited.role && make("small", { className: "role" }, cited.role);
  if (cited.text === undefined) return [source];
  const [before, after] = cited.sentence && note.text !== null ? [[cited.sentence[0], cited.at[0]], [cited.at[1], cited.sentence[1]]] : [];
  const words = [before && wordsAt(note, before), make("mark", {}, cited.text), after && wordsAt(note, after)];
  return [source, role, make("blockquote", {}, words)];
}

function reasonList(title, reasons, notes, className = "") {
  const line = (reason) => {
    const says = make("p", {}, make("b", {}, reason.side === "start" ? "Start" : "End"), ` ${reason.says}`);
    return make("li", {}, says, quotation(reason, notes, false));
  };
  return reasons.length > 0 && [make("h3", { className }, title), make("ul", { className: "cited" }, reasons.map(line))];
}

function linksOf(event, notes) {
  const touches = ([start, end], { at }) => at && start < at[1] && at[0] < end;
  const note = notes[0];
  const own = (note.links ?? []).filter(([a, , b]) => event.mentions.some((m) => touches(a, m) || touches(b, m)));
  const list = () => [make("ul", { className: "links" }, own.map((link) => linkLine(note, link)))];
  return own.length > 0 && folded(counted(own.length, "link"), list);
}

function drawEvent(event, { notes }) {
  const fact = (term, value) => (value ? [make("dt", {}, term), make("dd", {}, value)] : []);
  const status = STATUS_WORDS[event.status] ?? event.status;
  const noteCount = new Set(event.mentions.map((mention) => mention.note)).size;
  const parts = [
    make("button", { type: "button", className: "close", ariaLabel: "Close" }, "×"),
    make("h2", { tabIndex: -1 }, event.name),
    make("p", { className: "hint" }, `${KIND_WORDS[event.kind] ?? event.kind} · ${status} · ${sureness(event)}`),
    isCorrecting ? eventForm(event) : make("dl", {}, fact("Start", event.starts || "not stated"), fact("End", event.ends), fact("Codes", event.codes.join("; "))),
    datedDays(event).length > 0 && make("button", { type: "button", className: "zoom-to" }, "Zoom to it"),
    reasonList("▲ Dates in conflict with these", event.conflicts, notes, "warning"),
    reasonList("Why these dates", event.reasons, notes),
    make("h3", {}, `${counted(event.mentions.length, "mention")} in ${counted(noteCount, "note")}`),
    make("ul", { className: "cited" }, event.mentions.map((each) => make("li", {}, quotation(each, notes, each.sentence), splitButton(event, each)))),
    linksOf(event, notes),
  ];
  byId("event").replaceChildren(...parts.flat().filter(Boolean));
}

// Paper has no panel, so it gets the dates in words.
function drawListing(events) {
  const row = (tag, cells) => make("tr", {}, cells.map((cell) => make(tag, {}, cell)));
  const cells = (event) => [event.starts, event.name, STATUS_WORDS[event.status] ?? event.status, event.ends];
  const head = make("thead", {}, row("th", ["Start", "Event", "Status", "End"]));
  byId("listing").replaceChildren(make("table", {}, head, make("tbody", {}, events.map((event) => row("td", cells(event))))));
}
