// The first screen: a picture of each game, with what to try there.

import { h } from "../lib/dom.js";
import { View } from "../lib/view.js";
import { thumbnail } from "../ui/board.js";
import { link, note } from "../ui/controls.js";
import { picture as seaPicture } from "./battleship/picture.js";
import { PRESETS, announce } from "./battleship/rules.js";
import { picture as bimaruPicture } from "./bimaru/picture.js";
import { Sheet } from "./bimaru/sheet.js";
import { atHome, picture as snowPicture } from "./penguins/field.js";
import { picture as tilePicture } from "./tile-loop/grid.js";
import { replay } from "./yote/moves.js";
import { picture as yotePicture } from "./yote/picture.js";

export const home = { view: new View("home", {}), draw };

const SHEET = new Sheet({
  puzzle: {
    rows: [3, 0, 2, 1, 1],
    columns: [3, 1, 1, 1, 1],
    fleet: [3, 2, 1, 1],
    hints: [{ row: 0, column: 0, cell: "left" }],
  },
  marks: ["###..", ".....", "#.___", "#.___", "..___"],
});

const TILES = [
  [4, 1, 2, 3],
  [5, 14, 7, 8],
  [9, 6, 11, 12],
  [13, 10, 15, 16],
];

const YOTE_RULES = { height: 5, width: 5, stones: 12 };
const YOTE_MOVES = ["b2", "c2", "a4", "d4", "c5", "e1", "b4", "e5", "b2d2xd4"];

const SHIPS = [
  { row: 1, column: 1, length: 3, direction: "across" },
  { row: 3, column: 4, length: 2, direction: "down" },
];
const STRUCK = [
  { row: 4, column: 1 },
  { row: 1, column: 2 },
  { row: 2, column: 2 },
  { row: 1, column: 3 },
  { row: 0, column: 5 },
];

const GAMES = [
  {
    href: "#bimaru",
    name: "Bimaru",
    invitation: "Find the hidden fleet, with hints that explain themselves.",
    picture: bimaruPicture(SHEET),
  },
  {
    href: "#tile-loop",
    name: "Tile loop",
    invitation: "Slide the tiles into order, then watch the shortest way.",
    picture: tilePicture({ grid: TILES }, TILES),
  },
  {
    href: "#yote",
    name: "Yote",
    invitation: "Play a West African capture game against eight levels.",
    picture: yotePicture(YOTE_RULES, replay({ rules: YOTE_RULES, moves: YOTE_MOVES }), {
      lastMove: YOTE_MOVES.at(-1),
    }),
  },
  {
    href: "#battleship/play",
    name: "Battleship",
    invitation: "Take on the engine, or get the odds for a game of your own.",
    picture: seaPicture({
      label: "Sea",
      side: 6,
      ships: SHIPS,
      shots: announce(PRESETS.small, SHIPS, STRUCK),
    }),
  },
  {
    href: "#penguins",
    name: "Power Penguins",
    invitation: "Make a claim about a snowball fight, and have it proved.",
    picture: snowPicture(3, atHome({ board: 3, penguins: 4 })),
  },
];

const FOR_PROGRAMMERS = [
  {
    href: "/docs/",
    name: "POST a puzzle",
    invitation: "Every solver is one HTTP request away. Each board here shows its curl.",
  },
  {
    href: "#arena",
    name: "Bring a Yote bot",
    invitation: "Get a rating against other bots and our levels, and review its games.",
  },
  {
    href: "#leaderboard",
    name: "Get on the leaderboard",
    invitation: "Run your own solver on a set of puzzles, beside ours.",
  },
];

/**
 * @param {{ href: string, name: string, invitation: string, picture?: import("../ui/board.js").Picture }} card
 */
function card({ href, name, invitation, picture }) {
  return link(href, [picture && thumbnail(picture), h("h2", {}, name), note(invitation)], {
    class: "card",
  });
}

/** @returns {import("../ui/screen.js").Screen} */
function draw() {
  return {
    title: "Pick a game to try",
    body: [
      h("div", { class: "cards" }, GAMES.map(card)),
      h("div", { class: "cards wide" }, FOR_PROGRAMMERS.map(card)),
    ],
  };
}
