// The snow field, and a game's turns in words.

import { h } from "../../lib/dom.js";
import { hasPlace, placeName, samePlace } from "../../lib/places.js";
import { table } from "../../ui/table.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {{ cell: Place | null, facing: string, health: number, points: number, stunned: boolean, cards: Record<string, string> }} Penguin
 * @typedef {{ cell: Place | null, collided: boolean, ball: Place[], hit: number[] }} Action
 * @typedef {{ card: string | null, throw: string }} Choice
 */

const WAYS = ["north", "east", "south", "west"];
const DIAGONALS = ["north-east", "south-east", "south-west", "north-west"];

/** As claims name it. @param {number} seat */
export const penguinName = (seat) => `p${seat}`;

/** @param {{ board: number, penguins: number }} rules @returns {Penguin[]} */
export function atHome({ board, penguins }) {
  const middle = (board - 1) / 2;
  const homes = [
    { row: board - 1, column: middle },
    { row: middle, column: board - 1 },
    { row: 0, column: middle },
    { row: middle, column: 0 },
  ];
  const start = { health: 3, points: 0, stunned: false, cards: {} };
  return homes.slice(0, penguins).map((cell, seat) => ({ ...start, cell, facing: WAYS[seat] }));
}

/**
 * @param {number} side
 * @param {Penguin[]} penguins
 * @param {Action[]} actions
 * @returns {import("../../ui/board.js").Picture}
 */
export function picture(side, penguins, actions = []) {
  const drift = { row: (side - 1) / 2, column: (side - 1) / 2 };

  /** @param {Place} place */
  function cell(place) {
    const seats = [...penguins.keys()].filter((seat) => samePlace(place, penguins[seat].cell));
    const throwers = [...actions.keys()].filter((seat) => hasPlace(actions[seat].ball, place));
    const facts = [
      ...seats.map((seat) => `${penguinName(seat)} facing ${penguins[seat].facing}`),
      ...throwers.map((seat) => `${penguinName(seat)}'s snowball`),
    ];
    const tokens = seats.map((seat) =>
      h("span", { class: ["penguin", `series-${seat}`, penguins[seat].facing] }, penguinName(seat)),
    );
    const balls = throwers.map((seat) => h("span", { class: `series-${seat}` }));
    const isDrift = samePlace(place, drift);
    return {
      label: `${placeName(place)}: ${isDrift ? "the drift" : facts.join(", ") || "snow"}`,
      content: isDrift ? "drift" : [tokens, h("span", { class: "balls" }, balls)],
      classes: [isDrift && "drift", seats.length > 1 && "crowded"],
    };
  }

  return {
    label: "Snow field",
    kind: penguins.length > 2 ? "snow" : "snow for-two",
    height: side,
    width: side,
    cell,
  };
}

/** What each penguin did in a turn, from 1. @param {any} game @param {number} turn */
export function story(game, turn) {
  const before = [game.start, ...game.states][turn - 1].penguins;
  const lines = game.actions[turn - 1].map(
    (/** @type {Action} */ action, /** @type {number} */ seat) => {
      const done = deeds(before[seat], game.turns[turn - 1][seat], action);
      const isOut = game.states[turn - 1].penguins[seat].stunned;
      const words = [...done, ...(isOut ? ["is stunned"] : [])].join(", ");
      return h("li", {}, h("b", { class: `series-${seat}` }, penguinName(seat)), ` ${words}.`);
    },
  );
  return h("ul", { class: "story" }, lines);
}

/** @param {Penguin} before @param {Choice} choice @param {Action} action */
function deeds(before, choice, { cell, collided, hit }) {
  const played = choice.card && before.cards[choice.card] === "held" ? choice.card : null;
  const cards = played ? [`plays ${played}`] : [];
  if (!cell) return [...cards, "returns home"];
  const isSlung = played === "slingshot" || before.cards.slingshot === "armed";
  const way = isSlung ? DIAGONALS[WAYS.indexOf(choice.throw)] : choice.throw;
  return [
    ...cards,
    samePlace(cell, before.cell) ? "stays" : `moves to ${placeName(cell)}`,
    collided ? "collides and cannot throw" : `throws ${way}`,
    ...hit.map((seat) => `hits ${penguinName(seat)}`),
  ];
}

/** @param {Penguin[]} penguins */
export function standings(penguins) {
  /** @param {Penguin} penguin */
  function cardsPlayed({ cards }) {
    const played = Object.entries(cards).filter(([, condition]) => condition !== "held");
    return played.map((card) => card.join(" ")).join(", ") || "all held";
  }
  return table({
    caption: "Penguins",
    items: penguins,
    columns: [
      {
        heading: "Penguin",
        cell: (_, seat) => h("b", { class: `series-${seat}` }, penguinName(seat)),
      },
      {
        heading: "Health",
        cell: ({ health, stunned }) => (stunned ? `${health}, stunned` : health),
      },
      { heading: "Points", cell: ({ points }) => points },
      { heading: "Cards", cell: cardsPlayed },
    ],
  });
}
