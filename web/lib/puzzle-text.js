import { sentence } from "./words.js";

/**
 * Has the server read the field `text`, in any of the game's formats, and puts it on the board.
 * @template {Record<string, any>} State
 * @param {import("./game.js").Game<State, any>} game @param {(puzzle: any) => State} stateOf
 */
export function loadText(game, stateOf) {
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
