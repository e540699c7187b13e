// The rules in words, as the game in hand has them.

import { counted, spaced } from "../../lib/words.js";
import { bullets, panel } from "../../ui/controls.js";
import { SIDES } from "./moves.js";

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  all_captured: "every stone is captured",
  few_stones: "too few stones are left",
  quiet_limit: "nothing was captured for too long",
  blocked: "there is no move left",
  move_limit: "the game went on too long",
  time: "the other clock ran out",
  resignation: "the other side resigned",
};

/** @type {[string, string][]} */
export const LEVELS = [
  ["1", "Level 1, a beginner"],
  ["2", "Level 2"],
  ["3", "Level 3"],
  ["4", "Level 4"],
  ["5", "Level 5"],
  ["6", "Level 6"],
  ["7", "Level 7"],
  ["8", "Level 8, our best"],
];

/** @param {{ winner: import("./moves.js").Side | null, reason: string }} outcome */
export function describeOutcome({ winner, reason }) {
  return `${winner ? `${SIDES[winner]} wins` : "A draw"}: ${ENDINGS[reason] ?? spaced(reason)}.`;
}

/** @param {import("./moves.js").Rules} rules */
export function rulesPanel(rules) {
  const bonusSource = rules.bonus_from_reserve
    ? "the board or the reserve"
    : "anywhere on the board";
  const byCount = "the side with more stones wins";
  return panel(
    "Rules",
    bullets([
      `Each side starts with ${counted(rules.stones, "stone")} in reserve, and White moves first.`,
      "In a turn you drop a stone on an empty cell, or step one cell along a row or column, or jump.",
      "A jump goes over an enemy stone beside yours, to the empty cell behind, and captures it. You never have to jump.",
      rules.multi_jump && "You may jump on in any direction, and stop when you like.",
      rules.bonus !== "none" &&
        `For each jump you ${rules.bonus === "optional" ? "may " : ""}also remove one more enemy stone, from ${bonusSource}.`,
      "You win by capturing every enemy stone.",
      rules.draw_at > 0 &&
        `It is a draw once neither side has more than ${counted(rules.draw_at, "stone")}.`,
      rules.quiet_limit > 0 &&
        `After ${counted(rules.quiet_limit, "move")} with no drop or capture, ${rules.quiet_result === "draw" ? "it is a draw" : byCount}.`,
      `If you cannot move, ${rules.blocked === "loses" ? "you lose" : byCount}.`,
    ]),
  );
}
