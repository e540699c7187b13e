// Checks of JSON that comes from a link or from storage, and so may be anything.

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
export const truth = (value) => typeof value === "boolean";

/** @param {number} least @param {number} most @returns {Shape} */
export const integer = (least, most) => (value) =>
  Number.isInteger(value) && least <= value && value <= most;

/** @param {RegExp} pattern @returns {Shape} */
export const text = (pattern) => (value) => typeof value === "string" && pattern.test(value);

/** @param {readonly unknown[]} choices @returns {Shape} */
export const oneOf = (choices) => (value) => choices.includes(value);

/** Any whole number from 0. */
export const count = integer(0, Number.MAX_SAFE_INTEGER);

/**
 * For a state's own fields: one that is left out would keep the state before's value.
 * @param {Shape} shape
 * @returns {Shape}
 */
export const nullable = (shape) => (value) => value === null || shape(value);

/** It may be null or left out. @param {Shape} shape @returns {Shape} */
export const optional = (shape) => (value) => value === null || value === undefined || shape(value);

/** @param {Shape} item @param {number} most @returns {Shape} */
export const list = (item, most) => (value) =>
  Array.isArray(value) && value.length <= most && value.every(item);

/**
 * An object with no other fields.
 * @param {Record<string, Shape>} fields
 * @param {Shape} agree Whether the fields, each of which is right, also fit each other.
 * @returns {Shape}
 */
export const record =
  (fields, agree = () => true) =>
  (value) =>
    value instanceof Object &&
    Object.keys(value).every((name) => Object.hasOwn(fields, name)) &&
    Object.entries(fields).every(([name, shape]) => shape(value[name])) &&
    agree(value);

/** @param {ArrayLike<unknown>[]} rows @param {number} height @param {number} width */
export const hasSize = (rows, height, width) =>
  rows.length === height && rows.every((row) => row.length === width);
