import { Game } from "../../lib/game.js";
import { count, integer, list, nullable, oneOf, record, text, truth } from "../../lib/shape.js";

/**
 * @typedef {import("./moves.js").Side} Side
 * @typedef {object} State
 * @property {import("./moves.js").Rules} rules
 * @property {import("./moves.js").Written | null} position The start, unless it is the usual one.
 * @property {string[]} moves
 * @property {number | null} frame How many of the moves are shown, unless all are.
 * @property {Record<Side, string>} players `human`, or a level.
 * @property {boolean} isPaused Whether the computers wait.
 * @property {boolean} isReviewed
 */

export const HUMAN = "human";
const MOST_MOVES = 20_000;

const STANDARD_RULES = {
  height: 5,
  width: 6,
  stones: 12,
  bonus: "required",
  bonus_from_reserve: false,
  multi_jump: false,
  draw_at: 3,
  quiet_limit: 100,
  quiet_result: "draw",
  blocked: "most_stones",
};

const stones = integer(0, 64);
const player = text(/^(human|[1-8])$/);

const shape = record(
  {
    rules: record({
      height: integer(2, 16),
      width: integer(2, 16),
      stones,
      bonus: oneOf(["required", "optional", "none"]),
      bonus_from_reserve: truth,
      multi_jump: truth,
      draw_at: stones,
      quiet_limit: count,
      quiet_result: oneOf(["draw", "most_stones"]),
      blocked: oneOf(["most_stones", "loses"]),
    }),
    position: nullable(
      record({
        board: list(text(/^[OX.]{2,16}$/), 16),
        to_move: oneOf(["O", "X"]),
        reserve: record({ O: stones, X: stones }),
        quiet: count,
      }),
    ),
    moves: list(text(/^([a-p]\d\d?)+(x([a-p]\d\d?|r))*$/), MOST_MOVES),
    frame: nullable(count),
    players: record({ O: player, X: player }),
    isPaused: truth,
    isReviewed: truth,
  },
  ({ frame, moves }) => (frame ?? 0) <= moves.length,
);

/** @param {State["rules"]} rules @param {State["players"]} players @returns {State} */
export const fresh = (rules, players) => ({
  rules,
  position: null,
  moves: [],
  frame: null,
  players,
  isPaused: false,
  isReviewed: false,
});

export const game = new Game("yote", {
  initial: fresh(STANDARD_RULES, { O: HUMAN, X: "2" }),
  shape,
  fields: /** @type {Record<string, string>} */ ({
    typed: "",
    preset: "standard",
    height: "5",
    width: "6",
    stones: "12",
  }),
  // Whoever opens the link should see this position, and not the computer's answer to it.
  unshared: () => ({ isPaused: true }),
  fromInstance: ({ rules, position }) => ({ ...fresh(rules, { O: HUMAN, X: HUMAN }), position }),
});
