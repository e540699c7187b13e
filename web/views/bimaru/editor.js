// Typing in a puzzle of one's own.

import { h } from "../../lib/dom.js";
import { range, samePlace } from "../../lib/places.js";
import { asChoices } from "../../lib/words.js";
import { focusCell } from "../../ui/board.js";
import { choiceField, form, note, row, submit, textField } from "../../ui/controls.js";
import { FIRST_PUZZLE } from "./samples.js";
import { Sheet, isVariant, noMarks } from "./sheet.js";
import { HINTS, MOST_LINES, fresh, game } from "./state.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {import("./sheet.js").Puzzle} Puzzle
 */

/** The letters of the grid format. @type {Record<string, string | null | undefined>} */
const HINT_KEYS = {
  w: "water",
  "~": "water",
  o: "circle",
  c: "circle",
  t: "top",
  "^": "top",
  b: "bottom",
  v: "bottom",
  l: "left",
  "<": "left",
  r: "right",
  ">": "right",
  m: "middle",
  "#": "ship",
  Delete: null,
  Backspace: null,
};

const LENGTHS = /^[\s,]*(?:(?:[1-9]|[12]\d|3[0-2])(?:[\s,]+|$)){0,1024}$/;

/** The properties of a field for a fleet. */
export const FLEET_INPUT = {
  pattern: LENGTHS.source,
  title: "The ships' lengths from 1 to 32, such as 4, 3, 3, 2",
};

/** @param {string} text */
export const lengthsIn = (text) => (text.match(/\d+/g) ?? []).map(Number);

/** @param {import("./state.js").State} state */
export function startEditing(state) {
  game.load({ ...state, editor: { fleet: state.puzzle.fleet.join(", ") } });
  // Once it is drawn, typing can begin at the first clue.
  queueMicrotask(() =>
    /** @type {HTMLElement | null} */ (document.querySelector("input.clue"))?.focus(),
  );
}

/** @param {{ height: number, width: number }} size @param {number[]} fleet */
export function startBlank({ height, width }, fleet) {
  const isUsual = !fleet.length && height === 10 && width === 10;
  startEditing(
    fresh({
      rows: Array(height).fill(null),
      columns: Array(width).fill(null),
      fleet: isUsual ? FIRST_PUZZLE.fleet : fleet,
      hints: [],
    }),
  );
}

/**
 * The marks stay, as far as the board still reaches.
 * @param {Partial<Puzzle>} changes
 * @param {unknown} [gesture]
 */
function edit(changes, gesture) {
  const puzzle = { ...game.state.puzzle, ...changes };
  const marks = noMarks(puzzle).map((blanks, row) =>
    ((game.state.marks[row] ?? "") + blanks).slice(0, blanks.length),
  );
  game.change({ puzzle, marks }, gesture);
}

/** @param {Place} place @param {string | null | undefined} cell */
function setHint(place, cell) {
  const others = game.state.puzzle.hints.filter((hint) => !samePlace(hint, place));
  edit({ hints: cell ? [...others, { ...place, cell }] : others });
}

/** @type {import("../../ui/board.js").Handlers} */
export const EDITING = {
  onPick(place) {
    if (!new Sheet(game.state).contains(place)) return;
    const hint = game.state.puzzle.hints.find((hint) => samePlace(hint, place));
    setHint(place, HINTS[HINTS.indexOf(hint?.cell ?? "") + 1]);
  },

  onKey(place, key) {
    const isHint = new Sheet(game.state).contains(place) && HINT_KEYS[key] !== undefined;
    if (isHint) setHint(place, HINT_KEYS[key]);
    return isHint;
  },
};

/**
 * A clue as a field. The focus moves on once no more digits could follow.
 * @param {Sheet} sheet @param {Place} place
 */
export function clueInput(sheet, place) {
  const isColumn = place.row === sheet.height;

  /** @param {import("../../ui/controls.js").InputEvent} event */
  function oninput({ currentTarget: input }) {
    const digits = input.value.replace(/\D/g, "").slice(0, 4);
    const clue = digits ? Number(digits) : null;
    const { rows, columns } = game.state.puzzle;
    const changes = isColumn
      ? { columns: columns.with(place.column, clue) }
      : { rows: rows.with(place.row, clue) };
    edit(changes, `clue ${place.row},${place.column}`);
    const isWhole = clue !== null && (clue === 0 || clue * 10 > largestClue(sheet, place));
    if (isWhole || /[\s,?]/.test(input.value)) focusCell(input, nextClue(sheet, place));
  }

  /** @param {KeyboardEvent & { currentTarget: HTMLInputElement }} event */
  function onkeydown({ key, currentTarget: input }) {
    if (key === "Enter") focusCell(input, nextClue(sheet, place));
  }

  const selectAll = (/** @type {import("../../ui/controls.js").InputEvent} */ event) =>
    event.currentTarget.select();
  const value = `${sheet.clue(place) ?? ""}`;
  const listeners = { oninput, onkeydown, onfocus: selectAll, onclick: selectAll };
  return { value, inputmode: "numeric", placeholder: "?", ...listeners };
}

/**
 * Down the rows, along the columns, and round again.
 * @param {Sheet} sheet
 * @param {Place} place
 * @returns {Place}
 */
function nextClue({ height, width }, { row, column }) {
  if (row < height) return { row: row + 1, column: row + 1 < height ? width : 0 };
  return column + 1 < width ? { row, column: column + 1 } : { row: 0, column: width };
}

/**
 * The longest ships in a row, with a cell between each two.
 * @param {Sheet} sheet
 * @param {Place} place
 */
function largestClue(sheet, place) {
  if (sheet.puzzle.weights) return Infinity;
  const cells = sheet.lineOf(place).length;
  let clue = 0;
  let room = cells;
  for (const length of sheet.puzzle.fleet.toSorted((a, b) => b - a)) {
    clue += Math.max(0, Math.min(length, room));
    room -= length + 1;
  }
  return clue || cells;
}

/** @param {"rows" | "columns"} lines @returns {import("../../lib/view.js").Binding<string>} */
function sideOf(lines) {
  const clues = game.state.puzzle[lines];
  /** @param {string} value */
  function set(value) {
    const resized = {
      ...game.state.puzzle,
      [lines]: range(Number(value)).map((line) => clues[line] ?? null),
    };
    const { rows, columns, hints } = resized;
    edit({
      rows,
      columns,
      hints: hints.filter(({ row, column }) => row in rows && column in columns),
    });
  }
  return { value: `${clues.length}`, set };
}

/** @param {string} text */
function setFleet(text) {
  const { puzzle } = game.state;
  const fleet = LENGTHS.test(text) ? lengthsIn(text) : puzzle.fleet;
  game.change({ puzzle: { ...puzzle, fleet }, editor: { fleet: text } }, "fleet");
}

/**
 * Neither button works while the fleet cannot be read, so no answer is about an earlier one.
 * @param {string} fleet @param {() => void} solve @param {import("../../lib/dom.js").Content} more
 */
export function editorForm(fleet, solve, more) {
  const sides = asChoices(range(MOST_LINES).map((line) => line + 1));
  return form(
    !isVariant(game.state.puzzle) && [
      choiceField("Height", sideOf("rows"), sides),
      choiceField("Width", sideOf("columns"), sides),
    ],
    textField(
      "Fleet",
      { value: fleet, set: setFleet },
      { ...FLEET_INPUT, required: true, placeholder: "Such as 3, 2, 2, 1" },
    ),
    row(
      submit("Done", () => game.change({ editor: null }), { class: "primary" }),
      submit("Solve", solve),
      more,
    ),
  );
}

export const editorHelp = () =>
  note(
    "Space leaves a clue hidden, or ends one that could have more digits. On a cell, type ",
    h("kbd", {}, "~ o ^ v < > m #"),
    " for water, a single, an end, a middle or any ship cell. Delete takes the hint away.",
  );
