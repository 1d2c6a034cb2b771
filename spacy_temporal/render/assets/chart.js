// The lanes. Each event is a label over its marks, in the first row that has room for both.

const LANES = {
  encounter: "Stays",
  problem: "Problems",
  medication: "Drugs",
  procedure: "Procedures and tests",
  allergy: "Allergies",
  observation: "Observations",
  negated: "Denied",
  family: "Family",
  hypothetical: "Hypothetical",
};
const [FADE, GAP, LONGEST_LABEL] = [28, 10, 260];
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "13px Arial, sans-serif" });

const isPatients = (event) => event.status === "occurred" || event.status === "planned";
const laneOf = (event) => (!isPatients(event) ? event.status : event.kind === "test" ? "procedure" : event.kind);
const isClosed = ([first, last]) => first !== null && last !== null;
const datedDays = (event) => [event.start, event.end].filter(isClosed).flat();

// The marks of a dated event, each as [class, from, to] in days.
function marksOf(event, today) {
  const { start, end } = event;
  // A problem may have passed without any note's saying so.
  const known = (event.kind === "problem" ? event.lastTold : today) ?? -Infinity;
  const marks = [];
  const hasLength = isClosed(end) && `${end}` !== `${start}`;
  const goesOn = event.ongoing && event.status === "occurred";
  let sure = isClosed(start) ? start[1] + 0.5 : Math.min(start[1] ?? end[0], end[0]) + 0.5;
  if (!isClosed(start)) marks.push(["fade-in", sure, sure]);
  else if (start[0] < start[1]) marks.push(["uncertain", start[0], (sure += 0.5)]);
  else if (!hasLength) marks.push(["point", sure, sure]);
  if (hasLength) {
    const isDay = end[0] === end[1];
    marks.push(["solid", sure, Math.max(sure, end[0] + (isDay ? 0.5 : 0))]);
    if (!isDay) marks.push(["uncertain", end[0], end[1] + 1]);
  } else if (goesOn) {
    const last = Math.max(sure, known + 0.5);
    marks.push(["solid", sure, last], ["arrow", last, last]);
  } else if (event.ongoing === false && event.kind === "medication" && !isClosed(end)) {
    marks.push(["fade-out", sure, sure]);
  }
  return marks;
}

// Cut between words. The whole name is in the title and the panel.
function labelOf(event) {
  const words = event.name.split(" ");
  let label = event.name;
  while (words.length > 1 && ruler.measureText(label).width > LONGEST_LABEL) {
    words.pop();
    label = `${words.join(" ")} …`;
  }
  return { label, width: Math.ceil(ruler.measureText(label).width) + (event.conflicts.length || event.origin === "gold" ? 18 : 2) };
}

function inPixels(marks, x, width) {
  const reach = { "fade-in": [-FADE, 0], "fade-out": [0, FADE], point: [-5, 5], arrow: [0, 8] };
  return marks
    .map(([kind, from, to]) => {
      const [before, after] = reach[kind] ?? [0, 0];
      const left = x(from) + before;
      return [kind, Math.max(left, 0), Math.min(Math.max(x(to) + after, left + 4), width)];
    })
    .filter(([, left, right]) => left < right);
}

function placedButton(event, marks, width) {
  event.shown ??= labelOf(event);
  const labelWidth = Math.min(event.shown.width, width);
  const left = Math.max(Math.min(marks[0][1], width - labelWidth), 0);
  const right = Math.max(left + labelWidth, ...marks.map(([, , edge]) => edge));
  const button = eventButton(event, `item ${event.status}`, event.shown.label);
  Object.assign(button.style, { left: `${left}px`, width: `${right - left}px` });
  for (const [className, from, to] of marks) {
    Object.assign(button.appendChild(make("i", { className })).style, { left: `${from - left}px`, width: `${to - from}px` });
  }
  return { button, left, right };
}

function describeDates(event) {
  return [event.starts, isClosed(event.end) ? `to ${event.ends}` : event.ends].filter(Boolean).join(", ");
}

function drawLane(lane, events, view, width, today) {
  const x = (day) => ((day - view.first) / (view.last - view.first)) * width;
  const aside = { Undated: [], Earlier: [], Later: [] };
  const placed = [];
  const described = (button, event) => {
    const title = [event.name, event.status === "planned" && "planned", describeDates(event)].filter(Boolean).join(": ");
    return Object.assign(button, { title, ariaLabel: title, tabIndex: -1 });
  };
  for (const event of events) {
    const days = datedDays(event);
    const marks = days.length ? inPixels(marksOf(event, today), x, width) : [];
    if (marks.length) {
      placed.push(placedButton(event, marks, width));
      described(placed.at(-1).button, event);
    } else {
      const where = !days.length ? "Undated" : days[0] < view.first ? "Earlier" : "Later";
      const year = days.length ? ` (${isClosed(event.start) ? "" : "to "}${new Date(days[0] * DAY_MS).getUTCFullYear()})` : "";
      const label = event.name + (event.status === "planned" ? " (planned)" : year);
      aside[where].push(described(eventButton(event, `chip ${event.status}`, label), event));
    }
  }
  const rows = [];
  for (const { button, left, right } of placed.sort((a, b) => a.left - b.left)) {
    const row = rows.find(({ edge }) => edge + GAP <= left) ?? rows[rows.push({ buttons: [] }) - 1];
    row.buttons.push(button);
    row.edge = right;
  }
  const chips = (title) => aside[title].length > 0 && make("p", { className: "chips" }, make("small", {}, title), aside[title]);
  const drawn = rows.map(({ buttons }) => make("div", { className: "row" }, buttons));
  const heading = make("h2", {}, LANES[lane]);
  return make("section", { className: `lane ${lane}` }, heading, chips("Undated"), chips("Earlier"), drawn, chips("Later"));
}

function drawLanes(events, view, width, today) {
  const container = byId("lanes");
  const focused = container.contains(document.activeElement) && document.activeElement.dataset.event;
  const lanes = Object.keys(LANES).map((lane) => [lane, events.filter((event) => laneOf(event) === lane)]);
  const drawn = lanes.filter(([, own]) => own.length).map(([lane, own]) => drawLane(lane, own, view, width, today));
  container.replaceChildren(...(drawn.length ? drawn : [make("p", { className: "empty" }, "No events to show.")]));
  const stop = buttonInChart(focused) ?? container.querySelector("button");
  if (stop) stop.tabIndex = 0;
  if (focused) stop?.focus({ preventScroll: true });
}

function buttonInChart(id) {
  return id ? byId("lanes").querySelector(`[data-event="${CSS.escape(id)}"]`) : null;
}
