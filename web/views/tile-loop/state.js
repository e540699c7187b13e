import { Game } from "../../lib/game.js";
import {
  count,
  hasSize,
  integer,
  list,
  nullable,
  optional,
  record,
  text,
} from "../../lib/shape.js";
import { Race } from "../../ui/race.js";
import { afterMoves, parseMove } from "./grid.js";

/**
 * @typedef {import("./grid.js").Puzzle} Puzzle
 * @typedef {object} State
 * @property {Puzzle} puzzle
 * @property {string[]} moves The player's.
 * @property {{ moves: string[], summary: string, frame: number } | null} solution Ours, from where the player's moves end.
 */

export const MOST_LINES = 50;
const MOST_MOVES = 500_000;

const gridShape = list(list(integer(0, MOST_LINES ** 2), MOST_LINES), MOST_LINES);
const movesShape = list(text(/^\d+[lrud]$/), MOST_MOVES);

const shape = record(
  {
    puzzle: record({ grid: gridShape, goal: optional(gridShape), max_moves: optional(count) }),
    moves: movesShape,
    solution: nullable(record({ moves: movesShape, summary: text(/^/), frame: count })),
  },
  (/** @type {State} */ { puzzle: { grid, goal }, moves, solution }) => {
    const height = grid.length;
    const width = grid[0]?.length;
    const lines = [...moves, ...(solution?.moves ?? [])].map(parseMove);
    return (
      Math.min(height, width) >= 2 &&
      [grid, goal ?? grid].every((rows) => hasSize(rows, height, width)) &&
      lines.every(({ line, isAcross }) => line < (isAcross ? height : width))
    );
  },
);

/** @param {Puzzle} puzzle @returns {State} */
export const fresh = (puzzle) => ({ puzzle, moves: [], solution: null });

/** The player's moves, and then ours as far as they are shown. @param {State} state */
export const movesShown = ({ moves, solution }) =>
  moves.concat(solution?.moves.slice(0, solution.frame) ?? []);

/** @param {State} state */
export const gridShown = (state) => afterMoves(state.puzzle.grid, movesShown(state));

/** The board as it is shown, as a puzzle of its own. @param {State} state @returns {Puzzle} */
export const puzzleShown = (state) => ({
  grid: gridShown(state),
  goal: state.puzzle.goal ?? undefined,
});

export const game = new Game("tile-loop", {
  initial: fresh({
    grid: [
      [4, 1, 15, 3],
      [5, 14, 2, 8],
      [10, 6, 12, 9],
      [13, 11, 7, 16],
    ],
  }),
  shape,
  fields: { height: "4", width: "4", seconds: "2", text: "" },
  unshared: (state) => fresh(movesShown(state).length ? puzzleShown(state) : state.puzzle),
  fromInstance: fresh,
});

export const race = new Race(game, fresh);
