// Numbers, times and lists as people write them.

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A clause from the server, with a capital and a full stop. @param {string} clause */
export const sentence = (clause) => capitalized(/[.?…]$/.test(clause) ? clause : `${clause}.`);

/** Such as `timed_out`. @param {string} name */
export const spaced = (name) => name.replaceAll(/[_-]/g, " ");

/** @param {number | bigint} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number | bigint} count @param {string} noun */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${grouped(count)} ${Number(count) === 1 ? noun : plural}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Three digits below a minute, and as on a clock from there. @param {number} ms */
export function duration(ms) {
  const rounded = Number(ms.toPrecision(3));
  if (rounded >= 60_000) return clockTime(Math.max(ms, 60_000));
  if (rounded >= 1000) return `${rounded / 1000}\u00a0s`;
  if (rounded >= 1) return `${rounded}\u00a0ms`;
  return `${Number((ms * 1000).toPrecision(3))}\u00a0µs`;
}

/** Such as 20:26 or 1:05:00. @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const padded = (/** @type {number} */ count) => `${count % 60}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
}

/** In the reader's own zone and language. @param {string} time */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Puts 4x4 before 10x10. */
export const bySize = new Intl.Collator("en", { numeric: true }).compare;

/**
 * Labels by value, for the values as they are.
 * @param {readonly (string | number)[]} values
 * @returns {[string, string][]}
 */
export const asChoices = (values) => values.map((value) => [`${value}`, spaced(`${value}`)]);
