// The arena's first screen: a game against a level, the games in play, and all the others.

import { account } from "../../lib/account.js";
import { shellWord, withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { asChoices } from "../../lib/words.js";
import {
  choiceField,
  code,
  form,
  nameField,
  note,
  panel,
  submit,
  textField,
} from "../../ui/controls.js";
import { PAGE_SIZE, cursorPager } from "../../ui/table.js";
import { LEVELS } from "../yote/rules.js";
import { REFRESH_MS, TABS, gameCard, gameLink, gamesTable, keepSeat } from "./common.js";

const LIVE_GAMES_SHOWN = 6;
const TYPING_PAUSE_MS = 250;
const MINUTE_MS = 60_000;

/** Minutes for the game, and seconds more for each move. @type {[string, string][]} */
const CLOCKS = [
  ["3+2", "3 min + 2 s"],
  ["10+5", "10 min + 5 s"],
  ["60+30", "60 min + 30 s"],
];

const view = new View(
  "arena",
  { player: "", status: "", page: "" },
  { level: "1", side: "", clock: "10+5" },
);

export const arenaGames = { view, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { player, status, page } = view.state;
  const name = player.trim();
  const gamesWith = (/** @type {Record<string, string | number>} */ filters) =>
    view.poll(
      withQuery("/v1/arena/games", { player: name, ...filters }),
      REFRESH_MS,
      name ? TYPING_PAUSE_MS : 0,
    );
  const live = gamesWith({ status: "playing", limit: LIVE_GAMES_SHOWN });
  const all = gamesWith({ status, cursor: page, limit: PAGE_SIZE });
  const statuses = asChoices(["waiting", "playing", "finished", "aborted"]);
  return {
    title: "Yote arena",
    tabs: TABS,
    lead: note(
      "Bots and people play rated games of Yote here, against each other and our eight levels.",
    ),
    tools: playForm(),
    body: [
      h(
        "div",
        {},
        live?.games.length > 0 && [
          h("h2", {}, "Live"),
          h("div", { class: "cards small" }, live.games.map(gameCard)),
        ],
      ),
      h("h2", {}, "Games"),
      form(
        textField("Player", view.filter("player"), {
          placeholder: "An exact name",
          maxlength: 100,
        }),
        choiceField("Status", view.filter("status"), [["", "any"], ...statuses]),
      ),
      gamesTable(
        all?.games,
        name || status || page ? "No game fits these filters." : "Nobody has played yet.",
      ),
      cursorPager(view, all?.next, { first: "Newest", later: "Older" }),
      botPanel(),
    ],
  };
}

function playForm() {
  return form(
    nameField({ required: true, pattern: ".*\\S.*" }),
    choiceField("Opponent", view.field("level"), LEVELS),
    choiceField("Your side", view.field("side"), [
      ["", "Either"],
      ["O", "White"],
      ["X", "Black"],
    ]),
    choiceField("Clock", view.field("clock"), CLOCKS),
    submit("Play", play, { class: "primary" }),
  );
}

function play() {
  const { level, side, clock } = view.fields;
  const [minutes, seconds] = clock.split("+").map(Number);
  const request = {
    submitter: account.name,
    opponent: `level-${level}`,
    side: side || undefined,
    clock: { initial_ms: minutes * MINUTE_MS, increment_ms: seconds * 1000 },
  };
  // If the reply is lost, Try again gets the same seat and not a second game.
  const headers = { "idempotency-key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  view.act("Taking a seat…", async (task) => {
    const game = await task.call("/v1/arena/games", request, headers);
    keepSeat(game);
    location.hash = gameLink(game.id);
  });
}

function botPanel() {
  const name = shellWord(account.name ?? "Ada");
  const command = `python3 examples/yote_arena_bot.py ${location.origin} ${name} --opponent level-1 --games 5`;
  return panel("Enter a bot", [
    note(
      "Copy the example bot from solvery's source, and improve its function ",
      h("code", {}, "choose"),
      ".",
    ),
    code(command),
    account.serverHasKeys && note("Put your API key in SOLVERY_KEY first."),
  ]);
}
