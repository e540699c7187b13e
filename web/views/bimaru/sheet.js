import { allPlaces, beside, range, samePlace } from "../../lib/places.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {Place & { cell: string }} Hint
 *
 * @typedef {object} Puzzle
 * @property {(number | null)[]} rows
 * @property {(number | null)[]} columns
 * @property {number[]} fleet
 * @property {Hint[]} hints
 * @property {number[][]} [weights]
 * @property {string[]} [segments]
 * @property {(Place & { count: number })[]} [numbers]
 */

/** A player's marks are one string a row, of these. */
export const BLANK = "_";
export const WATER = ".";
export const SHIP = "#";

/** @type {Record<string, string>} */
const SEGMENTS = { c: "circle", t: "top", b: "bottom", l: "left", r: "right", m: "middle" };
const UP = { row: -1, column: 0 };
const DOWN = { row: 1, column: 0 };
const LEFT = { row: 0, column: -1 };
const RIGHT = { row: 0, column: 1 };

/** @param {Puzzle} puzzle */
export const noMarks = ({ rows, columns }) => rows.map(() => BLANK.repeat(columns.length));

/** @param {Puzzle} puzzle */
export const isVariant = ({ weights, segments, numbers }) =>
  Boolean(weights ?? segments ?? numbers);

/** A Bimaru puzzle with the player's marks. */
export class Sheet {
  /** @param {{ puzzle: Puzzle, marks: string[] }} state */
  constructor({ puzzle, marks }) {
    this.puzzle = puzzle;
    this.marks = marks;
    this.height = puzzle.rows.length;
    this.width = puzzle.columns.length;
    /** What the puzzle itself says of each cell. @type {(string | undefined)[][]} */
    this.givens = range(this.height).map((row) =>
      range(this.width).map((column) =>
        puzzle.segments?.[row][column] === "." ? "water" : undefined,
      ),
    );
    for (const { row, column, cell } of puzzle.hints) this.givens[row][column] = cell;
    for (const { row, column } of puzzle.numbers ?? []) this.givens[row][column] = "water";
  }

  /** @param {Place} place */
  contains({ row, column }) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }

  /** @param {Place} place */
  given({ row, column }) {
    return this.givens[row][column];
  }

  /** Given or marked. Off the board is water. @param {Place} place */
  at(place) {
    if (!this.contains(place)) return WATER;
    const given = this.given(place);
    if (given) return given === "water" ? WATER : SHIP;
    return this.marks[place.row][place.column];
  }

  /** @param {Place} place */
  isShip(place) {
    return this.at(place) === SHIP;
  }

  /**
   * The shape that Retrograde Battleships draws in a cell.
   * @param {Place} place
   * @returns {string | undefined}
   */
  segment({ row, column }) {
    return SEGMENTS[this.puzzle.segments?.[row][column] ?? ""];
  }

  /** @param {Place} place */
  number(place) {
    return this.puzzle.numbers?.find((number) => samePlace(number, place))?.count;
  }

  /** The clues are one more row and column. @param {Place} place One of theirs. */
  clue({ row, column }) {
    return row === this.height ? this.puzzle.columns[column] : this.puzzle.rows[row];
  }

  /** @param {Place} place A clue's. @returns {Place[]} */
  lineOf({ row, column }) {
    return row === this.height
      ? range(this.height).map((along) => ({ row: along, column }))
      : range(this.width).map((along) => ({ row, column: along }));
  }

  /** The cells round one, and itself. @param {Place} place */
  around({ row, column }) {
    return allPlaces(3, 3).map((step) => beside({ row: row - 1, column: column - 1 }, step));
  }

  /** What the ship cells of a clue's line add up to. @param {Place} place */
  total(place) {
    const weigh = (/** @type {Place} */ { row, column }) => this.puzzle.weights?.[row][column] ?? 1;
    return sum(
      this.lineOf(place)
        .filter((cell) => this.isShip(cell))
        .map(weigh),
    );
  }

  /**
   * The marks, with some cells changed. Given cells stay.
   * @param {Place[]} places
   * @param {string} mark
   */
  marked(places, mark) {
    const cells = this.marks.map((row) => [...row]);
    for (const place of places) {
      if (!this.given(place)) cells[place.row][place.column] = mark;
    }
    return cells.map((row) => row.join(""));
  }

  /** As `hint` reads them. @returns {Hint[]} */
  marksAsHints() {
    return allPlaces(this.height, this.width)
      .filter((place) => !this.given(place) && this.at(place) !== BLANK)
      .map((place) => ({ ...place, cell: this.isShip(place) ? "ship" : "water" }));
  }

  /** As `verify` reads it, with blanks as water. */
  grid() {
    const letterAt = (/** @type {Place} */ place) => (this.isShip(place) ? SHIP : WATER);
    return range(this.height).map((row) =>
      this.lineOf({ row, column: this.width }).map(letterAt).join(""),
    );
  }

  shipCellsLeft() {
    const placed = allPlaces(this.height, this.width).filter((place) => this.isShip(place));
    return sum(this.puzzle.fleet) - placed.length;
  }

  meetsEveryClue() {
    const clues = [
      ...range(this.height).map((row) => ({ row, column: this.width })),
      ...range(this.width).map((column) => ({ row: this.height, column })),
    ];
    return clues.every(
      (place) => this.clue(place) === null || this.clue(place) === this.total(place),
    );
  }

  /** Which way a ship goes on at both sides of a cell, if it does. @param {Place} place */
  axisThrough(place) {
    const goesOn = (/** @type {Place} */ step) => this.isShip(beside(place, step));
    if (goesOn(UP) && goesOn(DOWN)) return "down";
    return goesOn(LEFT) && goesOn(RIGHT) ? "across" : undefined;
  }

  /** A ship cell takes its shape once its neighbours settle that. @param {Place} place */
  shape(place) {
    const drawn = this.given(place) ?? this.segment(place) ?? "ship";
    if (drawn !== "ship") return drawn;
    if (this.axisThrough(place)) return "middle";
    const isClosed = (/** @type {Place} */ step) => this.at(beside(place, step)) === WATER;
    const goesOn = (/** @type {Place} */ step) => this.isShip(beside(place, step));
    if ([UP, DOWN, LEFT, RIGHT].every(isClosed)) return "circle";
    if (isClosed(UP) && goesOn(DOWN)) return "top";
    if (isClosed(DOWN) && goesOn(UP)) return "bottom";
    if (isClosed(LEFT) && goesOn(RIGHT)) return "left";
    if (isClosed(RIGHT) && goesOn(LEFT)) return "right";
    return "unshaped";
  }

  /** The lengths of the ships that have both their ends. */
  finishedShips() {
    const starts = allPlaces(this.height, this.width).filter((place) => this.isShip(place));
    return starts.flatMap((start) => {
      const shape = this.shape(start);
      if (shape === "circle") return [1];
      if (shape !== "top" && shape !== "left") return [];
      const step = shape === "top" ? DOWN : RIGHT;
      let end = start;
      let length = 1;
      for (; this.isShip(beside(end, step)); length += 1) end = beside(end, step);
      return this.shape(end) === (shape === "top" ? "bottom" : "right") ? [length] : [];
    });
  }
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
