// A game against the engine. The page is the referee, and tells the engine only its shots' results.

import { Game } from "../../lib/game.js";
import { hasPlace, placeName } from "../../lib/places.js";
import { integer, list, oneOf, record } from "../../lib/shape.js";
import { counted } from "../../lib/words.js";
import { board, inset } from "../../ui/board.js";
import { bullets, button, form, note, panel, row, undoAndRedo } from "../../ui/controls.js";
import { fleetList, shipsLeft } from "../../ui/fleet.js";
import { drawArranging } from "./arranging.js";
import { picture } from "./picture.js";
import {
  PLACE_FIELDS,
  PRESETS,
  TABS,
  announce,
  describeRules,
  isSunk,
  resultText,
  rulesChoice,
  sunkLengths,
} from "./rules.js";

/**
 * @typedef {import("../../lib/places.js").Place} Place
 * @typedef {import("./rules.js").Shot} Shot
 * @typedef {{ ships: import("./rules.js").Ship[], struck: Place[] }} Waters A fleet, and the shots at it.
 * @typedef {{ rules: string, own: Waters, enemy: Waters, phase: "arranging" | "shooting" }} State
 */

const SHORTEST_TURN_MS = 350;

const shipShape = record({
  ...PLACE_FIELDS,
  length: integer(1, 5),
  direction: oneOf(["across", "down"]),
});
const watersShape = record({ ships: list(shipShape, 10), struck: list(record(PLACE_FIELDS), 100) });

/** The fleets are hidden when it is first drawn. @param {string} rules @returns {State} */
function fresh(rules) {
  const empty = { ships: [], struck: [] };
  return { rules, own: empty, enemy: empty, phase: "shooting" };
}

const game = new Game("battleship/play", {
  initial: fresh("classic"),
  shape: record({
    rules: oneOf(Object.keys(PRESETS)),
    own: watersShape,
    enemy: watersShape,
    phase: oneOf(["arranging", "shooting"]),
  }),
  fields: {},
});

export const battleshipDuel = { view: game, draw };

/** @param {Waters} waters */
const isLost = ({ ships, struck }) =>
  ships.length > 0 && ships.every((ship) => isSunk(ship, struck));

/** @param {Waters} waters */
const shotsAt = ({ ships, struck }) => announce(PRESETS[game.state.rules], ships, struck);

const isOver = () => isLost(game.state.own) || isLost(game.state.enemy);

function isOwnTurn() {
  const { own, enemy } = game.state;
  return enemy.ships.length > 0 && own.struck.length >= enemy.struck.length && !isOver();
}

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { rules, own, enemy, phase } = game.state;
  const preset = PRESETS[rules];
  const heading = { title: "Battleship", tabs: TABS };
  if (phase === "arranging") return { ...heading, ...drawArranging(game, hide) };

  haveEngineAct();
  const wrecks = enemy.ships.filter((ship) => preset.announcesSunk && isSunk(ship, enemy.struck));
  const target = picture({
    label: "The engine's sea",
    side: preset.side,
    shots: shotsAt(enemy),
    ships: isOver() ? enemy.ships : wrecks,
    marked: { latest: enemy.struck.at(-1), best: game.passing.best },
  });
  const home = picture({
    label: "Your sea",
    side: preset.side,
    shots: shotsAt(own),
    ships: own.ships,
    marked: { latest: own.struck.at(-1) },
  });
  const arrange = () => game.change({ phase: "arranging" });
  return {
    ...heading,
    board: board(target, { onPick: shoot }),
    tools: [
      preset.announcesSunk &&
        fleetList("To sink", shipsLeft(preset.fleet, sunkLengths(shotsAt(enemy)))),
      row(
        enemy.struck.length
          ? button("New game", () => game.load(fresh(rules)), { key: "new" })
          : button("Arrange fleet", arrange, { key: "arrange", disabled: !isOwnTurn() }),
        button("Hint", hint, { disabled: !isOwnTurn() }),
        undoAndRedo(game),
      ),
    ],
    status: status(),
    body: [
      inset("Your fleet", home),
      panel("Rules", [
        form(rulesChoice({ value: rules, set: (rules) => game.load(fresh(rules)) })),
        bullets([
          ...describeRules(preset),
          "You shoot first, and the turn passes after each shot. The first to sink the other's fleet wins.",
          "The engine hears the results of its shots, and sees nothing else of your fleet.",
        ]),
      ]),
    ],
  };
}

/** Hides the fleets, or answers the player's shot, if either is due. */
function haveEngineAct() {
  const { rules, own, enemy } = game.state;
  if (!enemy.ships.length) {
    game.effect(["hide", rules], async (task) => {
      const [ours, theirs] = await Promise.all([hide(task), hide(task)]);
      game.amend({ own: { ships: ours, struck: [] }, enemy: { ships: theirs, struck: [] } });
    });
  } else if (!isOwnTurn() && !isOver()) {
    game.effect(["answer", rules, own], async (task) => {
      const [place] = await Promise.all([bestShot(task, own), task.sleep(SHORTEST_TURN_MS)]);
      game.amend({ own: { ...own, struck: [...own.struck, place] } });
    });
  }
}

/** @returns {import("../../lib/status.js").Status} */
function status() {
  const { own, enemy } = game.state;
  if (!enemy.ships.length) return { text: "Hiding the fleets…", tone: "busy" };
  const shots = counted(enemy.struck.length, "shot");
  if (isLost(enemy)) return { text: `You win, in ${shots}.`, tone: "good" };
  if (isLost(own)) return { text: `The engine wins, in ${shots}. Its fleet is shown.` };

  const yours = report("Your", shotsAt(enemy).at(-1));
  if (!isOwnTurn()) return { text: "The engine is aiming…", tone: "busy", detail: note(yours) };
  const text = enemy.struck.length ? "Your turn." : "Click a cell to fire at the engine's fleet.";
  return { text, detail: note(yours, report("The engine's", shotsAt(own).at(-1))) };
}

/** @param {string} whose @param {Shot | undefined} shot */
const report = (whose, shot) =>
  shot && `${whose} shot at ${placeName(shot)}: ${resultText(shot)}. `;

/** @param {import("../../lib/task.js").Task} task @returns {Promise<Waters["ships"]>} */
async function hide(task) {
  const { result } = await task.job("battleship/hide", { rules: game.state.rules });
  if (result.outcome !== "found") throw new Error("no fleet was hidden in time");
  return result.ships;
}

/**
 * @param {import("../../lib/task.js").Task} task
 * @param {Waters} waters
 * @returns {Promise<Place>}
 */
async function bestShot(task, waters) {
  const request = { rules: game.state.rules, shots: shotsAt(waters), opponent: "hides" };
  const { shot } = (await task.job("battleship/move", request)).result;
  if (!shot) throw new Error("this fleet breaks the rules, so start a new game");
  return { row: shot.row, column: shot.column };
}

/** @param {Place} place */
function shoot(place) {
  const { enemy } = game.state;
  if (!isOwnTurn() || hasPlace(enemy.struck, place)) return;
  game.change({ enemy: { ...enemy, struck: [...enemy.struck, place] } });
}

function hint() {
  game.act("Aiming…", async (task) => {
    const best = await bestShot(task, game.state.enemy);
    game.remark({ best });
    game.say(`The engine would fire at ${placeName(best)}.`);
  });
}
