// Times in the reader's own zone.

import { gettext, locale } from "../../lib/messages.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 24 * 60],
  ["hour", 60],
  ["minute", 1],
];
const RECENT = 7 * 24 * 60;

/** Writes out the element's `datetime`, which is a day or a moment. @param {HTMLTimeElement} time */
export function writeTime(time) {
  const isDay = !time.dateTime.includes("T");
  const then = new Date(isDay ? `${time.dateTime}T12:00` : time.dateTime);
  const minutes = (Date.now() - then.getTime()) / 60_000;
  const [unit, size] = UNITS.find(([, size]) => minutes >= size) ?? [];
  if (isDay || minutes >= RECENT) {
    time.textContent = then.toLocaleDateString(locale, { dateStyle: "medium" });
  } else if (unit && size) {
    time.textContent = new Intl.RelativeTimeFormat(locale).format(
      -Math.floor(minutes / size),
      unit,
    );
  } else {
    time.textContent = gettext("just now");
  }
  if (!isDay) time.title = then.toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
  return time;
}
