// Elements and form controls. Text only ever becomes text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) =>
  h("label", {}, text, Object.assign(control, { ariaLabel: text }));

/** @param {number} value @param {number} min @param {number} max */
export const numberInput = (value, min, max) =>
  h("input", { type: "number", value: `${value}`, min: `${min}`, max: `${max}` });

/** @param {string[] | Record<string, string>} options Values, or labels by value. */
export function select(options, value = "") {
  const entries = Array.isArray(options)
    ? options.map((option) => [option, option])
    : Object.entries(options);
  return h(
    "select",
    {},
    ...entries.map(([option, label]) => new Option(label, option, false, option === value)),
  );
}

/** Controls that belong together, with the place for their errors. @param {string} title @param {Node[]} controls */
export const group = (title, ...controls) =>
  h(
    "fieldset",
    {},
    h("legend", {}, title),
    ...controls,
    h("p", { className: "error", role: "alert" }),
  );

/** @param {string} text */
export const note = (text) => h("p", { className: "note" }, text);

/** @param {HTMLElement} element @param {Record<string, number>} variables */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, `${value}`);
}

/** @param {(Node | string)[]} cells */
export const tableRow = (cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));

export class Table {
  #body = h("tbody");

  /** @param {string} caption @param {string[]} headings @param {string} whenEmpty */
  constructor(caption, headings, whenEmpty) {
    const head = h("thead", {}, h("tr", {}, ...headings.map((heading) => h("th", {}, heading))));
    this.empty = h("tr", {}, h("td", { colSpan: headings.length, className: "note" }, whenEmpty));
    this.element = h(
      "div",
      { className: "table" },
      h("table", {}, h("caption", {}, caption), head, this.#body),
    );
  }

  /** Rows that are already in place are not touched, so a button in one keeps the focus. @param {HTMLElement[]} rows */
  show(rows) {
    const wanted = rows.length ? rows : [this.empty];
    for (const row of [...this.#body.rows]) if (!wanted.includes(row)) row.remove();
    wanted.forEach((row, index) => {
      if (this.#body.rows[index] !== row)
        this.#body.insertBefore(row, this.#body.rows[index] ?? null);
    });
  }
}

/** @param {number} ms */
export function duration(ms) {
  const [value, unit] = ms < 1 ? [ms * 1000, "µs"] : ms < 1000 ? [ms, "ms"] : [ms / 1000, "s"];
  return `${Number(value.toPrecision(3))}\u00a0${unit}`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
