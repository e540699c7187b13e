// Marking cells.

import { beside } from "../../lib/places.js";
import { BLANK, SHIP, Sheet, WATER } from "./sheet.js";
import { game, race } from "./state.js";

/** @typedef {import("../../lib/places.js").Place} Place */

/** @type {Record<string, string>} */
const NEXT_MARK = { [BLANK]: WATER, [WATER]: SHIP, [SHIP]: BLANK };

/** @param {Place[]} places @param {string} mark @param {unknown} [gesture] */
function markCells(places, mark, gesture) {
  if (race.isBeingJudged) return;
  game.change({ marks: new Sheet(game.state).marked(places, mark) }, gesture);
  const sheet = new Sheet(game.state);
  if (sheet.shipCellsLeft() === 0 && sheet.meetsEveryClue()) race.finish({ grid: sheet.grid() });
}

/** @type {import("../../ui/board.js").Handlers} */
export const PLAYING = {
  onPick(place) {
    const sheet = new Sheet(game.state);
    if (sheet.contains(place)) return markCells([place], NEXT_MARK[sheet.at(place)]);
    const blanks = sheet.lineOf(place).filter((cell) => sheet.at(cell) === BLANK);
    markCells(blanks, WATER);
  },

  onRightClick(place) {
    const sheet = new Sheet(game.state);
    if (sheet.contains(place)) markCells([place], sheet.isShip(place) ? BLANK : SHIP);
  },

  /** A drag gives the cells that are like its first what a click would give that one. */
  onDrag(start, { pointerType }) {
    const before = new Sheet(game.state);
    // A finger drags to scroll.
    if (pointerType === "touch" || !before.contains(start)) return null;
    const gesture = Symbol("drag");
    const isAlike = (/** @type {Place} */ place) =>
      before.contains(place) && before.at(place) === before.at(start);
    return (from, step) => {
      markCells([from, beside(from, step)].filter(isAlike), NEXT_MARK[before.at(start)], gesture);
      return true;
    };
  },
};
