// Grids of tiles, and moves as the API writes them: `2l` shifts row 2, from 0, to the left.

import { columnName, placeName, range, rowName } from "../../lib/places.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {number[][]} Grid
 * @typedef {{ grid: Grid, goal?: Grid | null, max_moves?: number | null }} Puzzle
 */

/** @type {Record<string, string>} */
const WAYS = { l: "left", r: "right", u: "up", d: "down" };

/** @param {string} move */
export const parseMove = (move) => ({
  line: parseInt(move),
  isAcross: /[lr]$/.test(move),
  isBackward: /[lu]$/.test(move),
});

/** The move that takes a cell's tile one step. @param {Place} place @param {Place} step */
export function moveOf(place, step) {
  if (step.row) return `${place.column}${step.row < 0 ? "u" : "d"}`;
  return `${place.row}${step.column < 0 ? "l" : "r"}`;
}

/** Such as "row C left". @param {string} move */
export function describeMove(move) {
  const { line, isAcross } = parseMove(move);
  const name = isAcross ? `row ${rowName(line)}` : `column ${columnName(line)}`;
  return `${name} ${WAYS[move.slice(-1)]}`;
}

/** @param {Grid} start @param {string[]} moves @returns {Grid} */
export function afterMoves(start, moves) {
  const grid = start.map((row) => [...row]);
  for (const { line, isAcross, isBackward } of moves.map(parseMove)) {
    const tiles = isAcross ? grid[line] : grid.map((row) => row[line]);
    if (isBackward) tiles.push(...tiles.splice(0, 1));
    else tiles.unshift(...tiles.splice(-1));
    if (!isAcross) grid.forEach((row, index) => (row[line] = tiles[index]));
  }
  return grid;
}

/** Every tile, in the order in which it should end up. @param {Puzzle} puzzle */
const goalOrder = ({ grid, goal }) =>
  goal?.flat() ?? range(grid.flat().length).map((index) => index + 1);

/** @param {Puzzle} puzzle @param {Grid} grid */
export const isSolved = (puzzle, grid) => `${grid}` === `${goalOrder(puzzle)}`;

/**
 * Each tile has the colour of its home.
 * @param {Puzzle} puzzle
 * @param {Grid} grid
 * @returns {import("../../ui/board.js").Picture}
 */
export function picture(puzzle, grid) {
  const height = grid.length;
  const width = grid[0].length;
  const homes = new Map(goalOrder(puzzle).map((tile, index) => [tile, index]));
  /** @param {Place} place */
  function cell(place) {
    const tile = grid[place.row][place.column];
    const home = homes.get(tile) ?? 0;
    const style = { down: Math.floor(home / width) / height, across: (home % width) / (width - 1) };
    return { label: `${placeName(place)}: tile ${tile}`, content: tile, style };
  }
  return { label: "Tiles", kind: "tiles", height, width, cell };
}
