import {
  Table,
  counted,
  duration,
  group,
  h,
  labelled,
  note,
  select,
  setVariables,
  tableRow,
} from "../lib/dom.js";
import { View } from "../lib/view.js";

/** A box plot for each group of `/v1/stats`, on one logarithmic axis. @param {any[]} groups */
function spread(groups) {
  if (!groups.length) return [];
  const low = Math.floor(
    Math.log10(Math.max(0.001, Math.min(...groups.map((each) => each.min_ms)))),
  );
  const high = Math.max(
    low + 1,
    Math.ceil(Math.log10(Math.max(...groups.map((each) => each.max_ms)))),
  );
  /** @param {string} className @param {number} from @param {number} to */
  function bar(className, from, to = from, text = "") {
    const along = (/** @type {number} */ ms) => Math.max(0, Math.log10(ms) - low) / (high - low);
    const element = h("span", { className }, text);
    setVariables(element, { from: along(from), to: along(to) });
    return element;
  }
  const rows = groups.flatMap((each) => {
    const title = `median ${duration(each.p50_ms)}, from ${duration(each.min_ms)} to ${duration(each.max_ms)}`;
    const bars = [
      bar("whisker", each.min_ms, each.max_ms),
      bar("box", each.p25_ms, each.p75_ms),
      bar("median", each.p50_ms),
    ];
    return [
      h("span", {}, `${each.size} ${each.method ?? ""}, ${counted(each.count, "solve")}`),
      h("div", { className: "track", role: "img", ariaLabel: title, title }, ...bars),
    ];
  });
  const stride = Math.ceil((high - low) / 3);
  const ticks = Array.from(
    { length: Math.floor((high - low) / stride) + 1 },
    (_, index) => 10 ** (low + index * stride),
  );
  return [
    ...rows,
    h("span"),
    h("div", { className: "track" }, ...ticks.map((ms) => bar("tick", ms, ms, duration(ms)))),
  ];
}

export function leaderboard() {
  const view = new View(
    "Leaderboard",
    "Our own solver's record on each puzzle, and the players' best times in races.",
  );
  const [game, size, order] = [
    select({ bimaru: "Bimaru", "tile-loop": "Tile loop" }),
    select({ "": "any" }),
    select(["fastest", "slowest"]),
  ];
  const solves = new Table(
    "Our solver's records",
    ["Rank", "Time", "Size", "Method", "Sent by"],
    "Solve a puzzle, and its time appears here.",
  );
  const players = new Table(
    "Players",
    ["Rank", "Player", "Time", "Puzzle"],
    "Win a race in the Bimaru or tile loop view to be the first.",
  );
  const plot = h("div", { className: "plot" });

  async function refresh() {
    view.supersede();
    const filter = `game=${game.value}${size.value && `&size=${size.value}`}&limit=15`;
    /** @type {[{ groups: any[] }, { entries: any[] }]} */
    const [stats, ranking] = await Promise.all([
      view.call(`/v1/stats?game=${game.value}`),
      view.call(`/v1/leaderboard/players?${filter}`),
    ]);
    /** @type {{ entries: any[] }} */
    const { entries } = await view.call(`/v1/leaderboard?${filter}&order=${order.value}`);
    const groups = stats.groups.filter((each) => each.operation === "solve");
    const sizes = new Set(
      [size.value, ...[...groups, ...ranking.entries].map((each) => each.size)].filter(Boolean),
    );
    size.replaceChildren(
      new Option("any", ""),
      ...[...sizes].map((each) => new Option(each, each, false, each === size.value)),
    );
    plot.replaceChildren(
      ...spread(groups.filter((each) => !size.value || each.size === size.value)),
    );
    solves.show(
      entries.map((entry) =>
        tableRow([
          `${entry.rank}`,
          duration(entry.solve_ms),
          entry.size,
          entry.method,
          entry.submitter ?? "",
        ]),
      ),
    );
    players.show(
      ranking.entries.map((entry) =>
        tableRow([
          `${entry.rank}`,
          entry.submitter ?? "anonymous",
          duration(entry.elapsed_ms),
          `${entry.size} ${entry.difficulty ?? ""}`,
        ]),
      ),
    );
  }

  view.onShow = size.onchange = order.onchange = () => void view.attempt(game, refresh);
  game.onchange = () => {
    size.value = "";
    view.onShow();
  };
  const legend = note(
    "The spread of solve times: the line runs from fastest to slowest, the box holds the middle half, and the bar is the median.",
  );
  view.addColumn(
    [
      group("Show", labelled("Game", game), labelled("Size", size), labelled("Order", order)),
      plot,
      legend,
    ],
    "wide",
  );
  view.addColumn([solves.element]);
  view.addColumn([players.element, note("Nothing stops a player from using a solver.")]);
  return view;
}
