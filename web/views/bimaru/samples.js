/** @typedef {import("./sheet.js").Puzzle} Puzzle */

/** @type {Puzzle} */
export const FIRST_PUZZLE = {
  rows: [2, 3, 1, 1, 4, 0, 2, 1, 2, 4],
  columns: [2, 2, 3, 1, 1, 3, 1, 6, 0, 1],
  fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
  hints: [
    { row: 1, column: 1, cell: "bottom" },
    { row: 1, column: 5, cell: "bottom" },
    { row: 4, column: 3, cell: "left" },
    { row: 4, column: 5, cell: "right" },
    { row: 6, column: 7, cell: "circle" },
    { row: 9, column: 0, cell: "circle" },
  ],
};

/** @type {Puzzle} */
const UNCLUED = {
  rows: Array(6).fill(null),
  columns: Array(6).fill(null),
  fleet: [3, 2, 2, 1, 1, 1],
  hints: [],
};

/** @type {{ field: keyof Puzzle, name: string, rule: string, puzzle: Puzzle }[]} */
export const VARIANTS = [
  {
    field: "weights",
    name: "Digital",
    rule: "A clue is the sum of the numbers under its line's ship cells.",
    puzzle: {
      ...UNCLUED,
      rows: [13, 1, 15, 14, 0, 7],
      columns: [15, 4, 12, 11, 0, 8],
      weights: [
        [5, 6, 9, 1, 8, 4],
        [1, 3, 2, 6, 8, 4],
        [7, 9, 2, 4, 1, 4],
        [7, 5, 3, 7, 3, 2],
        [3, 8, 3, 3, 1, 1],
        [4, 4, 3, 3, 5, 6],
      ],
    },
  },
  {
    field: "segments",
    name: "Retrograde",
    rule: "A ship cell must have the shape that is outlined in it.",
    puzzle: { ...UNCLUED, segments: ["ctrtmt", "mttbmm", "tlbcbb", "ltctbc", "cbbrrc", "rmmblr"] },
  },
  {
    field: "numbers",
    name: "Battlemines",
    rule: "A number is water, and counts the ship cells among its eight neighbours.",
    puzzle: {
      ...UNCLUED,
      numbers: [
        { row: 0, column: 3, count: 2 },
        { row: 1, column: 0, count: 1 },
        { row: 1, column: 2, count: 2 },
        { row: 1, column: 4, count: 2 },
        { row: 1, column: 5, count: 1 },
        { row: 3, column: 1, count: 2 },
        { row: 4, column: 0, count: 2 },
        { row: 4, column: 2, count: 4 },
        { row: 4, column: 4, count: 4 },
        { row: 5, column: 5, count: 1 },
      ],
    },
  },
];
