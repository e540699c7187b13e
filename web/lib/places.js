// Cells, and their names: a row's letter and a column's number from 1, as in B7. The API counts
// both from 0.

/** @typedef {{ row: number, column: number }} Place */

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** In reading order. @param {number} height @param {number} width @returns {Place[]} */
export const allPlaces = (height, width) =>
  range(height).flatMap((row) => range(width).map((column) => ({ row, column })));

/** @param {Place} place @param {Place | null | undefined} other */
export const samePlace = (place, other) =>
  place.row === other?.row && place.column === other.column;

/** @param {Place[]} places @param {Place} place */
export const hasPlace = (places, place) => places.some((other) => samePlace(place, other));

/** @param {Place} place @param {Place} step @returns {Place} */
export const beside = (place, step) => ({
  row: place.row + step.row,
  column: place.column + step.column,
});

/** A to Z, and then AA. @param {number} row @returns {string} */
export const rowName = (row) =>
  (row < 26 ? "" : rowName(Math.floor(row / 26) - 1)) + String.fromCharCode(65 + (row % 26));

/** @param {number} column */
export const columnName = (column) => `${column + 1}`;

/** @param {Place} place */
export const placeName = ({ row, column }) => rowName(row) + columnName(column);

/**
 * One of the server's sentences, with its lines and cells named as on our boards.
 * @param {string} text
 */
export function withPlaceNames(text) {
  return text.replaceAll(
    /\b(?:row (\d+),? column (\d+)|(row|column) (\d+))/gi,
    (_, row, column, axis, line) => {
      if (!axis) return placeName({ row: Number(row), column: Number(column) });
      const nameOf = axis.toLowerCase() === "row" ? rowName : columnName;
      return `${axis} ${nameOf(Number(line))}`;
    },
  );
}
