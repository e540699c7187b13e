// What the leaderboards share.

import { bySize } from "../../lib/words.js";
import { choiceField } from "../../ui/controls.js";

export const REFRESH_MS = 3000;

/** @type {[string, string][]} */
export const TABS = [
  ["leaderboard", "Puzzle sets"],
  ["leaderboard/races", "Races"],
  ["leaderboard/solver", "Our solver"],
];

/** @type {Record<string, string>} */
export const GAMES = { bimaru: "Bimaru", "tile-loop": "Tile loop" };

/**
 * Another game has other sizes, so its list starts afresh.
 * @param {import("../../lib/view.js").View<any, any>} view
 */
export function gameChoice(view) {
  const set = (/** @type {string} */ game) => view.amend({ ...view.initial, game });
  return choiceField("Game", { value: view.state.game, set }, Object.entries(GAMES));
}

/** Each once, the smallest first. @param {{ size: string }[]} items @param {string} chosen */
export function sizesOf(items, chosen) {
  return [...new Set([chosen, ...items.map(({ size }) => size)])].filter(Boolean).sort(bySize);
}
