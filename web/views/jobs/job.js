// One job, with its request and its result.

import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { dateAndTime, grouped, sentence } from "../../lib/words.js";
import { code, link, note, panel, row } from "../../ui/controls.js";
import { userName } from "../../ui/table.js";
import { REFRESH_MS, effortOf, jobTitle, statusWithCancel } from "./common.js";

/** The games whose boards can show any of their instances. */
const GAMES_WITH_BOARDS = ["bimaru", "tile-loop", "yote"];
/** A result can have megabytes, which a page is slow to lay out. */
const MOST_CHARACTERS = 100_000;

const view = new View("jobs/job", { id: "" });

export const job = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const path = `/v1/jobs/${encodeURIComponent(view.state.id || "none")}`;
  const { value: job } = view.query(
    path,
    async (task, /** @type {(job: any) => void} */ publish) => {
      for (;;) {
        const job = await task.call(path);
        if (job.result)
          return { ...job, text: await task.call(path, undefined, { accept: "text/plain" }) };
        if (job.finished_at) return job;
        publish(job);
        await task.sleep(REFRESH_MS);
      }
    },
  );
  const back = link("#jobs", "All jobs");
  if (!job) return { title: "Job", status: { text: "Loading…", tone: "busy" }, body: back };

  const hasBoard = job.instance && GAMES_WITH_BOARDS.includes(job.game);
  const boardLink = withQuery(`#${job.game}`, { instance: job.instance });
  const result = job.result ?? job.progress?.best;
  return {
    title: jobTitle(job),
    tools: row(back, hasBoard && link(boardLink, "Open it on the board")),
    status: job.error && { text: sentence(job.error.detail), tone: "bad" },
    body: [
      facts(job),
      job.text && [
        h("h2", {}, "Result"),
        note("This is how the command line prints it, with rows and columns from 0."),
        excerpt(job.text),
      ],
      result && panel(job.result ? "Result as JSON" : "The best so far", excerpt(asJson(result))),
      panel("Request", excerpt(asJson(job.request))),
    ],
  };
}

/** @param {any} job */
function facts(job) {
  const entries = Object.entries({
    Status: [statusWithCancel(view, job), job.stopped_by && `by the limit of ${job.stopped_by}`],
    Search: effortOf(job),
    Sent: dateAndTime(job.created_at),
    "Sent by": userName(job.submitter),
    Label: job.label && h("bdi", {}, job.label),
    Notes: job.notes.map(sentence).join(" "),
    Id: h("code", {}, job.id),
  });
  const given = entries.filter(([, value]) => value);
  return h(
    "dl",
    {},
    given.map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
  );
}

/** A list of numbers stays on one line. @param {unknown} value */
function asJson(value) {
  const onOneLine = (/** @type {string} */ list) =>
    list.replaceAll(/\s+/g, "").replaceAll(",", ", ");
  return JSON.stringify(value, null, 2).replaceAll(/\[\n[\d\s,.nul-]*\]/g, onOneLine);
}

/** @param {string} text */
function excerpt(text) {
  const isCut = text.length > MOST_CHARACTERS;
  return [
    h("div", { class: "unwrapped" }, code(text.slice(0, MOST_CHARACTERS))),
    isCut &&
      note(`These are the first ${grouped(MOST_CHARACTERS)} characters. The curl below gets all.`),
  ];
}
