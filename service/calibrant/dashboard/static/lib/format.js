// Numbers and times as text.

const NONE = "–";
const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });
const MOST_LISTED = 5;

export const whole = (value) => Math.round(value).toLocaleString("en");
export const count = (value, noun) =>
  `${whole(value)} ${noun}${Math.round(value) === 1 ? "" : "s"}`;
export const percent = (share) => (share == null ? NONE : `${Math.round(100 * share)}%`);
export const moment = (time) => MOMENT.format(new Date(time));

export function decimal(value) {
  if (value == null) return NONE;
  const text = Math.abs(value) < 1e4 ? value.toFixed(2) : value.toExponential(0);
  return text.replace(/^-(?=0\.00$)/, "").replace("-", "−");
}

export function duration(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds >= 1.5 * size) ?? [
    "second",
    1,
  ];
  return count(seconds / size, unit);
}

/** "second", or "5 minutes": what follows "per". */
export const period = (seconds) =>
  Object.keys(UNITS).find((unit) => UNITS[unit] === seconds) ?? duration(seconds);

/** A rate in the shortest unit of time that gives it two digits. */
export function rate(perHour) {
  const per = (unit) => (perHour * UNITS[unit]) / UNITS.hour;
  const unit = ["minute", "hour"].find((unit) => per(unit) >= 10) ?? "day";
  return [per(unit) > 0 && per(unit) < 1 ? "< 1" : whole(per(unit)), `per ${unit}`];
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** An API name that has no words of its own. */
export const readable = (name) => capital(name.replaceAll("_", " "));

/** "a, b, c and 4 more". `total` is how many there are, where `names` holds only the first. */
export function listed(names, total = names.length) {
  const shown = names.slice(0, MOST_LISTED);
  const more = total - shown.length;
  return shown.join(", ") + (more > 0 ? ` and ${whole(more)} more` : "");
}

/** One item by its id, and several by their number. */
export const named = (items) => (items.length === 1 ? items[0].id : count(items.length, "item"));

/** Any value of a setting or of an item's field. `label` names the parts of an object. */
export function valueText(value, label = (name) => name) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return NUMBER.format(value).replace("-", "−");
  if (Array.isArray(value)) return value.map((each) => valueText(each)).join(", ") || NONE;
  if (value?.constructor !== Object) return value || NONE;
  const parts = Object.entries(value).map(([name, part]) => [label(name), valueText(part)]);
  return valueText(parts.filter(([, text]) => text !== NONE).map((part) => part.join(": ")));
}
