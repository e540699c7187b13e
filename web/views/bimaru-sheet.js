import { samePlace } from "../lib/board.js";

/**
 * @typedef {import("../lib/board.js").Place} Place
 * @typedef {Place & { cell: string }} Hint
 * @typedef {{ rows: (number | null)[], columns: (number | null)[], fleet: number[], hints: Hint[] }} Puzzle
 */

const SHAPES = ["water", "circle", "top", "bottom", "left", "right", "middle", "ship"];

/** A Bimaru puzzle with the player's marks. */
export class Sheet {
  /** @type {Map<string, Hint>} */
  #marks = new Map();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  get marks() {
    return [...this.#marks.values()];
  }

  /** @param {Place} place */
  #hint(place) {
    return this.puzzle.hints.find((hint) => samePlace(hint, place))?.cell;
  }

  /** Off the board is water. @param {number} row @param {number} column */
  #known(row, column) {
    if (!(row in this.puzzle.rows && column in this.puzzle.columns)) return "water";
    return this.#hint({ row, column }) ?? this.#marks.get(`${row},${column}`)?.cell;
  }

  /** @param {number} row @param {number} column */
  #isShip(row, column) {
    return (this.#known(row, column) ?? "water") !== "water";
  }

  /** @param {Hint} mark */
  mark(mark) {
    if (!this.#hint(mark)) this.#marks.set(`${mark.row},${mark.column}`, mark);
  }

  /** A cell goes from blank to water to ship. A clue floods the blanks of its line. @param {Place} place */
  play({ row, column }) {
    const { rows, columns } = this.puzzle;
    const known = this.#known(row, column);
    if (row === rows.length || column === columns.length) {
      const line =
        row === rows.length ? rows.map((_, r) => [r, column]) : columns.map((_, c) => [row, c]);
      for (const [r, c] of line)
        if (!this.#known(r, c)) this.mark({ row: r, column: c, cell: "water" });
    } else if (known === "ship") {
      this.#marks.delete(`${row},${column}`);
    } else {
      this.mark({ row, column, cell: known ? "ship" : "water" });
    }
  }

  /** The puzzle with a cell's hint, or a line's clue, moved on to its next value. @param {Place} place @returns {Puzzle} */
  edited(place) {
    const { rows, columns, hints } = this.puzzle;
    /** @param {(number | null)[]} clues @param {number} line @param {number} most */
    const raised = (clues, line, most) =>
      clues.map((clue, index) => (index !== line ? clue : clue === most ? null : (clue ?? -1) + 1));
    if (place.column === columns.length)
      return { ...this.puzzle, rows: raised(rows, place.row, columns.length) };
    if (place.row === rows.length)
      return { ...this.puzzle, columns: raised(columns, place.column, rows.length) };
    const cell = SHAPES[SHAPES.indexOf(this.#hint(place) ?? "") + 1];
    const others = hints.filter((hint) => !samePlace(hint, place));
    return { ...this.puzzle, hints: cell ? [...others, { ...place, cell }] : others };
  }

  /** As `verify` reads it, with blanks as water. */
  grid() {
    return this.puzzle.rows.map((_, row) =>
      this.puzzle.columns.map((_, column) => (this.#isShip(row, column) ? "#" : ".")).join(""),
    );
  }

  hasWholeFleet() {
    return (
      this.grid().join("").replaceAll(".", "").length ===
      this.puzzle.fleet.reduce((sum, length) => sum + length, 0)
    );
  }

  /** The clues are one more row and column. @param {Place} place @returns {import("../lib/board.js").Cell} */
  describe({ row, column }) {
    const { rows, columns } = this.puzzle;
    if (row === rows.length && column === columns.length)
      return { label: "corner", classes: ["label"] };
    if (row === rows.length)
      return describeClue(
        `column ${column}`,
        columns[column],
        rows.filter((_, r) => this.#isShip(r, column)).length,
      );
    if (column === columns.length)
      return describeClue(
        `row ${row}`,
        rows[row],
        columns.filter((_, c) => this.#isShip(row, c)).length,
      );
    const known = this.#known(row, column);
    const given = this.#hint({ row, column }) && "given";
    const label = `row ${row}, column ${column}: ${known ?? "blank"}${given ? ", given" : ""}`;
    return {
      label,
      classes: [
        given,
        ...(this.#isShip(row, column) ? ["ship", ...this.#shape(row, column)] : [known]),
      ],
    };
  }

  /** A marked cell takes its shape once its neighbours settle that. @param {number} row @param {number} column */
  #shape(row, column) {
    const sides = [
      [row - 1, column],
      [row + 1, column],
      [row, column - 1],
      [row, column + 1],
    ];
    const [up, down, left, right] = sides.map(([r, c]) => this.#isShip(r, c));
    const closed = sides.map(([r, c]) => this.#known(r, c) === "water");
    const joined = up && down ? "down" : left && right ? "across" : "";
    const known = this.#known(row, column) ?? "";
    if (known !== "ship") return [known, joined];
    if (joined) return ["middle", joined];
    const fits = {
      circle: closed.every(Boolean),
      top: down && closed[0],
      bottom: up && closed[1],
      left: right && closed[2],
      right: left && closed[3],
    };
    return [Object.entries(fits).find(([, does]) => does)?.[0] ?? "unshaped"];
  }
}

/** @param {string} line @param {number | null} clue @param {number} ships */
function describeClue(line, clue, ships) {
  const state = clue !== null && ships >= clue && (ships === clue ? "met" : "over");
  return {
    label: `clue of ${line}: ${clue ?? "not given"}`,
    text: `${clue ?? "?"}`,
    classes: ["label", "clue", state],
  };
}
