// Entrants' own solvers, ranked on a fixed set of puzzles.

import { account } from "../../lib/account.js";
import { shellWord, withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { bySize, counted, duration, grouped, sentence } from "../../lib/words.js";
import { choiceField, code, form, note } from "../../ui/controls.js";
import { cactusPlot } from "../../ui/plots.js";
import { PAGE_SIZE, cursorPager, table, userName } from "../../ui/table.js";
import { GAMES, REFRESH_MS, TABS } from "./common.js";

/** @typedef {import("../../lib/task.js").Task} Task */

/** As many as the stylesheet has colours for. */
const MOST_LINES = 8;

// It opens on the set that the example solver can enter as it is.
const view = new View("leaderboard", { set: "tile-loop-4x4", page: "" });

export const setRanking = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const path = `/v1/sets/${encodeURIComponent(view.state.set || view.initial.set)}`;
  const set = view.query(path, (task, publish) => awaitSet(task, path, publish)).value;
  const names = new Set([view.state.set, ...(view.query("sets", followSetNames).value ?? [])]);
  const rankingPath = withQuery(`${path}/leaderboard`, {
    cursor: view.state.page,
    limit: PAGE_SIZE,
  });
  const ranking = set?.status === "open" ? view.poll(rankingPath, REFRESH_MS) : undefined;
  return {
    title: "Leaderboard",
    tabs: TABS,
    tools: form(
      choiceField(
        "Set",
        view.filter("set"),
        [...names].sort(bySize).map((name) => [name, name]),
      ),
      set && note(describeSet(set)),
    ),
    status: set && statusOf(set),
    body: [
      ranking &&
        h(
          "div",
          { class: "columns" },
          h("div", {}, rankingTable(set, ranking.entries), cursorPager(view, ranking.next)),
          plot(set, ranking.entries),
        ),
      set && set.status !== "failed" && howToEnter(set),
    ],
  };
}

/**
 * Asking for a starter set by name is what has it made.
 * @param {Task} task
 * @param {string} path
 * @param {(set: any) => void} publish
 */
async function awaitSet(task, path, publish) {
  let set = await task.call(path);
  while (set.status === "preparing") {
    publish(set);
    await task.sleep(REFRESH_MS / 10);
    set = await task.call(`${path}?wait=25`);
  }
  return set;
}

/** @type {import("../../lib/query.js").Loader<string[]>} */
async function followSetNames(task, publish) {
  for (;;) {
    publish(await allSetNames(task));
    await task.sleep(10 * REFRESH_MS);
  }
}

/** @param {Task} task @returns {Promise<string[]>} */
async function allSetNames(task) {
  const names = [];
  let cursor = "";
  do {
    const page = await task.call(withQuery("/v1/sets", { limit: 1000, cursor }));
    names.push(...page.sets.map((/** @type {any} */ set) => set.name));
    cursor = page.next;
  } while (cursor);
  return names;
}

/** @param {any} set */
function describeSet({ count, game, rank_by, max_attempts }) {
  const tieBreak = rank_by === "moves" ? "the fewest moves" : "the least time";
  const attempts = max_attempts ? ` Each entrant has ${counted(max_attempts, "attempt")}.` : "";
  return `${GAMES[game] ?? game}: ${counted(count, "puzzle")}. The most solved wins, then the fewest wrong, then ${tieBreak}.${attempts}`;
}

/** @param {any} set @returns {import("../../lib/status.js").Status | undefined} */
function statusOf({ status, error }) {
  if (status === "preparing")
    return {
      text: "Our solver is preparing this set, which takes up to 10 s a puzzle…",
      tone: "busy",
    };
  if (status === "failed")
    return { text: sentence(`this set failed: ${error.detail}`), tone: "bad" };
  return undefined;
}

/** @param {any} set @param {any[]} entries */
function rankingTable(set, entries) {
  /** @param {any} entry @param {number} index */
  function entrant({ submitter, house, times_ms }, index) {
    const isPlotted = index < MOST_LINES && times_ms.length > 0;
    const swatch = h("span", { class: ["swatch", isPlotted && `series-${index}`] });
    return h(
      "div",
      { class: "beside" },
      swatch,
      house ? h("i", {}, "Our solver") : userName(submitter),
    );
  }
  const moves = {
    heading: "Moves",
    class: "number",
    cell: (/** @type {any} */ { moves }) => grouped(moves),
  };
  return table({
    caption: "Ranking",
    items: entries,
    whenEmpty: "There is nobody on this page.",
    columns: [
      { heading: "Rank", class: "number", cell: ({ rank }) => rank ?? "–" },
      { heading: "Entrant", cell: entrant },
      {
        heading: "Solved",
        class: "number",
        cell: ({ solved, wrong }) => [
          solved,
          wrong > 0 && h("small", { class: "below" }, `${wrong} wrong`),
        ],
      },
      ...(set.rank_by === "moves" ? [moves] : []),
      {
        heading: "Time",
        class: "number",
        cell: ({ solved, elapsed_ms }) => (solved ? duration(elapsed_ms) : "–"),
      },
    ],
  });
}

/** @param {any} set @param {any[]} entries */
function plot(set, entries) {
  const lines = entries
    .slice(0, MOST_LINES)
    .map(({ times_ms }, colour) => ({ times: times_ms, colour }))
    .filter(({ times }) => times.length > 0);
  return lines.length > 0 && cactusPlot(lines, set.count);
}

/** @param {any} set */
function howToEnter({ name, game }) {
  const hasKeys = account.serverHasKeys;
  const command = [
    `solvery compete ${name} --server ${location.origin}`,
    !hasKeys && `--submitter ${shellWord(account.name ?? "Ada")}`,
    `-- ${game === "tile-loop" ? "python3 examples/tile_loop_solver.py" : "./your-solver"}`,
  ];
  return [
    h("h2", {}, "Enter your solver"),
    note(
      "Write a program, in any language, that reads one puzzle and prints its answer. Then run this",
      hasKeys ? ", with your API key in SOLVERY_KEY:" : ":",
    ),
    code(command.filter(Boolean).join(" ")),
  ];
}
