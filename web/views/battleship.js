import { Board, samePlace } from "../lib/board.js";
import { group, labelled, note, numberInput, select } from "../lib/dom.js";
import { Stepper } from "../lib/stepper.js";
import { View } from "../lib/view.js";

/** @typedef {import("../lib/board.js").Place & { result: string, length?: number }} Shot */

const PRESETS = {
  classic: "classic, 10x10",
  small: "small, 6x6",
  russian: "russian, 10x10, ships apart",
  "sea-battle-8": "sea battle, 8x8, ships apart",
  "sea-battle-9": "sea battle, 9x9, ships apart",
};
/** @type {Record<string, import("../lib/board.js").Cell>} */
const LOOKS = {
  ".": { label: "water" },
  "#": { label: "ship", classes: ["hull"] },
  x: { label: "hit", text: "✕", classes: ["struck"] },
  o: { label: "miss", text: "•", classes: ["water"] },
};

/** @type {Record<string, string>} */
const NO_SHOT = { game_over: "The game is over.", no_layout: "Take a shot back." };

export function battleship() {
  const view = new View(
    "Battleship",
    "Click in the shots of a game, and see the exact chance of a ship in every cell, in percent, and the best next shot.",
  );
  const rules = select(PRESETS);
  const result = select(["miss", "hit", "sunk"]);
  const [length, misses] = [numberInput(2, 1, 16), numberInput(10, 0, 255)];
  const stepper = new Stepper("Trace", 300);
  /** @type {Shot[]} */
  let shots = [];
  const board = new Board("Sea", (place) => {
    const shot = {
      ...place,
      result: result.value,
      ...(result.value === "sunk" && { length: length.valueAsNumber }),
    };
    const others = shots.filter((other) => !samePlace(other, place));
    view.attempt(result, () => analyze(others.length < shots.length ? others : [...shots, shot]));
  });

  /** The shots are kept only if the server takes them. @param {Shot[]} next */
  async function analyze(next) {
    view.supersede();
    stepper.clear();
    view.say("Counting…");
    const [request, before] = [{ rules: rules.value, shots: next }, shots];
    shots = next;
    const asked = Promise.all([
      view.job("battleship/move", request),
      view.job("battleship/analyze", request),
    ]);
    const [{ result: move }, { result: odds }] = await asked.catch((error) => {
      if (shots === next) {
        shots = before;
        view.say("");
      }
      throw error;
    });
    if (!odds.probability) return view.say("The time ran out.");
    drawOdds(odds.probability, move.shot);
    const count = `${odds.exact ? "Exactly" : "About"} ${BigInt(odds.layouts).toLocaleString("en")} layouts fit.`;
    view.say(
      `${count} ${move.shot ? `Best shot: row ${move.shot.row}, column ${move.shot.column}.` : NO_SHOT[move.reason]}`,
    );
  }

  /** @param {number[][]} chances @param {import("../lib/board.js").Place | null} best */
  function drawOdds(chances, best) {
    const shotAt = (/** @type {import("../lib/board.js").Place} */ place) =>
      shots.find((shot) => samePlace(shot, place));
    const hottest = Math.max(
      1e-9,
      ...chances.flatMap((line, row) => line.filter((_, column) => !shotAt({ row, column }))),
    );
    board.draw(chances.length, chances[0].length, (place) => {
      const [shot, chance, where] = [
        shotAt(place),
        chances[place.row][place.column],
        `row ${place.row}, column ${place.column}`,
      ];
      if (shot)
        return {
          ...LOOKS[shot.result === "miss" ? "o" : "x"],
          ...(shot.length && { text: `✕${shot.length}` }),
          label: `${where}: ${shot.result}`,
        };
      const percent = `${Math.round(chance * 100)}`;
      return {
        label: `${where}: ${percent}%`,
        text: percent,
        classes: ["heat", samePlace(place, best) && "best"],
        variables: { heat: (chance / hottest) ** 2 },
      };
    });
  }

  async function trace() {
    view.supersede();
    const { result: game } = await view.job("battleship/trace", {
      rules: rules.value,
      shots,
      misses: misses.valueAsNumber,
    });
    if (game.outcome !== "found") throw new Error(game.reason ?? "the time ran out");
    stepper.load(game.boards.length - 1, (frame) => {
      const [rows, shot] = [game.boards[frame], game.shots[frame - 1]];
      board.draw(rows.length, rows[0].length, (place) => {
        const look = LOOKS[rows[place.row][place.column]];
        return {
          ...look,
          label: `row ${place.row}, column ${place.column}: ${look.label}`,
          classes: [...(look.classes ?? []), samePlace(place, shot) && "lit"],
        };
      });
      view.say(
        shot
          ? `Strike ${frame} of ${game.shots.length}: ${shot.result} at row ${shot.row}, column ${shot.column}.`
          : "The fleet, before the first strike.",
      );
    });
  }

  rules.onchange = () => view.attempt(rules, () => analyze([]));
  view.onShow = () =>
    void (board.element.hasChildNodes() || view.attempt(rules, () => analyze([])));
  view.addColumn([board.element, view.status, note("Click a shot again to take it back.")]);
  view.addColumn([
    group(
      "Shots",
      labelled("Rules", rules),
      labelled("A click is a", result),
      labelled("Sunk length", length),
      view.button("Undo", () => analyze(shots.slice(0, -1))),
      view.button("Clear", () => analyze([])),
    ),
    group(
      "A whole game from these shots",
      labelled("Misses in all", misses),
      view.button("Make a trace", trace, "primary"),
    ),
    stepper.element,
  ]);
  return view;
}
