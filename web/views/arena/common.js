// What the arena's views share.

import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { browserStore } from "../../lib/storage.js";
import { dateAndTime, spaced } from "../../lib/words.js";
import { thumbnail } from "../../ui/board.js";
import { link } from "../../ui/controls.js";
import { table, userName } from "../../ui/table.js";
import { readPosition } from "../yote/moves.js";
import { picture } from "../yote/picture.js";

/** @typedef {{ id: string, seat: string, side: import("../yote/moves.js").Side }} Seat */

export const REFRESH_MS = 2000;
/** Well above the unfinished games that a server allows one player. */
const SEATS_KEPT = 50;

/** @type {[string, string][]} */
export const TABS = [
  ["arena", "Games"],
  ["arena/ratings", "Ratings"],
  ["arena/tournaments", "Tournaments"],
];

/** For a browser that keeps nothing. @type {Seat[]} */
let seatsOfThisVisit = [];

/** A seat is the secret that moves are made with, so it is in no link. @returns {Seat[]} */
const seats = () => browserStore.read("seats") ?? seatsOfThisVisit;

/** @param {string} id */
export const seatAt = (id) => seats().find((seat) => seat.id === id);

/** @param {Seat} seat */
export function keepSeat({ id, seat, side }) {
  seatsOfThisVisit = [{ id, seat, side }, ...seats()].slice(0, SEATS_KEPT);
  browserStore.write("seats", seatsOfThisVisit);
}

/** @param {string} id */
export const gameLink = (id) => withQuery("#arena/game", { id });

/** @param {string} name */
export const tournamentLink = (name) =>
  link(withQuery("#arena/tournament", { name }), userName(name));

/** To a player's games. A seat that is still open has no name. @param {string | null} player */
export const playerLink = (player) =>
  player === null ? "nobody yet" : link(withQuery("#arena", { player }), userName(player));

/**
 * The columns that ratings and standings share.
 * @type {import("../../ui/table.js").Column<any>[]}
 */
export const RECORD_COLUMNS = [
  { heading: "Games", class: "number", cell: ({ games }) => games },
  { heading: "Won", class: "number minor", cell: ({ wins }) => wins },
  { heading: "Drawn", class: "number minor", cell: ({ draws }) => draws },
  { heading: "Lost", class: "number minor", cell: ({ losses }) => losses },
];

/** @param {any} game */
function resultOf({ status, outcome }) {
  if (!outcome) return status;
  if (!outcome.winner) return "½–½";
  return outcome.winner === "O" ? "1–0" : "0–1";
}

/** @param {any[] | undefined} games @param {string} whenEmpty */
export function gamesTable(games, whenEmpty) {
  /** @param {any} game */
  const open = ({ id, outcome }) => link(gameLink(id), outcome ? "Replay" : "Open");
  return table({
    caption: "Games",
    items: games,
    whenEmpty,
    keyOf: ({ id }) => id,
    columns: [
      { heading: "White", cell: ({ players }) => playerLink(players.O) },
      { heading: "Black", cell: ({ players }) => playerLink(players.X) },
      { heading: "Result", class: "number", cell: resultOf },
      {
        heading: "By",
        class: "number minor",
        cell: ({ outcome }) => outcome && spaced(outcome.reason),
      },
      { heading: "Moves", class: "number minor", cell: ({ moves }) => moves.length },
      {
        heading: "Begun",
        class: "number minor",
        cell: ({ created_at }) => dateAndTime(created_at),
      },
      { heading: "Game", class: "number", cell: open },
    ],
  });
}

/** A small board that links to its game. @param {any} game */
export function gameCard({ id, rules, position, moves, players }) {
  return link(
    gameLink(id),
    [
      thumbnail(picture(rules, readPosition(rules, position), { lastMove: moves.at(-1) })),
      h("p", {}, userName(players.O), " – ", userName(players.X)),
      seatAt(id) && h("b", {}, "Your game"),
    ],
    { key: id, class: "card" },
  );
}
