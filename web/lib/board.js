import { h, setVariables } from "./dom.js";

/**
 * @typedef {{ row: number, column: number }} Place
 * @typedef {{ label: string, text?: string, classes?: (string | false | undefined)[], variables?: Record<string, number> }} Cell
 */

/** @type {Record<string, Place | undefined>} */
const ARROWS = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

/** @param {Place} a @param {Place | null | undefined} b */
export const samePlace = (a, b) => a.row === b?.row && a.column === b.column;

/** A grid of cells that is one stop for Tab; the arrow keys move within it. */
export class Board {
  /** @type {HTMLButtonElement[][]} */
  #cells = [];
  /** @type {Place} */
  cursor = { row: 0, column: 0 };
  /** Shift with an arrow key. @type {(place: Place, step: Place) => void} */
  onPush = () => {};

  /** @param {string} label @param {(place: Place) => void} onPick */
  constructor(label, onPick = () => {}, className = "") {
    this.onPick = onPick;
    this.element = h("div", { className: `board ${className}`, role: "group", ariaLabel: label });
    this.element.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const [height, width] = [this.#cells.length, this.#cells[0].length];
      const row = (this.cursor.row + step.row + height) % height;
      if (event.shiftKey) this.onPush(this.cursor, step);
      this.#cells[row][(this.cursor.column + step.column + width) % width].focus();
    });
  }

  /** @param {number} height @param {number} width @param {(place: Place) => Cell} describe */
  draw(height, width, describe) {
    if (this.#cells.length !== height || this.#cells[0]?.length !== width)
      this.#build(height, width);
    this.#cells.forEach((cells, row) =>
      cells.forEach((button, column) => {
        const { label, text = "", classes = [], variables = {} } = describe({ row, column });
        Object.assign(button, {
          textContent: text,
          ariaLabel: label,
          className: classes.filter(Boolean).join(" "),
        });
        setVariables(button, variables);
      }),
    );
  }

  /** @param {number} height @param {number} width */
  #build(height, width) {
    this.cursor = { row: 0, column: 0 };
    const cell = (/** @type {Place} */ place) =>
      h("button", {
        type: "button",
        tabIndex: samePlace(place, this.cursor) ? 0 : -1,
        onclick: () => this.onPick(place),
        onfocus: () => {
          this.#cells[this.cursor.row][this.cursor.column].tabIndex = -1;
          this.#cells[place.row][place.column].tabIndex = 0;
          this.cursor = place;
        },
      });
    this.#cells = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, column) => cell({ row, column })),
    );
    setVariables(this.element, { rows: height, columns: width });
    this.element.replaceChildren(...this.#cells.map((cells) => h("div", {}, ...cells)));
  }
}
