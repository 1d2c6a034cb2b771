// A view is the stretch of days that the chart shows, as {first, last}.

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAY_MS = 86400000;
const [FEWEST_DAYS, MOST_DAYS] = [4, 200 * 365];
const TICK_PIXELS = 72;

function viewAround(days) {
  const first = days.reduce((a, b) => Math.min(a, b));
  const last = days.reduce((a, b) => Math.max(a, b)) + 1;
  const margin = Math.max((last - first) * 0.04, 1.5);
  // Labels run to the right of their marks.
  return { first: first - margin, last: last + 2 * margin };
}

// `share` is the place that stays still, from 0 at the left to 1 at the right.
function zoomed({ first, last }, factor, share = 0.5) {
  const length = Math.min(Math.max((last - first) * factor, FEWEST_DAYS), MOST_DAYS);
  const still = first + share * (last - first);
  return { first: still - share * length, last: still + (1 - share) * length };
}

function panned({ first, last }, share) {
  return { first: first + share * (last - first), last: last + share * (last - first) };
}

function ticksOf({ first, last }, width) {
  const apart = ((last - first) * TICK_PIXELS) / width;
  const days = [1, 2, 7, 14].find((step) => step >= apart);
  const ticks = [];
  if (days) {
    // Day 4 was a Monday.
    for (let day = Math.ceil((first - 4) / days) * days + 4; day <= last; day += days) {
      const date = new Date(day * DAY_MS);
      ticks.push({ day, label: `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`, year: date.getUTCFullYear() });
    }
    return ticks;
  }
  const months = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600].find((step) => step * 30.4 >= apart) ?? 1200;
  const opening = new Date(first * DAY_MS);
  for (let month = Math.floor((opening.getUTCFullYear() * 12) / months) * months; ; month += months) {
    const year = Math.floor(month / 12);
    const day = new Date(0).setUTCFullYear(year, month - 12 * year, 1) / DAY_MS;
    if (day > last) return ticks;
    if (day >= first) ticks.push(months < 12 ? { day, label: MONTHS[month - 12 * year], year } : { day, label: `${year}` });
  }
}

function drawAxis(view, width, noteDays) {
  const x = (day) => ((day - view.first) / (view.last - view.first)) * width;
  const at = (element, day) => Object.assign(element.style, { left: `${x(day)}px` }) && element;
  const ticks = ticksOf(view, width);
  const labels = ticks
    .filter(({ day }) => x(day) < width - 44)
    .map(({ day, label, year }, index, all) => {
      const isNewYear = year !== undefined && year !== all[index - 1]?.year;
      return at(make("span", { className: "tick" }, make("b", {}, isNewYear && `${year}`), label), day);
    });
  const written = [...new Set(noteDays)].filter((day) => view.first <= day && day + 1 <= view.last);
  byId("axis").replaceChildren(...labels, ...written.map((day) => at(make("i", { className: "written" }), day + 0.5)));
  byId("grid").replaceChildren(...ticks.map(({ day }) => at(make("i"), day)));
}
