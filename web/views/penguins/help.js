// The game's rules, the language of claims, and claims to start from.

import { h } from "../../lib/dom.js";
import { bullets, note, panel } from "../../ui/controls.js";

/** `kind` is the request's field, or else `game_ends`, which is no statement about one state. */
export const EXAMPLES = [
  { label: "Can a game be tied?", kind: "reachable", text: "status == tied" },
  { label: "Can all be stunned at once?", kind: "reachable", text: "all(p: p.stunned)" },
  { label: "Can anyone score 9?", kind: "reachable", text: "any(p: p.points == 9)" },
  {
    label: "Is no card ever left armed?",
    kind: "always",
    text: "all(p: p.earmuffs != armed && p.snowshoes != armed && p.slingshot != armed)",
  },
  {
    label: "On the board or stunned, never both?",
    kind: "always",
    text: "all(p: p.on_board != p.stunned)",
  },
  {
    label: "Stunned just when out of health?",
    kind: "always",
    text: "all(p: p.stunned == (p.health <= 0))",
  },
  {
    label: "Does a win leave someone hurt?",
    kind: "always",
    text: "status == won -> any(p: p.health < 4)",
  },
  { label: "Does every game end?", kind: "game_ends", text: "" },
];

/** @param {string} text */
const written = (text) => h("code", {}, text);

export function languagePanel() {
  return panel("How to write a claim", [
    note("A claim is about the state at the end of a turn."),
    bullets([
      [
        written("status"),
        " is ",
        written("playing"),
        ", ",
        written("won"),
        " or ",
        written("tied"),
        ".",
      ],
      [
        "The penguins are ",
        written("p0"),
        " to ",
        written("p3"),
        ". Each has ",
        written(".health .points .stunned .on_board"),
        ".",
      ],
      [
        written(".row"),
        " and ",
        written(".column"),
        " count from 0, so A1 is 0 and 0. Off the board they are -1.",
      ],
      [
        written(".earmuffs .snowshoes .slingshot"),
        " are each ",
        written("held"),
        ", ",
        written("armed"),
        " or ",
        written("used"),
        ".",
      ],
      [
        written("all(p: …) any(p: …) count(p: …)"),
        " range over the penguins, and ",
        written("any(p, q: …)"),
        " over pairs.",
      ],
      [
        "The operators are ",
        written("! + - == != < <= > >= && ||"),
        ", and ",
        written("->"),
        " for “if … then”.",
      ],
    ]),
  ]);
}

export function gameRules() {
  return bullets([
    "It is a snowball fight round a drift. Each penguin starts with 3 health and three cards, and all act at once.",
    "First, each may play a card. Earmuffs add 1 health, snowshoes add a step after the move, and a slingshot turns the throw 45° clockwise.",
    "Each walks up to five cells the way it faces. Penguins that share a cell lose 1 health for each other one there, and cannot throw.",
    "The rest throw. A ball flies to the edge or the drift. Each penguin on its way loses 1 health, and the thrower gains 1 point.",
    "A penguin with no health is stunned. It leaves the board, and comes home a turn later with 3 health. Then all turn as they like.",
    "A sole leader with 3 points wins. A shared lead above 5 is a tie.",
    "Under the original rules a slingshot stays armed if its owner cannot throw. The repaired rules use it up.",
  ]);
}
