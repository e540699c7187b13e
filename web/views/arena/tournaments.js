// The list of tournaments, and one with its standings.

import { shellWord, withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { counted, dateAndTime } from "../../lib/words.js";
import { code, link, note, panel } from "../../ui/controls.js";
import { PAGE_SIZE, cursorPager, table, userName } from "../../ui/table.js";
import {
  RECORD_COLUMNS,
  REFRESH_MS,
  TABS,
  gamesTable,
  playerLink,
  tournamentLink,
} from "./common.js";

const listView = new View("arena/tournaments", { page: "" });
const oneView = new View("arena/tournament", { name: "", page: "" });

export const arenaTournaments = { view: listView, draw: drawList };
export const arenaTournament = { view: oneView, draw: drawOne };

/** @param {any} tournament */
function progress({ finished, games_left, games_playing }) {
  if (finished) return "Finished";
  return `${counted(games_playing, "game")} in play, ${games_left} to begin`;
}

/** @returns {import("../../ui/screen.js").Screen} */
function drawList() {
  const path = withQuery("/v1/arena/tournaments", {
    cursor: listView.state.page,
    limit: PAGE_SIZE,
  });
  const page = listView.poll(path, REFRESH_MS);
  const list = table({
    caption: "Tournaments",
    items: page?.tournaments,
    whenEmpty: "There are no tournaments yet.",
    keyOf: ({ name }) => name,
    columns: [
      { heading: "Name", cell: ({ name }) => tournamentLink(name) },
      { heading: "State", cell: progress },
      { heading: "Made", class: "number minor", cell: ({ created_at }) => dateAndTime(created_at) },
    ],
  });
  const request = shellWord('{"name": "cup", "players": ["Ada", "Grace", "level-3"]}');
  const making = panel("Make a tournament", [
    note("If the server has API keys, add an organiser's as a bearer token."),
    code(`curl ${location.origin}/v1/arena/tournaments -d ${request}`),
  ]);
  return {
    title: "Yote arena",
    tabs: TABS,
    lead: note("In a tournament, everyone plays everyone else with each side."),
    body: [list, cursorPager(listView, page?.next, { first: "Newest", later: "Older" }), making],
  };
}

/** @returns {import("../../ui/screen.js").Screen} */
function drawOne() {
  const { name, page } = oneView.state;
  const tournament = oneView.poll(
    `/v1/arena/tournaments/${encodeURIComponent(name || "-")}`,
    REFRESH_MS,
  );
  const heading = { title: "Yote arena", tabs: TABS, tab: listView.name };
  if (!tournament) return { ...heading, body: link("#arena/tournaments", "All tournaments") };

  const gamesPath = withQuery("/v1/arena/games", {
    tournament: name,
    cursor: page,
    limit: PAGE_SIZE,
  });
  const games = oneView.poll(gamesPath, REFRESH_MS);
  const standings = table({
    caption: "Standings",
    items: tournament.standings,
    columns: [
      { heading: "Rank", class: "number", cell: ({ rank }) => rank },
      { heading: "Player", cell: ({ player }) => playerLink(player) },
      { heading: "Points", class: "number", cell: ({ points }) => h("b", {}, points) },
      ...RECORD_COLUMNS,
    ],
  });
  const command = `python3 examples/yote_arena_bot.py ${location.origin} NAME --tournament ${shellWord(name)}`;
  return {
    ...heading,
    body: [
      h("h2", {}, userName(name)),
      note(
        `${progress(tournament)}. Each pair plays ${counted(tournament.games_per_pair, "game")}.`,
      ),
      standings,
      h("h2", {}, "Games"),
      gamesTable(games?.games, "No game has begun."),
      cursorPager(oneView, games?.next, { first: "Newest", later: "Older" }),
      !tournament.finished && panel("Play your games", code(command)),
    ],
  };
}
