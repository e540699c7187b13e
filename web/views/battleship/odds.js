// Advice in a game against someone else: the user enters each shot's result.

import { Game } from "../../lib/game.js";
import { placeName, samePlace } from "../../lib/places.js";
import { count, integer, list, nullable, oneOf, optional, record, truth } from "../../lib/shape.js";
import { capitalized, counted } from "../../lib/words.js";
import { board } from "../../ui/board.js";
import {
  bullets,
  button,
  checkbox,
  form,
  note,
  numberField,
  panel,
  row,
  segments,
  submit,
  undoAndRedo,
} from "../../ui/controls.js";
import { fleetList, shipsLeft } from "../../ui/fleet.js";
import { picture } from "./picture.js";
import {
  PLACE_FIELDS,
  PRESETS,
  TABS,
  describeRules,
  resultText,
  rulesChoice,
  sunkLengths,
} from "./rules.js";
import { drawTrace } from "./trace.js";

/**
 * @typedef {import("./rules.js").Shot} Shot
 * @typedef {object} State
 * @property {string} rules A preset.
 * @property {Shot[]} shots In the order in which they were made, which matters to sinkings.
 * @property {boolean} isHidden Whether the fleet is taken to be hidden with care.
 * @property {import("./trace.js").Trace | null} trace
 */

const shotShape = record({
  ...PLACE_FIELDS,
  result: oneOf(["miss", "hit", "sunk"]),
  length: optional(integer(1, 16)),
});

const game = new Game("battleship", {
  initial: /** @type {State} */ ({ rules: "classic", shots: [], isHidden: false, trace: null }),
  shape: record({
    rules: oneOf(Object.keys(PRESETS)),
    shots: list(shotShape, 100),
    isHidden: truth,
    trace: nullable(record({ misses: count, seed: count, frame: count })),
  }),
  fields: { result: "miss", misses: "30" },
});

export const battleshipOdds = { view: game, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { rules, shots, trace } = game.state;
  const preset = PRESETS[rules];
  const heading = { title: "Battleship", tabs: TABS };
  if (trace) return { ...heading, ...drawTrace(game, trace) };

  const odds = result("analyze", { rules, shots });
  const opponent = game.state.isHidden ? "hides" : "random";
  // With a fixed seed, and time to finish on a busy server, a reload or a link gets the same advice.
  const advice = result("move", { rules, shots, opponent, seed: 1, time_limit_ms: 5000 });
  const sea = picture({
    label: "Sea",
    side: preset.side,
    shots,
    chances: odds?.layouts === "0" ? null : odds?.probability,
    marked: { best: advice?.shot, wrong: shots[odds?.conflict] },
  });
  return {
    ...heading,
    board: board(sea, { onPick: enterShot }),
    tools: [
      preset.announcesSunk && fleetList("Afloat", shipsLeft(preset.fleet, sunkLengths(shots))),
      segments("A click is a", { ...game.field("result"), value: resultInHand() }, results()),
      row(
        undoAndRedo(game),
        button("Clear", () => game.change({ shots: [] })),
      ),
    ],
    status: statusOf(odds, advice),
    body: [shotsPanel(), settingsPanel(), tracePanel()],
  };
}

/** @param {string} operation @param {object} request */
function result(operation, request) {
  return game.queryJob(`battleship/${operation}`, request).value?.result;
}

/** @param {any} odds @param {any} advice @returns {import("../../lib/status.js").Status} */
function statusOf(odds, advice) {
  const { shots } = game.state;
  if (!odds) return { text: "Counting…", tone: "busy" };
  if (!odds.probability) return { text: "The time ran out before the layouts were counted." };
  if (odds.layouts === "0") {
    const shot = shots[odds.conflict];
    const blame =
      shot && `Shot ${odds.conflict + 1}, at ${placeName(shot)}, or an earlier one is wrong.`;
    return { text: `No layout fits these shots. ${blame ?? ""}`, tone: "bad" };
  }
  if (advice?.reason === "game_over") return { text: "The whole fleet is sunk.", tone: "good" };
  const layouts = counted(BigInt(odds.layouts), "layout fits", "layouts fit");
  const praise = advice?.optimal ? "Best" : "Suggested";
  const best = advice?.shot ? ` ${praise} shot: ${placeName(advice.shot)}.` : "";
  const help = shots.length
    ? "To correct a shot, pick its result and click it again."
    : "Each cell has its chance of a ship, in percent. Pick a result, and click where you shot.";
  return { text: `${odds.exact ? "Exactly" : "About"} ${layouts}.${best}`, detail: note(help) };
}

/** What can be announced under the rules. @returns {[string, string][]} */
function results() {
  const { fleet, announcesSunk } = PRESETS[game.state.rules];
  const lengths = announcesSunk ? [...new Set(fleet)].reverse() : [];
  const texts = ["miss", "hit", ...lengths.map((length) => `sunk ${length}`)];
  return texts.map((text) => [text, capitalized(text)]);
}

function resultInHand() {
  return results().some(([text]) => text === game.fields.result) ? game.fields.result : "miss";
}

/**
 * A corrected shot keeps its place in the order.
 * @param {import("../../lib/places.js").Place} place
 */
function enterShot(place) {
  const { shots } = game.state;
  const [result, length] = resultInHand().split(" ");
  const shot = { ...place, result, ...(length && { length: Number(length) }) };
  const index = shots.findIndex((other) => samePlace(other, place));
  if (index < 0) return game.change({ shots: [...shots, shot] });
  const isRepeat = resultText(shots[index]) === resultText(shot);
  game.change({ shots: isRepeat ? shots.toSpliced(index, 1) : shots.with(index, shot) });
}

function shotsPanel() {
  const shots = game.state.shots.map(
    (shot, index) => `${index + 1}. ${placeName(shot)} ${resultText(shot)}`,
  );
  return panel("Shots so far", [
    note(shots.join(" · ") || "There are none."),
    note("Clicking a shot with the result that it has takes it back."),
  ]);
}

function settingsPanel() {
  const { rules, isHidden } = game.state;
  return panel("Rules", [
    form(
      rulesChoice({ value: rules, set: (rules) => game.change({ rules, shots: [] }) }),
      checkbox("Advise against someone who hides ships with care", {
        value: isHidden,
        set: (isHidden) => game.change({ isHidden }),
      }),
    ),
    bullets(describeRules(PRESETS[rules])),
  ]);
}

function tracePanel() {
  const seed = () => Math.floor(Math.random() * 1e6);
  const start = () =>
    game.load({
      ...game.state,
      trace: { misses: Number(game.fields.misses), seed: seed(), frame: 0 },
    });
  const content = form(
    numberField("Misses in all", game.field("misses"), 0, 100),
    submit("Make a trace", start),
    note("A trace is a fleet and a whole game that begins with these shots."),
  );
  return panel("A whole game from here", content);
}
