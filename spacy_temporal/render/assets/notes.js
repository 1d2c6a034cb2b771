// The notes in full, each with its mentions marked, and with its links if it has any.

// Places count characters, where a string counts the halves of some.
function wordsAt(note, [start, end]) {
  note.characters ??= [...note.text];
  return note.characters.slice(start, end).join("");
}

function noteTitle(note) {
  return [note.date, note.type, note.id].filter(Boolean).join(" · ");
}

function markedText(note) {
  const text = make("div", { className: "text" });
  let done = 0;
  for (const { at, event } of note.mentions.sort((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1])) {
    // Of two mentions that overlap, the later gets the words that are left.
    const start = Math.max(at[0], done);
    if (start >= at[1]) continue;
    const className = isPatients(event) && event.kind !== "observation" ? laneOf(event) : "minor";
    const mark = make("mark", { className, role: "button", tabIndex: done ? -1 : 0 }, wordsAt(note, [start, at[1]]));
    Object.assign(mark.dataset, { event: event.id, start: at[0] });
    text.append(wordsAt(note, [done, start]), mark);
    done = at[1];
  }
  text.append(wordsAt(note, [done]));
  moveByArrows(text, "mark");
  return text;
}

function linkLine(note, [source, relation, target, score, origin]) {
  const words = (at) => make("q", {}, wordsAt(note, at));
  const basis = make("small", {}, `${origin} ${score.toFixed(2)}`);
  return make("li", {}, words(source), " ", make("em", {}, relation), " ", words(target), " ", basis);
}

// Its content is made when it is first opened.
function folded(title, content) {
  const details = make("details", {}, make("summary", {}, title));
  details.unfold = () => {
    if (details.children.length === 1) details.append(...content().filter(Boolean));
    details.open = true;
  };
  details.addEventListener("toggle", () => details.open && details.unfold());
  return details;
}

function droppedLinks(note) {
  const which = note.dropped.length < note.droppedCount ? `These are the ${note.dropped.length} surest.` : "The surest come first.";
  const lines = note.dropped.map(([lost, ...against]) => {
    const line = linkLine(note, lost);
    if (against.length) line.append(make("div", {}, "but"), make("ul", {}, against.map((link) => linkLine(note, link))));
    return line;
  });
  return [make("p", {}, `Each contradicts links that were trusted more. ${which}`), make("ul", { className: "links" }, lines)];
}

function noteContent(note) {
  if (note.text === null) return [make("p", { className: "empty" }, "The text of this note is not on this page.")];
  const links = () => [make("ul", { className: "links" }, note.links.map((link) => linkLine(note, link)))];
  return [
    isCorrecting && noteTools(note),
    markedText(note),
    note.links?.length > 0 && folded(counted(note.links.length, "link"), links),
    note.droppedCount > 0 && folded(counted(note.droppedCount, "dropped link"), () => droppedLinks(note)),
  ];
}

function drawNotes({ notes, checked }) {
  const open = notes.filter((note) => note.details?.open || notes.length === 1);
  for (const [number, note] of notes.entries()) {
    note.details = folded(noteTitle(note) + (checked.includes(number) ? " ✓" : ""), () => noteContent(note));
  }
  const list = make("div", {}, notes.map((note) => note.details));
  byId("notes").replaceChildren(make("h2", {}, notes.length === 1 ? "Note" : "Notes"), list);
  for (const note of open) note.details.unfold();
}

function showInNote(note, start) {
  note.details.unfold();
  const mark = note.details.querySelector(`mark[data-start="${Number(start)}"]`) ?? note.details.firstChild;
  mark.focus({ preventScroll: true });
  mark.scrollIntoView({ block: "center" });
}
