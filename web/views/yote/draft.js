import { parseMove } from "./moves.js";

/** @typedef {import("./moves.js").Move} Move */

/** @type {Move} */
export const NOTHING_PICKED = { path: [], bonuses: [] };

/** A move that is being put together, one click at a time, from the legal ones. */
export class Draft {
  /** The cells that the stone can go to next. @type {Set<string>} */
  onward = new Set();
  /** What can be taken as the next bonus. @type {Set<string>} */
  removable = new Set();
  /** The move, if it may end here. @type {string | undefined} */
  whole;

  /** @param {string[]} legalMoves @param {Move} picked */
  constructor(legalMoves, picked) {
    this.legalMoves = legalMoves;
    this.picked = picked;
    const start = picked.path.join("");
    for (const text of legalMoves.filter((move) => move.startsWith(start))) this.#consider(text);
  }

  /** @param {string} text */
  #consider(text) {
    const { path, bonuses } = parseMove(text);
    const picked = this.picked;
    if (!picked.path.every((cell, index) => path[index] === cell)) return;
    if (path.length > picked.path.length) {
      // The bonuses come last, so the first one ends a chain.
      if (!picked.bonuses.length) this.onward.add(path[picked.path.length]);
      return;
    }
    for (const cell of picked.bonuses) {
      if (!bonuses.includes(cell)) return;
      bonuses.splice(bonuses.indexOf(cell), 1);
    }
    for (const cell of bonuses) this.removable.add(cell);
    if (!bonuses.length) this.whole = text;
  }

  /** The move, once no choice is left. */
  get finished() {
    return this.onward.size || this.removable.size ? undefined : this.whole;
  }

  /**
   * Another of one's own stones is picked up in place of the first, even if it cannot move, so the
   * next click is never taken for a drop. Any other cell that does not fit puts the stone back.
   * @param {string} cell @param {boolean} isOwnStone
   */
  with(cell, isOwnStone) {
    const { path, bonuses } = this.picked;
    let picked = NOTHING_PICKED;
    if (this.onward.has(cell)) picked = { path: [...path, cell], bonuses };
    else if (this.removable.has(cell)) picked = { path, bonuses: [...bonuses, cell] };
    else if (isOwnStone && cell !== path[0]) picked = { path: [cell], bonuses: [] };
    return new Draft(this.legalMoves, picked);
  }
}
