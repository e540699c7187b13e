// Picks the view that the address names, and draws the page round it.

import { account } from "./lib/account.js";
import { render } from "./lib/dom.js";
import { onRedraw } from "./lib/redraw.js";
import { link } from "./ui/controls.js";
import { layOut } from "./ui/screen.js";
import { accountBadge, keyForm } from "./ui/sign-in.js";
import { arenaGame } from "./views/arena/game.js";
import { arenaGames } from "./views/arena/games.js";
import { arenaRatings } from "./views/arena/ratings.js";
import { arenaTournament, arenaTournaments } from "./views/arena/tournaments.js";
import { battleshipDuel } from "./views/battleship/duel.js";
import { battleshipOdds } from "./views/battleship/odds.js";
import { bimaru } from "./views/bimaru/view.js";
import { home } from "./views/home.js";
import { job } from "./views/jobs/job.js";
import { jobList } from "./views/jobs/list.js";
import { raceRanking } from "./views/leaderboard/races.js";
import { setRanking } from "./views/leaderboard/sets.js";
import { solverRecords } from "./views/leaderboard/solver.js";
import { penguins } from "./views/penguins/view.js";
import { tileLoop } from "./views/tile-loop/view.js";
import { yote } from "./views/yote/view.js";

/**
 * @type {{ view: import("./ui/screen.js").View, draw: () => import("./ui/screen.js").Screen }[]}
 */
const ROUTES = [
  home,
  bimaru,
  tileLoop,
  yote,
  battleshipOdds,
  battleshipDuel,
  penguins,
  arenaGames,
  arenaGame,
  arenaRatings,
  arenaTournaments,
  arenaTournament,
  setRanking,
  raceRanking,
  solverRecords,
  jobList,
  job,
];

const MENU = {
  bimaru: "Bimaru",
  "tile-loop": "Tile loop",
  yote: "Yote",
  battleship: "Battleship",
  penguins: "Penguins",
  arena: "Arena",
  leaderboard: "Leaderboard",
  jobs: "Jobs",
};

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (element("key-dialog"));

/** @type {(typeof ROUTES)[number] | undefined} */
let current;

function navigate() {
  const [name, query] = location.hash.slice(1).split("?");
  const before = current;
  before?.view.hide();
  current = ROUTES.find(({ view }) => view.name === name) ?? home;
  current.view.show(new URLSearchParams(query), arrivalFrom(before));
  scrollTo(0, 0);
}

/** @param {typeof current} before @returns {import("./lib/view.js").Arrival} */
function arrivalFrom(before) {
  if (before) return before === current ? "from itself" : "from elsewhere";
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return load?.type === "reload" ? "reload" : "from elsewhere";
}

function drawPage() {
  if (!current) return;
  const { view, draw } = current;
  const screen = view.drawWith(() => drawOrApologize(draw));
  document.title = `${screen.title} · solvery`;
  const focused = document.activeElement;
  render(element("view"), layOut(view, screen));
  if (focused?.isConnected === false) focusBoard();
  render(element("menu"), menu(view.name.split("/")[0]));
  render(element("account"), accountBadge());
  render(dialog, keyForm(dialog));
  if (account.isAsking && !dialog.open) dialog.showModal();
  if (!account.isAsking) dialog.close();
}

/** Where the keyboard goes on when the button that it pressed has gone. */
function focusBoard() {
  const cell = document.querySelector(".stage .cell[tabindex='0']");
  if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
}

/**
 * The menu then still works, and the user knows why the view does not.
 * @param {(typeof ROUTES)[number]["draw"]} draw
 * @returns {import("./ui/screen.js").Screen}
 */
function drawOrApologize(draw) {
  try {
    return draw();
  } catch (error) {
    reportError(error);
    const status = { text: `This view could not be drawn, which is our fault: ${error}` };
    return { title: "Sorry", status: { ...status, tone: "bad" } };
  }
}

/** @param {string} section */
function menu(section) {
  return Object.entries(MENU).map(([name, label]) =>
    link(`#${name}`, label, { "aria-current": name === section && "page" }),
  );
}

onRedraw(drawPage);
addEventListener("hashchange", navigate);
// A phone may discard a tab that is out of sight without another event.
document.addEventListener("visibilitychange", () => document.hidden && current?.view.save());
addEventListener("pagehide", () => current?.view.save());
dialog.addEventListener("cancel", () => account.stopAsking());
navigate();
account.check();
