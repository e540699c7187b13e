import { account } from "../../lib/account.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { asChoices, dateAndTime } from "../../lib/words.js";
import { button, choiceField, form, link, note } from "../../ui/controls.js";
import { PAGE_SIZE, cursorPager, table, userName } from "../../ui/table.js";
import { REFRESH_MS, effortOf, jobTitle, statusWithCancel } from "./common.js";

const STATUSES = ["queued", "running", "succeeded", "timed_out", "cancelled", "failed"];
const GAMES = ["bimaru", "tile-loop", "yote", "battleship", "penguins"];

/** Every layout of the fleet on an open board: far more than a minute can count. */
const LONG_COUNT = {
  puzzle: { rows: Array(12).fill(null), columns: Array(12).fill(null) },
  time_limit_ms: 60_000,
};

const view = new View("jobs", { game: "", status: "", page: "" });

export const jobList = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { game, status, page } = view.state;
  const filters = { game, status, cursor: page, limit: PAGE_SIZE, brief: true };
  const reply = view.poll(withQuery("/v1/jobs", filters), REFRESH_MS);
  const whose = account.signedIn ? "These are the jobs of your key." : "";
  const list = table({
    caption: "Jobs",
    items: reply?.jobs,
    whenEmpty:
      game || status || page
        ? "No job fits these filters."
        : "No jobs yet. Solve a puzzle, or start a long count.",
    keyOf: ({ id }) => id,
    columns: [
      { heading: "Job", cell: title },
      { heading: "Status", cell: (job) => statusWithCancel(view, job) },
      { heading: "Search", cell: effortOf },
      { heading: "Sent by", class: "minor sender", cell: ({ submitter }) => userName(submitter) },
    ],
  });
  return {
    title: "Jobs",
    lead: note(`Every search is a stored job. Open one to see its result. ${whose}`),
    tools: form(
      choiceField("Game", view.filter("game"), [["", "any"], ...asChoices(GAMES)]),
      choiceField("Status", view.filter("status"), [["", "any"], ...asChoices(STATUSES)]),
      button("Start a long count", startLongCount),
    ),
    body: [list, cursorPager(view, reply?.next, { first: "Newest", later: "Older" })],
  };
}

/** @param {any} job */
const title = (job) => [
  link(withQuery("#jobs/job", { id: job.id }), jobTitle(job)),
  h("small", { class: "below" }, dateAndTime(job.created_at)),
];

function startLongCount() {
  view.act("Sending…", async (task) => {
    await task.call("/v1/bimaru/count?wait=0", LONG_COUNT);
    view.amend(view.initial);
  });
}
