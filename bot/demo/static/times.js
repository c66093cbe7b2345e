// Writes Discord's timestamps, such as "in 58 seconds", by the demo's clock and in the browser's language.

const FORMATS = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60 });
const relative = new Intl.RelativeTimeFormat();
const absolute = Object.fromEntries(
  Object.entries(FORMATS).map(([style, parts]) => [style, new Intl.DateTimeFormat([], parts)]),
);

let secondsAhead = 0;

export function setClock(now) {
  secondsAhead = now - Date.now() / 1000;
}

export function writeTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const text = describe(Number(time.dataset.at), time.dataset.style);
    if (time.textContent !== text) time.textContent = text;
  }
}

function describe(at, style) {
  const date = new Date(at * 1000);
  if (Number.isNaN(date.getTime())) return "Invalid date";
  if (style !== "R") return (absolute[style] ?? absolute.f).format(date);
  const seconds = Math.round(at - Date.now() / 1000 - secondsAhead);
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) > length) ?? ["second", 1];
  return relative.format(Math.round(seconds / length), unit);
}

setInterval(() => writeTimes(document), 250);
