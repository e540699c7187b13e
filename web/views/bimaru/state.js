import { Game } from "../../lib/game.js";
import {
  count,
  hasSize,
  integer,
  list,
  nullable,
  oneOf,
  optional,
  record,
  text,
} from "../../lib/shape.js";
import { Race } from "../../ui/race.js";
import { FIRST_PUZZLE } from "./samples.js";
import { noMarks } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Puzzle} Puzzle
 * @typedef {object} State
 * @property {Puzzle} puzzle
 * @property {string[]} marks
 * @property {{ fleet: string } | null} editor While the puzzle is edited, its fleet as it is typed.
 */

export const MOST_LINES = 32;
export const HINTS = ["water", "circle", "top", "bottom", "left", "right", "middle", "ship"];

const line = integer(0, MOST_LINES - 1);
const clues = list(optional(count), MOST_LINES);

const puzzleShape = record(
  {
    rows: clues,
    columns: clues,
    fleet: list(count, 1024),
    hints: list(record({ row: line, column: line, cell: oneOf(HINTS) }), 4096),
    weights: optional(list(list(count, MOST_LINES), MOST_LINES)),
    segments: optional(list(text(/^[ctblrm.]+$/), MOST_LINES)),
    numbers: optional(list(record({ row: line, column: line, count }), 4096)),
  },
  (/** @type {Puzzle} */ { rows, columns, hints, weights, segments, numbers }) =>
    rows.length * columns.length > 0 &&
    [...hints, ...(numbers ?? [])].every(({ row, column }) => row in rows && column in columns) &&
    [weights, segments].every((cells) => !cells || hasSize(cells, rows.length, columns.length)),
);

const shape = record(
  {
    puzzle: puzzleShape,
    marks: list(text(/^[_.#]+$/), MOST_LINES),
    editor: nullable(record({ fleet: text(/^/) })),
  },
  ({ puzzle, marks }) => hasSize(marks, puzzle.rows.length, puzzle.columns.length),
);

/** A puzzle that is ready to be played. @param {Puzzle} puzzle @returns {State} */
export const fresh = (puzzle) => ({ puzzle, marks: noMarks(puzzle), editor: null });

export const game = new Game("bimaru", {
  initial: fresh(FIRST_PUZZLE),
  shape,
  fields: { height: "10", width: "10", difficulty: "medium", hidden: "0", fleet: "", text: "" },
  unshared: () => ({ editor: null }),
  fromInstance: fresh,
});

export const race = new Race(game, fresh);
