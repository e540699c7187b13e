// The form for a game under other rules.

import { asChoices } from "../../lib/words.js";
import { choiceField, form, numberField, panel, row, submit } from "../../ui/controls.js";
import { fresh, game } from "./state.js";

/** What each preset leaves open, with the choices that are offered. */
const SWITCHES = [
  {
    name: "bonus",
    label: "One more capture",
    choices: { required: "required", optional: "optional", none: "none" },
  },
  { name: "bonus_from_reserve", label: "Also from the reserve", choices: { yes: true, no: false } },
  { name: "multi_jump", label: "Chains of jumps", choices: { yes: true, no: false } },
  {
    name: "draw_at",
    label: "Draw with few stones",
    choices: { never: 0, "at 1": 1, "at 2": 2, "at 3": 3 },
  },
  {
    name: "quiet_limit",
    label: "Quiet moves allowed",
    choices: { 20: 20, 50: 50, 100: 100, any: 0 },
  },
  {
    name: "quiet_result",
    label: "After those",
    choices: { draw: "draw", "most stones win": "most_stones" },
  },
  {
    name: "blocked",
    label: "With no move",
    choices: { "most stones win": "most_stones", "you lose": "loses" },
  },
];

function start() {
  const { preset, height, width, stones } = game.fields;
  const changed = SWITCHES.map(({ name, choices }) => [
    name,
    Reflect.get(choices, game.fields[name]),
  ]);
  const size = { height: Number(height), width: Number(width), stones: Number(stones) };
  // So that a refusal of these rules stays to be read.
  game.amend({ isPaused: true });
  game.act("Setting up…", async (task) => {
    const request = { rules: { preset, ...size, ...Object.fromEntries(changed) } };
    const { rules } = await task.call("/v1/yote/position", request);
    game.load(fresh(rules, game.state.players));
  });
}

export function setupPanel() {
  const switches = SWITCHES.map(({ name, label, choices }) =>
    choiceField(label, { ...game.field(name), value: game.fields[name] ?? "" }, [
      ["", "as preset"],
      ...asChoices(Object.keys(choices)),
    ]),
  );
  const content = form(
    choiceField("Preset", game.field("preset"), asChoices(["standard", "basic", "extended"])),
    numberField("Height", game.field("height"), 2, 16),
    numberField("Width", game.field("width"), 2, 16),
    numberField("Stones", game.field("stones"), 1, 64),
    switches,
    row(submit("Start with these rules", start)),
  );
  return panel("Other rules", content);
}
