// A game's moves, and what the engine thinks of them.

import { h } from "../../lib/dom.js";
import { counted, listed } from "../../lib/words.js";
import { button, note } from "../../ui/controls.js";
import { SIDES, opponentOf } from "./moves.js";

/**
 * @typedef {import("./moves.js").Side} Side
 * @typedef {{ move: string, best: string, score: number, judgement: string }} Judged
 */

/** A fixed depth is quick, and gives every reader the same review. */
const DEPTH = 8;
const MOVES_SHOWN = 120;
const PROVED_SCORE = 100;
/** @type {Record<string, string | undefined>} */
const SLIPS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {import("../../lib/view.js").View<any, any>} view
 * @param {object} record The rules, the moves and any starting position.
 * @returns {import("../../lib/query.js").Query<Judged[]>}
 */
export function queryReview(view, record) {
  const request = { ...record, depth: DEPTH };
  return view.query(["review", request], async (task) => {
    const { result } = await task.job("yote/review", request);
    return result.moves;
  });
}

/** @param {Judged | undefined} judged @param {Side} mover */
export function verdictOn(judged, mover) {
  if (!judged) return null;
  const { judgement, best, score } = judged;
  const opinion = SLIPS[judgement]
    ? `That was ${judgement === "inaccuracy" ? "an" : "a"} ${judgement}, and ${best} was better.`
    : `That was ${judgement === "best" ? "the best" : "a good"} move.`;
  const leader = SIDES[score > 0 ? mover : opponentOf(mover)];
  const lead = Math.abs(score);
  if (lead >= PROVED_SCORE) return note(`${opinion} ${leader} can force a win.`);
  if (lead < 0.25) return note(`${opinion} The game is even.`);
  return note(`${opinion} ${leader} can expect a lead of ${lead.toFixed(1)} stones.`);
}

/**
 * @param {object} list
 * @param {string[]} list.moves
 * @param {Side} list.first The side that made the first of them.
 * @param {Judged[]} [list.review]
 * @param {number} list.frame How many are on the board.
 * @param {(frame: number) => void} list.goTo
 */
export function moveList({ moves, first, review, frame, goTo }) {
  if (!moves.length) return null;
  const from = Math.floor(Math.max(0, frame - 1) / MOVES_SHOWN) * MOVES_SHOWN;
  const buttons = moves.slice(from, from + MOVES_SHOWN).map((move, index) => {
    const ply = from + index;
    const judgement = review?.[ply]?.judgement ?? "";
    const props = { class: judgement, "aria-current": ply + 1 === frame && "step" };
    const number = ply % 2 === 0 && h("small", {}, `${ply / 2 + 1}. `);
    return button([number, move, SLIPS[judgement]], () => goTo(ply + 1), props);
  });
  return [
    review && summary(review, moves.length, first),
    h("div", { class: "moves", role: "group", "aria-label": "Moves" }, buttons),
  ];
}

/** @param {Judged[]} review @param {number} moves @param {Side} first */
function summary(review, moves, first) {
  const lines = [first, opponentOf(first)].map((side, parity) => {
    const own = review.filter((_, ply) => ply % 2 === parity);
    const count = (/** @type {string} */ slip) => own.filter((it) => it.judgement === slip).length;
    const slips = [
      counted(count("inaccuracy"), "inaccuracy (?!)", "inaccuracies (?!)"),
      counted(count("mistake"), "mistake (?)", "mistakes (?)"),
      counted(count("blunder"), "blunder (??)", "blunders (??)"),
    ];
    return note(`${SIDES[side]} made ${listed(slips)}.`);
  });
  const isCutShort = review.length < moves;
  return [
    lines,
    isCutShort && note(`The review ran out of time after ${counted(review.length, "move")}.`),
  ];
}
