// A whole game that the server has made up, to step through.

import { placeName } from "../../lib/places.js";
import { sentence } from "../../lib/words.js";
import { board } from "../../ui/board.js";
import { button, row } from "../../ui/controls.js";
import { stepper } from "../../ui/stepper.js";
import { picture } from "./picture.js";
import { PRESETS, resultText } from "./rules.js";

/** @typedef {{ misses: number, seed: number, frame: number }} Trace */

/**
 * @param {import("../../lib/game.js").Game<import("./odds.js").State, any>} game @param {Trace} trace
 * @returns {Omit<import("../../ui/screen.js").Screen, "title">}
 */
export function drawTrace(game, trace) {
  const { rules, shots } = game.state;
  const request = { rules, shots, misses: trace.misses, seed: trace.seed };
  const made = game.queryJob("battleship/trace", request).value?.result;
  const isFound = made?.outcome === "found";
  const shown = isFound ? made.shots.slice(0, trace.frame) : shots;
  const sea = picture({
    label: "Sea",
    side: PRESETS[rules].side,
    shots: shown,
    ships: made?.ships,
    marked: { latest: shown.at(-1) },
  });
  const goTo = (/** @type {number} */ frame) => game.amend({ trace: { ...trace, frame } });
  return {
    board: board(sea),
    tools: [
      row(button("Back to the odds", () => game.change({ trace: null }))),
      isFound &&
        stepper(game, { frame: shown.length, last: made.shots.length, goTo, frameMs: 300 }),
    ],
    status: statusOf(made, shown),
  };
}

/**
 * @param {any} made
 * @param {import("./rules.js").Shot[]} shown
 * @returns {import("../../lib/status.js").Status}
 */
function statusOf(made, shown) {
  if (!made) return { text: "Making a game…", tone: "busy" };
  if (made.outcome !== "found") {
    return { text: sentence(`no trace: ${made.reason ?? "the time ran out"}`), tone: "bad" };
  }
  const shot = shown.at(-1);
  if (!shot) return { text: "The fleet, before the first strike." };
  const strike = `Strike ${shown.length} of ${made.shots.length}`;
  return { text: `${strike}: ${resultText(shot)} at ${placeName(shot)}.` };
}
