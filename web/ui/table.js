// Tables, and the links between their pages.

import { h } from "../lib/dom.js";
import { link, note } from "./controls.js";

export const PAGE_SIZE = 25;
/** The most entries that the server gives of a list with no cursor. */
const MOST_ENTRIES = 1000;

/**
 * @typedef {import("../lib/dom.js").Content} Content
 * @typedef {import("../lib/view.js").View<{ page: string } & Record<string, string>, any>} Paged
 */

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} heading
 * @property {(item: Item, index: number) => Content} cell
 * @property {string} [class] `number` stays on one line, and `minor` is left out on a phone.
 */

/**
 * @template [Item=any]
 * @param {object} table
 * @param {string} table.caption
 * @param {Column<Item>[]} table.columns
 * @param {Item[] | undefined} table.items Undefined until they have come.
 * @param {Content} [table.whenEmpty]
 * @param {(item: Item) => string} [table.keyOf] Keeps a row's buttons with it as the list moves.
 */
export function table({ caption, columns, items, whenEmpty, keyOf }) {
  if (!items) return null;
  if (!items.length) return h("p", { class: "empty" }, whenEmpty);
  const headings = columns.map((column) => h("th", { class: column.class }, column.heading));
  const rows = items.map((item, index) => {
    const cells = columns.map((column) =>
      h("td", { class: column.class }, column.cell(item, index)),
    );
    return h("tr", { key: keyOf?.(item) }, cells);
  });
  const head = h("thead", {}, h("tr", {}, headings));
  return h("table", { "aria-label": caption }, head, h("tbody", {}, rows));
}

/**
 * A user's name, which can neither widen its table nor turn its neighbours round.
 * @param {string | null} name
 */
export const userName = (name) => h("bdi", { class: "name", title: name }, name ?? "anonymous");

/**
 * For a list whose `page` is the server's cursor.
 * @param {Paged} view
 * @param {string | null | undefined} next
 */
export function cursorPager(view, next, { first = "First page", later = "Next page" } = {}) {
  return h(
    "div",
    { class: "pager" },
    view.state.page && link(view.link({ page: "" }), first),
    next && link(view.link({ page: next }), later),
  );
}

/**
 * For a list that has only a `limit`: a page is the end of all that comes up to it.
 * @param {Paged} view
 */
export function countedPages(view) {
  const lastPage = MOST_ENTRIES / PAGE_SIZE;
  const page = Math.min(Math.max(Math.trunc(Number(view.state.page)) || 1, 1), lastPage);
  const end = page * PAGE_SIZE;
  const linkTo = (/** @type {number} */ number) => view.link({ page: `${number}` });
  return {
    /** One more than the page needs tells whether there is another. */
    limit: Math.min(end + 1, MOST_ENTRIES),
    /** @param {any[] | undefined} entries */
    slice: (entries) => entries?.slice(end - PAGE_SIZE, end),
    /** @param {any[] | undefined} entries */
    pager: (entries = []) =>
      h(
        "div",
        { class: "pager" },
        page > 1 && link(linkTo(page - 1), "Previous page"),
        page < lastPage && entries.length > end && link(linkTo(page + 1), "Next page"),
        page === lastPage && note("The list ends at 1,000."),
      ),
  };
}
