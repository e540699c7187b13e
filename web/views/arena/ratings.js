import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { note } from "../../ui/controls.js";
import { PAGE_SIZE, cursorPager, table } from "../../ui/table.js";
import { RECORD_COLUMNS, REFRESH_MS, TABS, playerLink } from "./common.js";

const view = new View("arena/ratings", { page: "" });

export const arenaRatings = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const path = withQuery("/v1/arena/ratings", { cursor: view.state.page, limit: PAGE_SIZE });
  const ratings = view.poll(path, REFRESH_MS);
  const list = table({
    caption: "Ratings",
    items: ratings?.entries,
    whenEmpty: "There is nobody on this page.",
    columns: [
      { heading: "Rank", class: "number", cell: ({ rank }) => rank },
      { heading: "Player", cell: ({ player }) => playerLink(player) },
      { heading: "Rating", class: "number", cell: rating },
      ...RECORD_COLUMNS,
    ],
  });
  return {
    title: "Yote arena",
    tabs: TABS,
    lead: note(
      "A rating is Glicko-2, and is most likely right to within its margin. Our own levels have fixed ones.",
    ),
    body: [list, cursorPager(view, ratings?.next)],
  };
}

/** @param {{ rating: number, deviation: number, house: boolean }} entry */
const rating = ({ rating, deviation, house }) => [
  h("b", {}, Math.round(rating)),
  h("small", {}, house ? " fixed" : ` ±${Math.round(2 * deviation)}`),
];
