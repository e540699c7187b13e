// Plots of times, on a logarithmic axis. Their figures stand in tables beside them.

import { h } from "../lib/dom.js";
import { range } from "../lib/places.js";
import { duration, grouped } from "../lib/words.js";

/** Every power of ten up to ten seconds, and from there the units of a clock. */
const TICKS_MS = [...range(8).map((power) => 10 ** (power - 3)), 6e4, 6e5, 36e5, 36e6, 36e7, 36e8];
const MOST_LABELS = 5;

/** A logarithmic axis that holds all of some times. */
export class TimeAxis {
  #ticks;

  /** @param {number[]} times */
  constructor(times) {
    const least = times.reduce((a, b) => Math.min(a, b));
    const most = times.reduce((a, b) => Math.max(a, b));
    const first = Math.max(
      0,
      TICKS_MS.findLastIndex((tick) => tick <= least),
    );
    const last = TICKS_MS.findLastIndex((tick) => tick < most) + 1;
    this.#ticks = TICKS_MS.slice(first, Math.max(last, first + 1) + 1);
  }

  /** From 0 to 1. @param {number} ms */
  along(ms) {
    const low = Math.log(this.#ticks[0]);
    const high = Math.log(this.#ticks[this.#ticks.length - 1]);
    return Math.max(0, Math.min(1, (Math.log(ms) - low) / (high - low)));
  }

  gridLines() {
    return this.#ticks.map((ms) =>
      h("span", { class: "grid-line", style: { from: this.along(ms) } }),
    );
  }

  labels() {
    const stride = Math.ceil(this.#ticks.length / MOST_LABELS);
    const labels = this.#ticks
      .filter((_, index) => index % stride === 0)
      .map((ms) => h("span", { style: { from: this.along(ms) } }, tickLabel(ms)));
    return [
      h("div", { class: "axis" }, labels),
      h("p", { class: "axis-title" }, "Time, on a logarithmic scale"),
    ];
  }
}

/** @param {number} ms */
function tickLabel(ms) {
  if (ms >= 36e5) return `${ms / 36e5}\u00a0h`;
  return ms >= 6e4 ? `${ms / 6e4}\u00a0min` : duration(ms);
}

/**
 * How many puzzles each entrant had solved as time went on.
 * @param {{ times: number[], colour: number }[]} lines Each has at least one time.
 * @param {number} puzzles
 */
export function cactusPlot(lines, puzzles) {
  const axis = new TimeAxis(lines.flatMap((line) => line.times));
  const paths = lines.map(({ times, colour }) => {
    const steps = times.map((ms, index) => `H${axis.along(ms)}V${1 - (index + 1) / puzzles}`);
    const d = `M${axis.along(times[0])} 1${steps.join("")}H1`;
    return h("path", { d, class: `series-${colour}` });
  });
  const picture = h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, paths);
  const counts = h("div", { class: "counts" }, h("span", {}, grouped(puzzles)), h("span", {}, "0"));
  const label = "Puzzles solved over time";
  return h(
    "figure",
    { class: "cactus" },
    h("figcaption", {}, `${label}. Further left is faster.`),
    h(
      "div",
      { class: "canvas", role: "img", "aria-label": label },
      counts,
      axis.gridLines(),
      picture,
    ),
    axis.labels(),
  );
}

/**
 * A box plot of one group of `/v1/stats`.
 * @param {TimeAxis} axis
 * @param {Record<string, number>} group
 */
export function boxPlot(axis, { min_ms, p25_ms, p50_ms, p75_ms, max_ms }) {
  /** @param {string} part @param {number} from @param {number} to */
  const span = (part, from, to) =>
    h("span", { class: part, style: { from: axis.along(from), to: axis.along(to) } });
  return h(
    "div",
    { class: "track", "aria-hidden": true },
    axis.gridLines(),
    span("whisker", min_ms, max_ms),
    span("box", p25_ms, p75_ms),
    span("median", p50_ms, p50_ms),
  );
}
