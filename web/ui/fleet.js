import { h } from "../lib/dom.js";

/** Longer ships are drawn no longer, and many of one length are drawn once. */
const LONGEST_DRAWN = 6;
const MOST_DRAWN = 16;

/**
 * The lengths that are left once some are taken.
 * @param {number[]} fleet
 * @param {number[]} taken
 */
export function shipsLeft(fleet, taken) {
  const left = fleet.toSorted((a, b) => b - a);
  for (const length of taken) {
    if (left.includes(length)) left.splice(left.indexOf(length), 1);
  }
  return left;
}

/**
 * Small pictures of the ships that are left, each with its length.
 * @param {string} label @param {number[]} lengths
 */
export function fleetList(label, lengths) {
  const isCrowded = lengths.length > MOST_DRAWN;
  const ships = (isCrowded ? [...new Set(lengths)] : lengths).map((length) => {
    const hull = h(
      "span",
      { class: "hull", style: { length: Math.min(length, LONGEST_DRAWN) } },
      length,
    );
    const count = lengths.filter((other) => other === length).length;
    return isCrowded ? h("span", { class: "several" }, hull, `×${count}`) : hull;
  });
  const spoken = `${label}: ${lengths.join(", ") || "none"}`;
  const props = { key: label, class: "fleet", role: "img", "aria-label": spoken };
  return h("div", props, `${label}:`, lengths.length ? ships : " none");
}
