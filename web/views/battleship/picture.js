// How a sea looks.

import { placeName, samePlace } from "../../lib/places.js";
import { cellsOf, resultText, shipAt } from "./rules.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {object} Sea
 * @property {string} label
 * @property {number} side
 * @property {import("./rules.js").Shot[]} shots
 * @property {import("./rules.js").Ship[]} [ships] Those that may be seen.
 * @property {number[][] | null} [chances] Of a ship in each cell.
 * @property {Record<string, Place | null | undefined>} [marked] A cell for each of `best`, `latest`, `wrong` and `held`.
 */

/** @param {Sea} sea @returns {import("../../ui/board.js").Picture} */
export function picture({ label, side, shots, ships = [], chances, marked = {} }) {
  const shotAt = (/** @type {Place} */ place) => shots.find((shot) => samePlace(shot, place));
  const open = chances?.flatMap((line, row) =>
    line.filter((_, column) => !shotAt({ row, column })),
  );
  const hottest = Math.max(Number.MIN_VALUE, ...(open ?? []));

  /** @param {Place} place */
  function cell(place) {
    const shot = shotAt(place);
    const ship = shipAt(ships, place);
    const chance = shot ? undefined : chances?.[place.row][place.column];
    const percent = chance === undefined ? "" : asPercent(chance);
    const marks = Object.keys(marked).filter((name) => samePlace(place, marked[name]));
    const facts = [shot && resultText(shot), ship && "ship", percent && `${percent}%`, ...marks];
    return {
      label: `${placeName(place)}: ${facts.filter(Boolean).join(", ") || "not struck"}`,
      content: shot ? shotMark(shot) : percent,
      classes: [shot?.result, ship && `hull ${partOf(ship, place)}`, ...marks],
      style: { heat: ((chance ?? 0) / hottest) ** 2 },
    };
  }

  return { label, kind: "sea", height: side, width: side, cell };
}

/** Only what is sure is shown as 0 or 100. @param {number} chance */
function asPercent(chance) {
  const percent = Math.round(100 * chance);
  if (percent === 0 && chance > 0) return "<1";
  return percent === 100 && chance < 1 ? ">99" : `${percent}`;
}

/** @param {import("./rules.js").Shot} shot */
const shotMark = ({ result, length }) => (result === "miss" ? "•" : `✕${length ?? ""}`);

/** @param {import("./rules.js").Ship} ship @param {Place} place */
function partOf(ship, place) {
  const ends = [samePlace(place, ship) && "bow", samePlace(place, cellsOf(ship).at(-1)) && "stern"];
  return [ship.direction, ...ends].filter(Boolean).join(" ");
}
