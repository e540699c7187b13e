// How a position looks.

import { h } from "../../lib/dom.js";
import { SIDES, captures, cellName, fileName, opponentOf, parseMove } from "./moves.js";

/** @typedef {import("./moves.js").Side} Side */

/**
 * It shows the move that is being made as far as it has come, or else the last move.
 * @param {import("./moves.js").Rules} rules
 * @param {import("./moves.js").Position} position
 * @param {{ lastMove?: string, draft?: import("./draft.js").Draft }} options
 * @returns {import("../../ui/board.js").Picture}
 */
export function picture(rules, { stones, toMove }, { lastMove = "", draft }) {
  const held = draft?.picked.path.at(-1);
  const move = draft && held ? draft.picked : parseMove(lastMove);
  const victim = held ? opponentOf(toMove) : toMove;
  const taken = captures(move);

  /** @param {string} name */
  function stoneAt(name) {
    if (name === held) return toMove;
    const isGone = held && (move.path.includes(name) || taken.includes(name));
    return isGone ? undefined : /** @type {Side | undefined} */ (stones.get(name));
  }

  /** @param {import("../../lib/places.js").Place} place */
  function cell(place) {
    const name = cellName(rules, place);
    const stone = stoneAt(name);
    const marks = [
      taken.includes(name) && "captured",
      name === held && "held",
      held && draft?.onward.has(name) && "playable",
      draft?.removable.has(name) && "removable",
    ];
    return {
      label: [`${name}: ${stone ? SIDES[stone] : "empty"}`, ...marks].filter(Boolean).join(", "),
      classes: [
        stone && `stone ${stone}`,
        taken.includes(name) && victim,
        move.path.includes(name) && "visited",
        ...marks,
      ],
    };
  }

  const { height, width } = rules;
  const rowLabel = (/** @type {number} */ row) => `${height - row}`;
  return {
    label: "Yote board",
    kind: "yote",
    height,
    width,
    cell,
    rowLabel,
    columnLabel: fileName,
  };
}

/**
 * Each side's stones, with its name and perhaps its clock.
 * @param {import("./moves.js").Position} position
 * @param {(side: Side) => import("../../lib/dom.js").Content} player
 */
export function scoreboard({ reserve }, player) {
  const cards = /** @type {Side[]} */ (["O", "X"]).map((side) =>
    h(
      "div",
      { role: "group", "aria-label": `${SIDES[side]}'s side` },
      h("div", {}, h("span", { class: `chip ${side}` }), player(side)),
      h("small", {}, `${reserve[side]} in reserve`),
    ),
  );
  return h("div", { key: "scoreboard", class: "scoreboard" }, cards);
}
