// How a sheet looks.

import { h } from "../../lib/dom.js";
import { columnName, hasPlace, placeName, rowName } from "../../lib/places.js";
import { BLANK, WATER } from "./sheet.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {import("../../ui/board.js").Cell} Cell
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {Partial<Record<keyof typeof EMPHASES, Place[]>>} Emphasis The cells that a notice is about.
 */

/** Each is a class, with what a screen reader says of it. */
const EMPHASES = { reason: "a reason", supposed: "supposed", fresh: "new", wrong: "wrong" };

/**
 * @param {Sheet} sheet
 * @param {{ emphasis?: Emphasis, clueInput?: (sheet: Sheet, place: Place) => object }} options
 * @returns {import("../../ui/board.js").Picture}
 */
export function picture(sheet, { emphasis = {}, clueInput } = {}) {
  const { height, width, puzzle } = sheet;
  const hasClues = clueInput || [...puzzle.rows, ...puzzle.columns].some((clue) => clue !== null);
  const margin = hasClues ? 1 : 0;

  /** @param {Place} place @returns {Cell | null} */
  function cell(place) {
    if (place.row === height && place.column === width) return null;
    const plain = sheet.contains(place)
      ? seaCell(sheet, place)
      : { ...clueCell(sheet, place), input: clueInput?.(sheet, place) };
    const stressed = Object.entries(EMPHASES).filter(([name]) =>
      hasPlace(emphasis[/** @type {keyof Emphasis} */ (name)] ?? [], place),
    );
    return {
      ...plain,
      label: [plain.label, ...stressed.map(([, words]) => words)].join(", "),
      classes: [...(plain.classes ?? []), ...stressed.map(([name]) => name)],
    };
  }

  return {
    label: "Bimaru board",
    kind: "bimaru",
    height: height + margin,
    width: width + margin,
    rowLabel: (row) => (row < height ? rowName(row) : ""),
    columnLabel: (column) => (column < width ? columnName(column) : ""),
    cell,
  };
}

/** @param {Sheet} sheet @param {Place} place @returns {Cell} */
function seaCell(sheet, place) {
  const mark = sheet.at(place);
  const given = sheet.given(place);
  const number = sheet.number(place);
  if (number !== undefined) {
    const ships = sheet.around(place).filter((cell) => sheet.isShip(cell)).length;
    return {
      label: `${placeName(place)}: the number ${number}`,
      content: h("span", {}, number),
      classes: ["water", "count", progress(number, ships)],
    };
  }

  const weight = sheet.puzzle.weights?.[place.row][place.column];
  const segment = sheet.segment(place);
  const facts = [
    given ? `${given}, given` : ({ [BLANK]: "blank", [WATER]: "water" }[mark] ?? "ship"),
    segment && `outline ${segment}`,
    weight !== undefined && `weight ${weight}`,
  ];
  const looks = sheet.isShip(place)
    ? ["ship", sheet.shape(place), sheet.axisThrough(place)]
    : [mark === WATER && "water", segment && `outlined ${segment}`];
  return {
    label: `${placeName(place)}: ${facts.filter(Boolean).join(", ")}`,
    content: weight !== undefined && h("span", {}, weight),
    classes: [given && "given", ...looks],
  };
}

/** @param {Sheet} sheet @param {Place} place @returns {Cell} */
function clueCell(sheet, place) {
  const clue = sheet.clue(place);
  const line =
    place.row === sheet.height ? `column ${columnName(place.column)}` : `row ${rowName(place.row)}`;
  return {
    label: `Clue of ${line}: ${clue ?? "not given"}`,
    content: clue ?? "?",
    classes: [
      "clue",
      place.row === sheet.height ? "of-column" : "of-row",
      clue !== null && progress(clue, sheet.total(place)),
    ],
  };
}

/** @param {number} wanted @param {number} placed */
const progress = (wanted, placed) => placed >= wanted && (placed === wanted ? "met" : "over");
