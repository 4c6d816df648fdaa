// Numbers and times as text.

const NONE = "–";
const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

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
