// Placing one's own fleet, before the first shot.

import { board } from "../../ui/board.js";
import { button, row, undoAndRedo } from "../../ui/controls.js";
import { picture } from "./picture.js";
import { PRESETS, fits, shipAt } from "./rules.js";

/** @typedef {import("./rules.js").Ship} Ship */

/**
 * @param {import("../../lib/game.js").Game<import("./duel.js").State, any>} game
 * @param {(task: import("../../lib/task.js").Task) => Promise<Ship[]>} hide
 * @returns {Omit<import("../../ui/screen.js").Screen, "title">}
 */
export function drawArranging(game, hide) {
  const rules = PRESETS[game.state.rules];
  const { ships } = game.state.own;
  /** @type {Ship | undefined} */
  const held = game.passing.held;
  const place = (/** @type {Ship[]} */ ships) => game.change({ own: { ships, struck: [] } });

  /** @param {Partial<Ship>} changes */
  function moveHeld(changes) {
    if (!held) return;
    const moved = { ...held, ...changes };
    const others = ships.filter((ship) => ship !== held);
    if (!fits(rules, moved, others)) return game.say("It does not fit there.", { tone: "bad" });
    place([...others, moved]);
    game.remark({ held: moved });
  }

  /** @param {import("../../lib/places.js").Place} cell */
  function onPick(cell) {
    const ship = shipAt(ships, cell);
    if (ship && ship !== held) game.remark({ held: ship, notice: undefined });
    else moveHeld(cell);
  }

  const turn = () => moveHeld({ direction: held?.direction === "down" ? "across" : "down" });
  const shuffle = () => game.act("Hiding…", async (task) => place(await hide(task)));
  const sea = picture({ label: "Your sea", side: rules.side, shots: [], ships, marked: { held } });
  return {
    board: board(sea, { onPick }),
    tools: row(
      button("Done", () => game.change({ phase: "shooting" }), { class: "primary" }),
      button("Turn", turn, { disabled: !held }),
      button("Shuffle", shuffle),
      undoAndRedo(game),
    ),
    status: {
      text: held
        ? "Click where its top left end should go, or turn it."
        : "This is your fleet. Click a ship to move it.",
    },
  };
}
