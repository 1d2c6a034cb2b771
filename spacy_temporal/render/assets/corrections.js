// The patients' corrections: changing events, undoing, and the file. docs/corrections.md has its format.

const CORRECTIONS_VERSION = 1;
const KINDS = ["problem", "medication", "procedure", "test", "encounter", "allergy", "observation"];
const STATUSES = ["occurred", "planned", "negated", "hypothetical", "family"];
const undoing = [];
let isUnsaved = false;

const isoOf = (day) => (day === null ? null : new Date(day * DAY_MS).toISOString().slice(0, 10));
const dayOf = (iso) => (iso === null ? null : Date.parse(iso) / DAY_MS);
const overlap = (a, b) => a.note === b.note && a.at[0] < b.at[1] && b.at[0] < a.at[1];
const inTextOrder = (mentions) => [...mentions].sort((a, b) => a.note - b.note || a.at[0] - b.at[0]);

// A period as it is typed: 2024, 2024-03, 2024-03-15, or two of these around "..".
function typed([first, last]) {
  for (const size of [4, 7, 10]) {
    const words = isoOf(first)?.slice(0, size);
    if (words && `${parsePeriod(words)}` === `${[first, last]}`) return words;
  }
  return first === null && last === null ? "" : `${isoOf(first) ?? ""}..${isoOf(last) ?? ""}`;
}

// Null if the words are no period.
function parsePeriod(words) {
  const sides = words.split("..").map((side) => side.trim());
  const days = sides.map((side) => {
    if (!side) return [null, null];
    const [, year, month, day] = side.match(/^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/) ?? [];
    const first = dayOf(`${year}-${month ?? "01"}-${day ?? "01"}`);
    if (Number.isNaN(first) || !isoOf(first).startsWith(side)) return null;
    return [first, day ? first : Date.UTC(year, month ?? 12, 0) / DAY_MS];
  });
  if (sides.length > 2 || days.includes(null)) return null;
  const period = [days[0][0], days.at(-1)[1]];
  return isClosed(period) && period[0] > period[1] ? null : period;
}

function inWords([first, last]) {
  const words = (iso) => iso.split("-").reverse().map((part, i, all) => (i === all.length - 2 ? MONTHS[part - 1] : Number(part))).join(" ");
  const [from, to] = typed([first, last]).split("..");
  if (to === undefined) return from && words(from);
  return from && to ? `between ${words(from)} and ${words(to)}` : from ? `${words(from)} or later` : `by ${words(to)}`;
}

// Events are never changed in place, so that an old list of them is all that undoing needs.
function settled(event, changes = {}) {
  const next = { ...event, ...changes, origin: "gold", score: 1, conflicts: [], shown: undefined };
  const course = next.ongoing === null ? "" : next.ongoing ? "ongoing" : "over, on no stated day";
  return {
    ...next,
    mentions: inTextOrder(next.mentions),
    name: (next.suspected ? "suspected " : "") + next.ownName,
    codes: next.ownName === event.ownName ? event.codes : [],
    starts: inWords(next.start),
    ends: inWords(next.end) || course,
  };
}

function newEvent(mentions, fields = {}) {
  const [{ note, at, text }] = mentions;
  const blank = { kind: "problem", status: "occurred", start: [null, null], end: [null, null], ongoing: null };
  return settled({ id: `new-${note}-${at[0]}-${undoing.length}`, ownName: text, ...blank, mentions, reasons: [], codes: [] }, fields);
}

// The words of `gold` are taken from the events that had them.
function withEvents(events, gold) {
  const mentions = gold.flatMap((event) => event.mentions);
  const without = (event) => {
    const left = event.mentions.filter((mention) => !mentions.some((taken) => overlap(mention, taken)));
    return left.length === event.mentions.length ? event : { ...event, mentions: left };
  };
  const others = events.filter((event) => !gold.some(({ id }) => id === event.id)).map(without);
  return [...others.filter((event) => event.mentions.length), ...gold];
}

function change(record, gold, checked = record.checked) {
  undoing.push([[record, record.everything, record.checked]]);
  Object.assign(record, { everything: withEvents(record.everything, gold), checked });
  isUnsaved = true;
}

function undo() {
  for (const [record, everything, checked] of undoing.pop()) Object.assign(record, { everything, checked });
  isUnsaved = true;
}

function setChecked(record, note, isChecked) {
  const confirmed = record.everything.filter((event) => isChecked && isMajor(event) && event.mentions.some((m) => m.note === note));
  const others = record.checked.filter((other) => other !== note);
  change(record, confirmed.map((event) => settled(event)), isChecked ? [...others, note] : others);
}

function storedEvent(event, notes) {
  const period = ([first, last]) => ({ earliest: isoOf(first), latest: isoOf(last) });
  const place = ({ note, at, text }) => ({ note_id: notes[note].key, start: at?.[0] ?? null, end: at?.[1] ?? null, text: text ?? null });
  return {
    name: event.ownName,
    kind: event.kind,
    status: event.status,
    suspected: Boolean(event.suspected),
    start: period(event.start),
    end: period(event.end),
    ongoing: event.ongoing,
    rejected: Boolean(event.rejected),
    mentions: event.mentions.map((each) => ({ ...place(each), section: each.section ?? null, role: each.role ?? null })),
    reasons: event.reasons.map((each) => ({ side: each.side, ...place(each), anchor: each.anchor ?? null })),
  };
}

// `kept` is what an opened file holds of patients who are not on this page.
let kept = {};

function correctionsFile(records) {
  const rows = records.flatMap((record) => {
    const events = record.everything.filter((event) => event.origin === "gold").map((event) => storedEvent(event, record.notes));
    const notes = record.notes.filter(({ hash }) => hash).map((note) => [note.key, { hash: note.hash, checked: record.checked.includes(record.notes.indexOf(note)) }]);
    const row = { notes: { ...Object.fromEntries(notes), ...record.aside.notes }, events: [...events, ...record.aside.events] };
    return row.events.length || record.checked.length ? [[record.key, row]] : [];
  });
  return JSON.stringify({ corrections_version: CORRECTIONS_VERSION, patients: { ...kept, ...Object.fromEntries(rows) } }, null, 1);
}

// What rests on notes that are not on this page is set aside, to be saved again. Returns how
// many corrections are dropped because their notes have changed.
function applyStored(record, row, isApplied) {
  const numbers = new Map(record.notes.map((note, number) => [note.key, number]));
  const holds = (id) => numbers.has(id) && record.notes[numbers.get(id)].hash === row.notes[id]?.hash;
  const place = ({ note_id, start, end, text, ...rest }) => {
    const at = start === null ? undefined : [start, end];
    return { ...rest, note: numbers.get(note_id), at, text: text ?? undefined, sentence: at };
  };
  const here = row.events.filter((event) => event.mentions.every(({ note_id }) => holds(note_id)));
  const elsewhere = row.events.filter((event) => event.mentions.some(({ note_id }) => !numbers.has(note_id)));
  const gold = here.filter((event) => event.rejected || !isApplied).map(({ name, start, end, mentions, reasons, ...rest }) => {
    const periods = { start: [start.earliest, start.latest].map(dayOf), end: [end.earliest, end.latest].map(dayOf) };
    const cited = reasons.filter(({ note_id }) => holds(note_id)).map((each) => ({ ...place(each), says: inWords(periods[each.side]) }));
    return newEvent(mentions.map(place), { ...rest, ...periods, ownName: name, reasons: cited });
  });
  record.everything = withEvents(record.everything, gold);
  record.checked = Object.keys(row.notes).filter((id) => holds(id) && row.notes[id].checked).map((id) => numbers.get(id));
  record.aside = { events: elsewhere, notes: Object.fromEntries(Object.entries(row.notes).filter(([id]) => !numbers.has(id))) };
  return row.events.length - here.length - elsewhere.length;
}

// Returns what to tell the user.
function openCorrections(text, records) {
  const before = records.map((record) => [record, record.everything, record.checked]);
  try {
    const file = JSON.parse(text);
    if (file.corrections_version > CORRECTIONS_VERSION) return "These corrections are of a newer format. Make the page with a newer spacy-temporal.";
    const rows = new Map(Object.entries(file.patients));
    const known = records.filter(({ key }) => rows.has(key));
    const stale = known.reduce((sum, record) => sum + applyStored(record, rows.get(record.key), false), 0);
    kept = { ...kept, ...Object.fromEntries([...rows].filter(([key]) => !known.some((record) => record.key === key))) };
    undoing.push(before);
    const dropped = stale ? ` ${counted(stale, "correction")} could not be applied, as a note has changed.` : "";
    return `Opened the corrections of ${counted(known.length, "patient")} on this page.${dropped}`;
  } catch {
    for (const [record, everything, checked] of before) Object.assign(record, { everything, checked });
    return "This file does not hold corrections as this page saves them.";
  }
}
