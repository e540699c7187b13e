// Lays out what a view draws: a board with its controls, or else a page of lists.

import { h } from "../lib/dom.js";
import { button, code, link, note, panel } from "./controls.js";

/**
 * @typedef {import("../lib/dom.js").Content} Content
 * @typedef {import("../lib/view.js").View<any, any>} View
 *
 * @typedef {object} Screen
 * @property {string} title
 * @property {[string, string][]} [tabs] The names and labels of this view and its siblings.
 * @property {string} [tab] The one that it belongs under, if it has none of its own.
 * @property {Content} [lead] What must come before the board.
 * @property {import("../lib/dom.js").Tag} [board]
 * @property {Content} [tools] The few controls that are in sight with the board.
 * @property {import("../lib/status.js").Status} [status]
 * @property {Content} [body]
 */

/** A board with more rows or columns has cells too small for a finger. */
const MOST_LINES_WITHOUT_ZOOM = 13;

/** @param {View} view @param {Screen} screen */
export function layOut(view, screen) {
  const { rows = 0, columns = 0 } = screen.board?.props.style ?? {};
  const canZoom = Math.max(rows, columns) > MOST_LINES_WITHOUT_ZOOM;
  const isZoomed = canZoom && view.fields.isZoomed;
  const zoom = () => view.setFields({ isZoomed: !isZoomed });
  const heading = h(
    "div",
    { class: "heading" },
    h("h1", {}, screen.title),
    screen.tabs && tabs(screen.tabs, screen.tab ?? view.name),
    canZoom && button(isZoomed ? "Zoom out" : "Zoom in", zoom, { class: "quiet" }),
    screen.board && copyLink(view),
  );
  const side = h(
    "div",
    { class: "side" },
    heading,
    h("div", { class: "lead" }, screen.lead),
    h("div", { class: "tools" }, screen.tools),
    statusBar(screen.status, view.passing.footnote),
    h("div", { class: "body" }, screen.body, requests(view)),
  );
  const stage = screen.board && h("div", { class: ["stage", isZoomed && "zoomed"] }, screen.board);
  const kind = screen.board ? "with-board" : "with-lists";
  return h("section", { key: view.name, class: kind, "data-view": view.name }, stage, side);
}

/** @param {[string, string][]} siblings @param {string} current */
function tabs(siblings, current) {
  const links = siblings.map(([name, label]) =>
    link(`#${name}`, label, { "aria-current": name === current && "page" }),
  );
  return h("div", { class: "segments" }, links);
}

/** @param {View} view */
function copyLink(view) {
  async function copy() {
    view.save();
    try {
      await navigator.clipboard.writeText(new URL(view.link(), location.href).href);
      view.remark({ footnote: "Copied a link to this position." });
    } catch {
      // Browsers keep the clipboard from pages that are served without TLS.
      view.remark({ footnote: "The link to this position is in the address bar." });
    }
  }
  return button("Copy link", copy, { class: "quiet" });
}

/** @param {Screen["status"]} status @param {string} [footnote] */
function statusBar(status, footnote) {
  const { text, tone, detail, offer } = status ?? {};
  const words = h("div", { role: "status" }, h("p", {}, text), detail, footnote && note(footnote));
  return h(
    "div",
    { class: ["status", tone, !status && "silent"] },
    words,
    offer && button(offer.label, offer.run, { key: offer.label }),
  );
}

/** @param {View} view */
function requests({ curls }) {
  if (!curls.length) return null;
  const explanation = note(
    "This page uses only ",
    link("/docs/", "the public API"),
    ". These are its latest requests, newest first.",
  );
  return panel("The same with curl", [explanation, code(curls.join("\n\n"))]);
}
