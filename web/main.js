import { battleship } from "./views/battleship.js";
import { bimaru } from "./views/bimaru.js";
import { jobs } from "./views/jobs.js";
import { leaderboard } from "./views/leaderboard.js";
import { penguins } from "./views/penguins.js";
import { tileLoop } from "./views/tile-loop.js";
import { yote } from "./views/yote.js";

const builders = new Map(
  Object.entries({ bimaru, "tile-loop": tileLoop, yote, battleship, penguins, jobs, leaderboard }),
);

/**
 * A view is built on its first visit and then kept, so that a game survives a look elsewhere.
 * @type {Map<string, import("./lib/view.js").View>}
 */
const views = new Map();

function route() {
  const name = builders.has(location.hash.slice(1)) ? location.hash.slice(1) : "bimaru";
  const view = views.get(name) ?? (builders.get(name) ?? bimaru)();
  views.set(name, view);
  document.querySelector("main")?.replaceChildren(view.element);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  view.onShow();
}

addEventListener("hashchange", route);
route();
