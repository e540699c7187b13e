import { sentence } from "./words.js";

/**
 * Has the server read a puzzle in any of its formats. It keeps what it read as an instance.
 * @param {import("./task.js").Task} task @param {string} game @param {string} text
 * @returns {Promise<{ puzzle: any, notes: string }>} The notes tell of lines that were skipped.
 */
export async function readPuzzle(task, game, text) {
  const job = await task.job(`${game}/solve`, {
    puzzle: puzzleIn(text),
    time_limit_ms: 1,
    public: false,
  });
  const { puzzle } = await task.call(`/v1/instances/${job.instance}`);
  return { puzzle, notes: job.notes.map(sentence).join(" ") };
}

/** JSON is a puzzle or a whole request, and anything else is left to the server. @param {string} text */
function puzzleIn(text) {
  if (!text.trim().startsWith("{")) return text;
  try {
    const json = JSON.parse(text.trim());
    return json.puzzle ?? json;
  } catch (error) {
    throw new Error(`that is not valid JSON: ${/** @type {Error} */ (error).message}`);
  }
}
