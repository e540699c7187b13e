// What the server can do with the puzzle on the board.

import { account } from "../../lib/account.js";
import { h } from "../../lib/dom.js";
import { placeName, withPlaceNames } from "../../lib/places.js";
import { capitalized, counted, duration, listed, sentence, spaced } from "../../lib/words.js";
import { note } from "../../ui/controls.js";
import { SHIP, Sheet, WATER } from "./sheet.js";
import { fresh, game } from "./state.js";

/** @typedef {import("./sheet.js").Hint} Hint */

const REPAIR = { label: "Repair", run: repair };

/** @param {string} reason */
const fromServer = (reason) => sentence(withPlaceNames(reason));

export function solve() {
  game.act("Solving…", async (task) => {
    const { puzzle } = game.state;
    const { result, timing } = await task.job("bimaru/solve", { puzzle, ...account.credit });
    if (result.outcome === "unsolvable") {
      return game.say(fromServer(`no solution: ${result.reason}`), { tone: "bad" });
    }
    if (result.outcome !== "solved")
      return game.say("The time ran out before a solution was found.");

    /** @type {string[]} */
    const grid = result.solutions[0].grid;
    const marks = grid.map((row) => row.replaceAll("W", WATER).replaceAll(/[a-z]/gi, SHIP));
    game.change({ marks, editor: null });
    const solved = `Solved in ${duration(timing.solve_ms)}.`;
    if (result.unique)
      game.say(`${solved} It is proved to be the only solution.`, { tone: "good" });
    else if (result.unique === null) game.say(`${solved} There may be other solutions.`);
    else game.say(`${solved} There are other solutions too.`, { offer: REPAIR });
  });
}

export function hint() {
  game.act("Looking for a step…", async (task) => {
    const sheet = new Sheet(game.state);
    const request = { puzzle: sheet.puzzle, marks: sheet.marksAsHints() };
    const { outcome, step, mistakes, message } = (await task.job("bimaru/hint", request)).result;
    const text = withPlaceNames(message);
    if (step) return takeStep(step, text);
    if (outcome === "mistakes") game.remark({ emphasis: { wrong: mistakes } });
    const isFault = outcome === "mistakes" || outcome === "unsolvable";
    game.say(text, { tone: isFault ? "bad" : undefined });
  });
}

/**
 * @param {{ cells: Hint[], because: any, chain?: { cells: Hint[] }[] }} step
 * @param {string} text
 */
function takeStep({ cells, because, chain }, text) {
  const { puzzle } = game.state;
  const water = cells.filter(({ cell }) => cell === "water");
  const ships = cells.filter(({ cell }) => cell !== "water");
  const flooded = new Sheet(game.state).marked(water, WATER);
  game.change({ marks: new Sheet({ puzzle, marks: flooded }).marked(ships, SHIP) });

  const reason = [
    ...because.cells,
    ...because.rows.map((/** @type {number} */ row) => ({ row, column: puzzle.columns.length })),
    ...because.columns.map((/** @type {number} */ column) => ({ row: puzzle.rows.length, column })),
  ];
  const supposed = chain?.flatMap((link) => link.cells) ?? [];
  const key = (/** @type {string} */ kind, /** @type {string} */ words) =>
    h("span", { class: `key ${kind}` }, words);
  const legend = note(
    reason.length > 0 && key("reason", "What it reasons from"),
    supposed.length > 0 && key("supposed", "Only supposed"),
    key("fresh", "What follows"),
  );
  game.remark({ emphasis: { reason, supposed, fresh: cells } });
  game.say(text, { detail: legend });
}

export function grade() {
  game.act("Grading…", async (task) => {
    const { result } = await task.job("bimaru/grade", { puzzle: game.state.puzzle });
    if (result.outcome !== "graded") {
      const offer = result.outcome === "ambiguous" ? REPAIR : undefined;
      return game.say(fromServer(`no grade: ${result.reason}`), { offer });
    }
    const steps = Object.entries(result.steps).map(([rule, count]) => `${spaced(rule)} ${count}`);
    game.say(`${capitalized(result.difficulty)}, with a score of ${result.score}.`, {
      detail: steps.length > 0 && note(`Steps by rule: ${steps.join(", ")}.`),
    });
  });
}

/** If the board shows a solution, that is the one which the repair singles out. */
export function repair() {
  game.act("Looking for the fewest hints…", async (task) => {
    const sheet = new Sheet(game.state);
    const meant = { puzzle: sheet.puzzle, grid: sheet.grid() };
    const { valid } = await task.call("/v1/bimaru/verify", meant);
    const { result } = await task.job("bimaru/repair", valid ? meant : { puzzle: sheet.puzzle });
    if (!result.puzzle) return game.say(fromServer(`no repair: ${result.reason}`), { tone: "bad" });
    if (!result.added.length) return game.say("It has exactly one solution, and needs no repair.");

    game.load(fresh(result.puzzle));
    const added = `${counted(result.added.length, "hint")}, at ${listed(result.added.map(placeName))}`;
    const fewest = result.minimal ? "No fewer would single it out." : "Fewer might do.";
    game.remark({ emphasis: { fresh: result.added } });
    game.say(`Added ${added}, for exactly one solution. ${fewest}`, { tone: "good" });
  });
}

/** @param {object} recipe */
export function generate(recipe) {
  game.act("Making a puzzle…", async (task) => {
    const { result } = await task.job("bimaru/generate", recipe);
    if (!result.puzzle) return game.say(sentence(`no puzzle: ${result.reason}`), { tone: "bad" });
    game.load(fresh(result.puzzle));
    game.say(
      `A new ${result.difficulty} puzzle, with a score of ${result.score} and one solution.`,
    );
  });
}

export function exportPuzzle() {
  game.act("Writing…", async (task) => {
    const { puzzle } = game.state;
    const request = { puzzle, time_limit_ms: 1, public: false, export: true };
    const { exports } = (await task.job("bimaru/solve", request)).result;
    game.setFields({ text: exports.puzzlink ?? exports.grid ?? JSON.stringify(puzzle) });
  });
}
