// A puzzle as text: pasting one in, and exporting the one on the board.

import { sentence } from "../lib/words.js";
import { button, form, row, submit, textArea } from "./controls.js";

/**
 * @template {Record<string, any>} State
 * @param {import("../lib/game.js").Game<State, any>} game It needs the field `text`.
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.placeholder
 * @param {(puzzle: any) => State} options.stateOf
 * @param {() => void} options.onExport
 */
export function puzzleTextForm(game, { label, placeholder, stateOf, onExport }) {
  return form(
    textArea(label, game.field("text"), { rows: 4, placeholder, required: true }),
    row(
      submit("Load", () => loadText(game, stateOf)),
      button("Export", onExport),
    ),
  );
}

/**
 * Has the server read the field `text`, in any of the game's formats, and puts it on the board.
 * @template {Record<string, any>} State
 * @param {import("../lib/game.js").Game<State, any>} game @param {(puzzle: any) => State} stateOf
 */
function loadText(game, stateOf) {
  game.act("Reading…", async (task) => {
    const request = { puzzle: puzzleIn(game.fields.text), time_limit_ms: 1, public: false };
    // A job keeps what was read as its instance.
    const { instance, notes } = await task.job(`${game.name}/solve`, request);
    const { puzzle } = await task.call(`/v1/instances/${instance}`);
    game.load(stateOf(puzzle));
    game.say(["Loaded.", ...notes.map(sentence)].join(" "));
  });
}

/**
 * JSON is a puzzle or a whole request, and anything else is left to the server.
 * @param {string} text
 */
function puzzleIn(text) {
  if (!text.trim().startsWith("{")) return text;
  try {
    const json = JSON.parse(text.trim());
    return json.puzzle ?? json;
  } catch (error) {
    throw new Error(`that is not valid JSON: ${/** @type {Error} */ (error).message}`);
  }
}
