// What the list of jobs and one job's page share.

import { h } from "../../lib/dom.js";
import { counted, duration, spaced } from "../../lib/words.js";
import { button } from "../../ui/controls.js";

export const REFRESH_MS = 700;

/** @param {any} job */
export const jobTitle = ({ game, operation, size }) => `${game} ${operation}, ${size}`;

/** @param {any} job */
export function effortOf({ progress, timing }) {
  if (progress) return `${duration(progress.elapsed_ms)}, ${counted(progress.nodes, "node")}`;
  return timing.solve_ms === null ? "" : duration(timing.solve_ms);
}

/**
 * With a button to cancel a job that has not ended.
 * @param {import("../../lib/view.js").View<any, any>} view
 * @param {any} job
 */
export function statusWithCancel(view, { id, status, finished_at }) {
  const cancel = () => view.act("Cancelling…", (task) => task.call(`/v1/jobs/${id}/cancel`, {}));
  return [
    h("span", { class: status }, spaced(status)),
    " ",
    !finished_at && button("Cancel", cancel),
  ];
}
