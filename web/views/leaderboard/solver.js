// Our own solver's record on each puzzle that it has been sent.

import { account } from "../../lib/account.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { asChoices, bySize, counted, duration } from "../../lib/words.js";
import { checkbox, choiceField, form, link, note } from "../../ui/controls.js";
import { TimeAxis, boxPlot } from "../../ui/plots.js";
import { countedPages, table, userName } from "../../ui/table.js";
import { REFRESH_MS, TABS, gameChoice, sizesOf } from "./common.js";

const view = new View("leaderboard/solver", {
  game: "bimaru",
  size: "",
  order: "fastest",
  page: "",
});

export const solverRecords = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { game, size, order } = view.state;
  const pages = countedPages(view);
  const path = withQuery("/v1/leaderboard", { game, size, order, limit: pages.limit });
  const entries = view.poll(path, REFRESH_MS)?.entries;
  /** @type {any[]} */
  const stats = view.poll(withQuery("/v1/stats", { game }), REFRESH_MS)?.groups ?? [];
  const groups = stats.filter(({ operation }) => operation === "solve");

  const records = table({
    caption: "Our solver's records",
    items: pages.slice(entries),
    whenEmpty: whyEmpty(),
    columns: [
      { heading: "Rank", class: "number", cell: ({ rank }) => rank },
      {
        heading: "Puzzle",
        class: "number",
        cell: (entry) =>
          link(withQuery(`#${entry.game}`, { instance: entry.instance }), entry.size),
      },
      { heading: "Time", class: "number", cell: ({ solve_ms }) => duration(solve_ms) },
      { heading: "Method", class: "number minor", cell: ({ method }) => method },
      { heading: "Sent by", cell: ({ submitter }) => userName(submitter) },
    ],
  });
  return {
    title: "Leaderboard",
    tabs: TABS,
    lead: note("Our solver's best time on each puzzle, whoever sent it."),
    tools: form(
      gameChoice(view),
      choiceField("Size", view.filter("size"), [["", "any"], ...asChoices(sizesOf(groups, size))]),
      choiceField("Order", view.filter("order"), asChoices(["fastest", "slowest"])),
      account.signedIn &&
        checkbox("Rank what I solve on this page", {
          value: account.signedIn.ranksSolves,
          set: (ranksSolves) => account.setRanksSolves(ranksSolves),
        }),
    ),
    body: h(
      "div",
      { class: "columns" },
      h("div", {}, records, pages.pager(entries)),
      spread(groups.filter((group) => !size || group.size === size)),
    ),
  };
}

function whyEmpty() {
  if (view.state.page) return "There is nothing on this page.";
  const isPrivate = account.serverHasKeys && !account.signedIn?.ranksSolves;
  return isPrivate
    ? "Nothing of this kind is ranked. A job that is sent with an API key is private, unless it asks to be ranked."
    : "Nothing of this kind is ranked. Press Solve on a Bimaru, or on a tile loop whose solution can be proved shortest.";
}

/** @param {any[]} groups */
function spread(groups) {
  if (!groups.length) return null;
  const axis = new TimeAxis(groups.flatMap(({ min_ms, max_ms }) => [min_ms, max_ms]));
  const rows = groups
    .toSorted((a, b) => bySize(a.size, b.size))
    .map((group) => {
      const { size, method, count, min_ms, p25_ms, p50_ms, p75_ms, max_ms } = group;
      const middle = `middle half ${duration(p25_ms)} to ${duration(p75_ms)}`;
      const all = `all ${duration(min_ms)} to ${duration(max_ms)}`;
      const figures =
        count > 1 ? `median ${duration(p50_ms)}, ${middle}, ${all}` : duration(min_ms);
      return [
        h(
          "p",
          {},
          h("b", {}, `${size} ${method ?? ""}`),
          ` ${counted(count, "solve")}: ${figures}`,
        ),
        boxPlot(axis, group),
      ];
    });
  const caption = h("figcaption", {}, "The spread of solve times, private ones too.");
  return h("figure", { class: "spread" }, caption, rows, axis.labels());
}
