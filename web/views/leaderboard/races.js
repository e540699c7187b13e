// People's best times against the clock, within one size and difficulty.

import { withQuery } from "../../lib/api.js";
import { View } from "../../lib/view.js";
import { asChoices, duration } from "../../lib/words.js";
import { button, choiceField, form, link, nameField, note } from "../../ui/controls.js";
import { countedPages, table, userName } from "../../ui/table.js";
import { race as bimaruRace } from "../bimaru/state.js";
import { race as tileLoopRace } from "../tile-loop/state.js";
import { REFRESH_MS, TABS, gameChoice, sizesOf } from "./common.js";

const PATH = "/v1/leaderboard/players";

const view = new View("leaderboard/races", { game: "bimaru", size: "", difficulty: "", page: "" });

export const raceRanking = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { game } = view.state;
  const isBimaru = game === "bimaru";
  /** One for each size and difficulty that has been raced. @type {any[] | undefined} */
  const winners = view.poll(withQuery(PATH, { game, limit: 1 }), REFRESH_MS)?.entries;
  const usualSize = isBimaru ? "10x10" : "4x4";
  const size = view.state.size || (sizesOf(winners ?? [], "")[0] ?? usualSize);
  const sizes = sizesOf([...(winners ?? []), { size: usualSize }], size);
  const raced = winners?.find((winner) => winner.size === size)?.difficulty;
  const difficulty = isBimaru ? view.state.difficulty || (raced ?? "medium") : "";

  const pages = countedPages(view);
  const path = withQuery(PATH, { game, size, difficulty, limit: pages.limit });
  const entries = winners && view.poll(path, REFRESH_MS)?.entries;
  const ranking = table({
    caption: "Players",
    items: pages.slice(entries),
    whenEmpty: "Nobody has finished such a race.",
    columns: [
      { heading: "Rank", class: "number", cell: ({ rank }) => rank },
      { heading: "Player", cell: ({ submitter }) => userName(submitter) },
      { heading: "Time", class: "number", cell: ({ elapsed_ms }) => duration(elapsed_ms) },
    ],
  });

  const [height, width] = size.split("x").map(Number);
  const race = isBimaru ? bimaruRace : tileLoopRace;
  const enter = () => race.start({ height, width, difficulty: difficulty || undefined }, view);
  return {
    title: "Leaderboard",
    tabs: TABS,
    lead: note("Every race is on a fresh puzzle. Nothing stops a player from using a solver."),
    tools: form(
      gameChoice(view),
      choiceField("Size", { ...view.filter("size"), value: size }, asChoices(sizes)),
      isBimaru &&
        choiceField(
          "Difficulty",
          { ...view.filter("difficulty"), value: difficulty },
          asChoices(["easy", "medium", "hard"]),
        ),
      nameField(),
      race.isRunning
        ? link(`#${game}`, "Back to your race")
        : button("Start a race", enter, { class: "primary" }),
    ),
    body: [ranking, pages.pager(entries)],
  };
}
