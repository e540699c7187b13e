import { send } from "../lib/api.js";
import {
  Table,
  counted,
  duration,
  group,
  h,
  labelled,
  select,
  sleep,
  tableRow,
} from "../lib/dom.js";
import { View } from "../lib/view.js";

const REFRESH_MS = 700;
const STATUSES = {
  "": "any",
  queued: "queued",
  running: "running",
  succeeded: "succeeded",
  timed_out: "timed out",
  cancelled: "cancelled",
  failed: "failed",
};
/** Every layout of the fleet on an open board: far more than a minute can count. */
const LONG_COUNT = {
  puzzle: { rows: Array(12).fill(null), columns: Array(12).fill(null) },
  time_limit_ms: 60_000,
};

/** @param {any} job */
function workOf({ progress, timing, error }) {
  if (progress) return `${duration(progress.elapsed_ms)}, ${counted(progress.nodes, "node")}`;
  return error?.detail ?? (timing.solve_ms === null ? "" : duration(timing.solve_ms));
}

export function jobs() {
  const view = new View(
    "Jobs",
    "Every search is a stored job. Watch them run, and cancel any that you no longer need.",
  );
  const status = select(STATUSES);
  const table = new Table(
    "The newest jobs",
    ["Job", "Status", "Search", "By", "Sent"],
    "No jobs yet.",
  );
  /** By id. @type {Map<string, ReturnType<typeof newRow>>} */
  let rows = new Map();

  /** @param {any} job */
  function newRow(job) {
    const [state, work] = [h("span"), h("span")];
    const cancel = view.button("Cancel", async () =>
      update(await view.call(`/v1/jobs/${job.id}/cancel`, {})),
    );
    const sent = new Date(job.created_at).toLocaleTimeString();
    const element = tableRow([
      `${job.game} ${job.operation}, ${job.size}`,
      h("span", {}, state, " ", cancel),
      work,
      job.submitter ?? "",
      sent,
    ]);
    /** @param {any} latest */
    function update(latest) {
      Object.assign(state, {
        className: latest.status,
        textContent: latest.status.replace("_", " "),
      });
      work.textContent = workOf(latest);
      cancel.hidden = Boolean(latest.finished_at);
    }
    return { element, update };
  }

  /** Only the first request shows its curl, which leaves room for those of the buttons. */
  async function watch() {
    view.supersede();
    const path = `/v1/jobs?limit=25${status.value && `&status=${status.value}`}`;
    for (
      let page = await view.call(path);
      view.element.isConnected;
      page = await view.unlessSuperseded(send(path))
    ) {
      rows = new Map(
        page.jobs.map((/** @type {any} */ job) => [job.id, rows.get(job.id) ?? newRow(job)]),
      );
      for (const job of page.jobs) rows.get(job.id)?.update(job);
      table.show([...rows.values()].map((row) => row.element));
      await view.unlessSuperseded(sleep(REFRESH_MS));
    }
  }

  view.onShow = status.onchange = () => void view.attempt(status, watch);
  const start = view.button(
    "Start a long count",
    () => view.call("/v1/bimaru/count?wait=0", LONG_COUNT),
    "primary",
  );
  view.addColumn(
    [
      group("Queue", labelled("Status", status), start, view.button("Refresh", view.onShow)),
      table.element,
    ],
    "wide",
  );
  return view;
}
