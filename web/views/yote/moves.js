// Yote's notation, and what a move does to the board. The server says which moves are legal.

import { allPlaces } from "../../lib/places.js";
import { listed } from "../../lib/words.js";

/**
 * @typedef {"O" | "X"} Side
 * @typedef {{ height: number, width: number, stones: number } & Record<string, any>} Rules
 * @typedef {{ board: string[], to_move: Side, reserve: Record<Side, number>, quiet?: number }} Written As the API has it.
 * @typedef {{ stones: Map<string, string>, toMove: Side, reserve: Record<Side, number> }} Position
 * @typedef {{ path: string[], bonuses: string[] }} Move The cells visited, and those or `r` for each bonus.
 */

export const SIDES = { O: "White", X: "Black" };
export const RESERVE = "r";

/** @param {Side} side @returns {Side} */
export const opponentOf = (side) => (side === "O" ? "X" : "O");

/** @param {number} column */
export const fileName = (column) => String.fromCharCode(97 + column);

/**
 * Ranks count from 1 at the bottom.
 * @param {Rules} rules
 * @param {import("../../lib/places.js").Place} place
 */
export const cellName = ({ height }, { row, column }) => `${fileName(column)}${height - row}`;

/** @param {string} text @returns {Move} */
export function parseMove(text) {
  const [path, ...bonuses] = text.split("x");
  return { path: path.match(/[a-p]\d+/g) ?? [], bonuses };
}

/**
 * A move as the server writes it, from any way of typing it, such as `C3xE3`.
 * @param {string} typed
 */
export function plainMove(typed) {
  const lower = typed.toLowerCase().replaceAll(/[\s@!?-]/g, "");
  return lower.replace(/^([a-p]\d+)x/, "$1").replaceAll(/(?<=[a-p])0+/g, "");
}

/** The cells of the stones that a path jumps. @param {string[]} path */
export function jumpedOver(path) {
  return path.slice(1).flatMap((to, index) => {
    const from = path[index];
    const file = (from.charCodeAt(0) + to.charCodeAt(0)) / 2;
    const rank = (Number(from.slice(1)) + Number(to.slice(1))) / 2;
    const isJump = Number.isInteger(file) && Number.isInteger(rank);
    return isJump ? [`${String.fromCharCode(file)}${rank}`] : [];
  });
}

/** Cells, and `r` for the reserve. @param {Move} move */
export const captures = ({ path, bonuses }) => [...jumpedOver(path), ...bonuses];

/** @param {Rules} rules @param {Written} written @returns {Position} */
export function readPosition(rules, { board, to_move, reserve }) {
  const stones = new Map();
  for (const place of allPlaces(rules.height, rules.width)) {
    const stone = board[place.row]?.[place.column] ?? "";
    if (stone in SIDES) stones.set(cellName(rules, place), stone);
  }
  return { stones, toMove: to_move, reserve: { ...reserve } };
}

/** @param {{ rules: Rules, position?: Written | null, moves: string[] }} record */
export function replay({ rules, position: start, moves }) {
  /** @type {Written} */
  const empty = { board: [], to_move: "O", reserve: { O: rules.stones, X: rules.stones } };
  const position = readPosition(rules, start ?? empty);
  for (const move of moves.map(parseMove)) makeMove(position, move);
  return position;
}

/** @param {Position} position @param {Move} move */
function makeMove(position, move) {
  const { stones, reserve, toMove: mover } = position;
  const { path } = move;
  if (path.length === 1) reserve[mover] -= 1;
  stones.delete(path[0]);
  for (const cell of captures(move)) {
    if (cell === RESERVE) reserve[opponentOf(mover)] -= 1;
    else stones.delete(cell);
  }
  stones.set(path[path.length - 1], mover);
  position.toMove = opponentOf(mover);
}

/** @param {Side} mover @param {string} text */
export function describeMove(mover, text) {
  const move = parseMove(text);
  const [from, ...stops] = move.path;
  const taken = captures(move).map((cell) => (cell === RESERVE ? "a reserve stone" : cell));
  if (!stops.length) return `${SIDES[mover]} dropped a stone on ${from}.`;
  if (!taken.length) return `${SIDES[mover]} stepped from ${from} to ${stops[0]}.`;
  return `${SIDES[mover]} jumped from ${from} to ${stops.at(-1)}, and took ${listed(taken)}.`;
}
