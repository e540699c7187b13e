// A person's turn: clicks on the board, or a typed move. The arena's games are played with it too.

import { board } from "../../ui/board.js";
import { button, form, note, row, submit, textField } from "../../ui/controls.js";
import { Draft, NOTHING_PICKED } from "./draft.js";
import {
  RESERVE,
  SIDES,
  cellName,
  describeMove,
  jumpedOver,
  opponentOf,
  plainMove,
} from "./moves.js";
import { picture } from "./picture.js";

/**
 * @param {import("../../lib/view.js").View<any, any>} view It needs the field `typed`.
 * @param {object} turn
 * @param {{ rules: import("./moves.js").Rules, moves: string[] }} turn.record The game so far.
 * @param {import("./moves.js").Position} turn.position
 * @param {string[]} [turn.legalMoves] Left out unless a person is to move.
 * @param {(move: string) => void} turn.play It gets only legal moves.
 */
export function drawTurn(view, { record, position, legalMoves, play }) {
  const { rules, moves } = record;
  const lastMove = moves.at(-1);
  const draft = legalMoves && new Draft(legalMoves, view.passing.picked ?? NOTHING_PICKED);
  const story = lastMove && note(describeMove(opponentOf(position.toMove), lastMove));

  /** @param {string} cell */
  function pick(cell) {
    const next = draft?.with(cell, position.stones.get(cell) === position.toMove);
    if (next?.finished) play(next.finished);
    else if (next) view.remark({ picked: next.picked, notice: undefined });
  }

  function playTyped() {
    const move = plainMove(view.fields.typed);
    view.act("Checking the move…", async (task) => {
      await task
        .call("/v1/yote/position", { ...record, moves: [...moves, move] })
        .catch(withSideNames);
      view.setFields({ typed: "" });
      play(move);
    });
  }

  const { whole, removable } = draft ?? {};
  const choices = row(
    removable?.has(RESERVE) && button("Take from the reserve", () => pick(RESERVE)),
    whole && button("End the move here", () => play(whole)),
  );
  return {
    board: board(picture(rules, position, { lastMove, draft }), {
      onPick: (place) => pick(cellName(rules, place)),
    }),
    /** What the last move did. */
    story,
    /** @type {import("../../lib/status.js").Status | undefined} */
    prompt: draft && {
      text: prompt(draft, position),
      detail: draft.picked.path.length ? choices : story,
    },
    typing: form(
      textField("Type a move", view.field("typed"), { placeholder: "c4a4xb2", required: true }),
      submit("Move", playTyped, { disabled: !draft }),
    ),
  };
}

/** The server calls the sides O and X. @param {Error} error @returns {never} */
function withSideNames(error) {
  error.message = error.message.replaceAll(/\bO\b/g, SIDES.O).replaceAll(/\bX\b/g, SIDES.X);
  throw error;
}

/** @param {Draft} draft @param {import("./moves.js").Position} position */
function prompt({ picked, onward, removable, whole }, { toMove, reserve }) {
  if (!picked.path.length) {
    const drop = reserve[toMove] ? "click an empty cell to drop a stone, or " : "";
    return `${SIDES[toMove]} to move: ${drop}pick up one of your stones.`;
  }
  if (!jumpedOver(picked.path).length) {
    return onward.size ? "Choose where it goes." : "That stone cannot move. Pick up another.";
  }
  const ways = [
    onward.size && "jump on to a marked cell",
    removable.size && `${onward.size ? "end the chain and " : ""}remove one more enemy stone`,
    whole && "end the move here",
  ];
  return `Now ${ways.filter(Boolean).join(", or ")}.`;
}
