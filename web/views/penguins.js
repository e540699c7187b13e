import { Board, samePlace } from "../lib/board.js";
import { Table, counted, duration, group, labelled, note, select, tableRow } from "../lib/dom.js";
import { Stepper } from "../lib/stepper.js";
import { View } from "../lib/view.js";

/**
 * @typedef {import("../lib/board.js").Place} Place
 * @typedef {{ cell: Place | null, facing: string, health: number, points: number, stunned: boolean, cards: Record<string, string> }} Penguin
 * @typedef {{ collided: boolean, ball: Place[], hit: number[] }} Action
 */

const CLAIMS = {
  cards_held_xor_used: "No card is left armed",
  on_board_xor_stunned: "On the board or stunned, never both",
  stunned_iff_no_health: "Stunned exactly when out of health",
  game_ends: "Every play ends",
};
/** @type {Record<string, string>} */
const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

/** @param {string | null} card @param {Action} action */
function deeds(card, { collided, ball, hit }) {
  const all = [
    card && `plays ${card}`,
    collided && "collides",
    hit.length ? `hits ${hit.join(" and ")}` : ball.length && "throws",
  ];
  return all.filter(Boolean).join(", ");
}

export function penguins() {
  const view = new View(
    "Power Penguins",
    "A snowball fight in which all move at once. Pick a claim about its rules: the checker proves it for every reachable state, or shows a game that breaks it.",
  );
  const [claim, variant, side, count] = [
    select(CLAIMS),
    select(["original", "repaired"]),
    select(["3", "5", "7"]),
    select(["1", "2", "3", "4"], "4"),
  ];
  const board = new Board("Snow field", undefined, "snow");
  const stepper = new Stepper("Counterexample", 1200);
  const table = new Table(
    "Penguins",
    ["#", "Health", "Points", "Cards", "This turn"],
    "A counterexample's penguins are listed here.",
  );
  const caption = note("");

  /** @param {number} size @param {Penguin[]} penguins @param {Action[]} actions @param {number | null} culprit */
  function drawField(size, penguins = [], actions = [], culprit = null) {
    board.draw(size, size, (place) => {
      const seats = [...penguins.keys()].filter((seat) => samePlace(place, penguins[seat].cell));
      const isDrift = samePlace(place, { row: (size - 1) / 2, column: (size - 1) / 2 });
      const text = isDrift
        ? "drift"
        : seats.map((seat) => `P${seat} ${ARROWS[penguins[seat].facing]}`).join("\n");
      const flownOver = actions.some(({ ball }) => ball.some((cell) => samePlace(place, cell)));
      return {
        label: `row ${place.row}, column ${place.column}: ${text || "snow"}`,
        text,
        classes: [flownOver && "water", seats.includes(culprit ?? -1) && "wrong"],
      };
    });
  }

  /** @param {number} size @param {any} game @param {number} turn */
  function drawTurn(size, game, turn) {
    const isLast = turn === game.states.length;
    /** @type {Penguin[]} */
    const penguins = [game.start, ...game.states][turn].penguins;
    const [choices, actions] = [game.turns[turn - 1], game.actions[turn - 1]];
    drawField(size, penguins, actions, isLast ? game.penguin : null);
    table.show(
      penguins.map(({ health, points, stunned, cards }, seat) => {
        const inPlay = Object.entries(cards)
          .filter(([, condition]) => condition !== "held")
          .map((card) => card.join(" "));
        return tableRow([
          `P${seat}`,
          `${health}${stunned ? ", stunned" : ""}`,
          `${points}`,
          inPlay.join(", ") || "all held",
          actions ? deeds(choices[seat].card, actions[seat]) : "",
        ]);
      }),
    );
    const moral =
      game.loop_from === null
        ? `P${game.penguin} breaks the claim.`
        : `This is the state after ${counted(game.loop_from, "turn")} again, so play can go round for ever.`;
    const flights = actions?.some((/** @type {Action} */ { ball }) => ball.length)
      ? " Snowballs flew over the blue cells."
      : "";
    caption.textContent = `${turn ? `After turn ${turn} of ${game.states.length}.${flights}` : "The start."} ${isLast ? moral : ""}`;
  }

  async function check() {
    view.say("Checking…");
    const rules = {
      board: Number(side.value),
      penguins: Number(count.value),
      variant: variant.value,
    };
    const { result, timing } = await view.job("penguins/check", { rules, property: claim.value });
    const [game, time] = [result.counterexample, duration(timing.solve_ms)];
    if (game) {
      stepper.load(game.states.length, (turn) => drawTurn(rules.board, game, turn));
      return view.say(
        `Violated: a game of ${counted(game.states.length, "turn")} shows it, found in ${time}.`,
      );
    }
    clear(rules.board);
    view.say(
      result.verdict === "holds"
        ? `It holds in every reachable state: proved by ${result.method} in ${time}.`
        : "Unknown: the time ran out.",
    );
  }

  /** @param {number} size */
  function clear(size) {
    stepper.clear();
    drawField(size);
    table.show([]);
    caption.textContent = "";
  }

  view.addColumn([board.element, view.status, caption]);
  view.addColumn([
    group(
      "Claim",
      labelled("Claim", claim),
      labelled("Rules", variant),
      labelled("Board", side),
      labelled("Penguins", count),
      view.button("Check", check, "primary"),
    ),
    stepper.element,
    table.element,
  ]);
  clear(3);
  return view;
}
