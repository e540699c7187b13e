// A labelled grid of cells. It is one stop for Tab, and the arrow keys move within it.

import { h } from "../lib/dom.js";
import { beside, columnName, range, rowName } from "../lib/places.js";

/**
 * @typedef {import("../lib/places.js").Place} Place
 *
 * @typedef {object} Cell
 * @property {string} label What a screen reader says.
 * @property {import("../lib/dom.js").Content} [content]
 * @property {unknown[]} [classes]
 * @property {Record<string, number>} [style]
 * @property {import("../lib/dom.js").Props} [input] Makes the cell a field to type in.
 *
 * @typedef {object} Picture
 * @property {string} label
 * @property {string} kind Its class, which a game's stylesheet knows.
 * @property {number} height
 * @property {number} width
 * @property {(place: Place) => Cell | null} cell Null leaves a gap.
 * @property {(row: number) => string} [rowLabel]
 * @property {(column: number) => string} [columnLabel]
 *
 * @typedef {object} Handlers
 * @property {(place: Place) => void} [onPick]
 * @property {(place: Place) => void} [onRightClick]
 * @property {(place: Place, step: Place) => void} [onPush] Shift with an arrow key.
 * @property {(place: Place, key: string) => boolean} [onKey] Gives whether it used the key.
 * @property {(start: Place, event: PointerEvent) => Dragger | null} [onDrag]
 *
 * @typedef {(from: Place, step: Place) => boolean} Dragger Gives whether the drag goes on.
 */

/** @type {Record<string, Place | undefined>} */
const ARROWS = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

/** A drag that ends where it began is followed by a click, which is not meant as one. */
let wasDragged = false;

/** With no handlers it is only a picture. @param {Picture} picture @param {Handlers} [handlers] */
export function board(picture, handlers) {
  const { height, width, rowLabel = rowName, columnLabel = columnName } = picture;
  const top = range(width).map((column) => edge("above", columnLabel(column), { column }));
  const rows = range(height).map((row) => [
    edge("aside", rowLabel(row), { row }),
    range(width).map((column) => drawCell(picture, { row, column }, Boolean(handlers))),
  ]);
  const props = {
    key: `${picture.kind} ${height}x${width} ${Boolean(handlers)}`,
    class: ["board", picture.kind],
    role: "group",
    "aria-label": picture.label,
    style: { rows: height, columns: width },
    ...(handlers && listeners(picture, handlers)),
  };
  return h("div", props, h("div", {}, top, rows));
}

/** A small board beside the main one. @param {string} caption @param {Picture} picture */
export const inset = (caption, picture) =>
  h("figure", { class: "inset" }, h("figcaption", {}, caption), board(picture));

/** A board that only decorates a link. @param {Picture} picture */
export const thumbnail = (picture) => h("div", { inert: true }, board(picture));

/** @param {string} side @param {string} text @param {Partial<Place>} line */
const edge = (side, text, line) =>
  h("span", { class: ["edge", side], style: line, "aria-hidden": true }, text);

/** @param {Picture} picture @param {Place} place @param {boolean} isLive */
function drawCell(picture, place, isLive) {
  const cell = picture.cell(place);
  if (!cell) return null;
  const props = {
    class: ["cell", ...(cell.classes ?? [])],
    style: { ...place, ...cell.style },
    "aria-label": cell.label,
    "data-place": `${place.row},${place.column}`,
  };
  if (cell.input) return h("input", { ...props, ...cell.input });
  if (!isLive) return h("div", { ...props, role: "img" }, cell.content);
  const tabindex = place.row === 0 && place.column === 0 ? 0 : -1;
  return h("button", { ...props, type: "button", tabindex }, cell.content);
}

/** @param {Picture} picture @param {Handlers} handlers */
function listeners(picture, handlers) {
  /** @template {Event} E @param {(place: Place, event: E, cell: HTMLElement) => void} listener */
  const atCell = (listener) => (/** @type {E} */ event) => {
    const cell = /** @type {Element} */ (event.target).closest(".cell");
    if (!(cell instanceof HTMLElement)) return;
    const [row, column] = (cell.dataset.place ?? "").split(",").map(Number);
    listener({ row, column }, event, cell);
  };
  return {
    onfocusin: atCell((_, __, cell) => makeTabStop(cell)),
    onclick: atCell((place, /** @type {MouseEvent} */ event) => {
      const isByKeyboard = event.detail === 0;
      if (isByKeyboard || !wasDragged) handlers.onPick?.(place);
    }),
    oncontextmenu: atCell((place, event) => {
      if (!handlers.onRightClick) return;
      event.preventDefault();
      handlers.onRightClick(place);
    }),
    onkeydown: atCell((place, /** @type {KeyboardEvent} */ event, cell) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const step = ARROWS[event.key];
      if (step || handlers.onKey?.(place, event.key)) event.preventDefault();
      if (!step) return;
      if (event.shiftKey) handlers.onPush?.(place, step);
      const { row, column } = beside(place, step);
      const { height, width } = picture;
      focusCell(cell, { row: (row + height) % height, column: (column + width) % width });
    }),
    onpointerdown: atCell((place, /** @type {PointerEvent} */ event, cell) => {
      wasDragged = false;
      const dragger = event.isPrimary && event.button === 0 && handlers.onDrag?.(place, event);
      if (dragger) followDrag(picture, place, cell.getBoundingClientRect(), dragger);
    }),
  };
}

/** @param {Element} neighbour Any cell of the same board. @param {Place} place */
export function focusCell(neighbour, { row, column }) {
  const cell = neighbour.parentElement?.querySelector(`[data-place="${row},${column}"]`);
  if (cell instanceof HTMLElement) cell.focus();
}

/** @param {HTMLElement} cell */
function makeTabStop(cell) {
  if (!(cell instanceof HTMLButtonElement)) return;
  cell.parentElement?.querySelector("button[tabindex='0']")?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
}

/**
 * Calls `dragger` for each cell that the pointer crosses.
 * @param {Picture} picture @param {Place} start @param {DOMRect} startBox @param {Dragger} dragger
 */
function followDrag({ height, width }, start, startBox, dragger) {
  const drag = new AbortController();
  const within = (/** @type {number} */ line, /** @type {number} */ lines) =>
    Math.max(0, Math.min(Math.floor(line), lines - 1));
  let held = start;

  /** @param {PointerEvent} event */
  function move({ clientX, clientY, isPrimary }) {
    const row = within(start.row + (clientY - startBox.top) / startBox.height, height);
    const column = within(start.column + (clientX - startBox.left) / startBox.width, width);
    while (isPrimary && (held.row !== row || held.column !== column)) {
      const across = Math.sign(column - held.column);
      const step = { row: across ? 0 : Math.sign(row - held.row), column: across };
      wasDragged = true;
      if (!dragger(held, step)) return drag.abort();
      held = beside(held, step);
    }
  }

  const { signal } = drag;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => drag.abort(), { signal });
  addEventListener("pointercancel", () => drag.abort(), { signal });
}
