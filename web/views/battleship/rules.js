// The presets, and what a shot does to a fleet that is known.

import { hasPlace, range } from "../../lib/places.js";
import { integer } from "../../lib/shape.js";
import { counted } from "../../lib/words.js";
import { choiceField } from "../../ui/controls.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {Place & { result: string, length?: number }} Shot
 * @typedef {Place & { length: number, direction: string }} Ship
 * @typedef {{ label: string, side: number, fleet: number[], touching: boolean, announcesSunk: boolean }} Rules
 */

const APART = { touching: false, announcesSunk: true };

/** @type {Record<string, Rules>} */
export const PRESETS = {
  classic: {
    label: "Classic",
    side: 10,
    fleet: [5, 4, 3, 3, 2],
    touching: true,
    announcesSunk: true,
  },
  small: { label: "Small", side: 6, fleet: [2, 2, 2], touching: true, announcesSunk: false },
  russian: { label: "Russian", side: 10, fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], ...APART },
  "sea-battle-8": { label: "Sea Battle", side: 8, fleet: [4, 3, 3, 3, 2, 2, 2], ...APART },
  "sea-battle-9": { label: "Sea Battle", side: 9, fleet: [4, 4, 4, 3, 3, 3, 3, 3], ...APART },
};

/** The shapes of a place's fields, on the largest of those boards. */
export const PLACE_FIELDS = { row: integer(0, 9), column: integer(0, 9) };

/** @type {[string, string][]} */
export const TABS = [
  ["battleship", "Odds"],
  ["battleship/play", "Play"],
];

/** @param {import("../../lib/view.js").Binding<string>} binding */
export function rulesChoice(binding) {
  /** @type {[string, string][]} */
  const choices = Object.entries(PRESETS).map(([name, { label, side }]) => [
    name,
    `${label}, ${side}x${side}`,
  ]);
  return choiceField("Rules", binding, choices);
}

/** @param {Rules} rules */
export const describeRules = ({ fleet, touching, announcesSunk }) => [
  `Each side hides ${counted(fleet.length, "ship")}, across or down, of lengths ${fleet.join(", ")}.`,
  touching ? "Ships may touch." : "Ships never touch, even at a corner.",
  announcesSunk
    ? "A shot is answered with miss, hit, or sunk and the ship's length."
    : "A shot is answered only with miss or hit.",
];

/** @param {Ship} ship @returns {Place[]} */
export function cellsOf({ row, column, length, direction }) {
  return range(length).map((along) =>
    direction === "down" ? { row: row + along, column } : { row, column: column + along },
  );
}

/** @param {Ship[]} ships @param {Place} place */
export const shipAt = (ships, place) => ships.find((ship) => hasPlace(cellsOf(ship), place));

/** @param {Ship} ship @param {Place[]} struck */
export const isSunk = (ship, struck) => cellsOf(ship).every((cell) => hasPlace(struck, cell));

/**
 * What the shooter is told.
 * @param {Rules} rules
 * @param {Ship[]} ships
 * @param {Place[]} struck
 * @returns {Shot[]}
 */
export function announce(rules, ships, struck) {
  return struck.map(({ row, column }, index) => {
    const ship = shipAt(ships, { row, column });
    if (ship && rules.announcesSunk && isSunk(ship, struck.slice(0, index + 1))) {
      return { row, column, result: "sunk", length: ship.length };
    }
    return { row, column, result: ship ? "hit" : "miss" };
  });
}

/** @param {Shot[]} shots */
export const sunkLengths = (shots) =>
  shots.flatMap(({ result, length }) => (result === "sunk" && length ? [length] : []));

/** Such as "hit" or "sunk 3". @param {Shot} shot */
export const resultText = ({ result, length }) => (length ? `${result} ${length}` : result);

/**
 * Whether a ship may lie among others.
 * @param {Rules} rules
 * @param {Ship} ship
 * @param {Ship[]} others
 */
export function fits({ side, touching }, ship, others) {
  const gap = touching ? 0 : 1;
  const taken = others.flatMap(cellsOf);
  const isFree = (/** @type {Place} */ { row, column }) =>
    Math.max(row, column) < side &&
    taken.every((cell) => Math.abs(cell.row - row) > gap || Math.abs(cell.column - column) > gap);
  return cellsOf(ship).every(isFree);
}
