import { h } from "../../lib/dom.js";
import { Game } from "../../lib/game.js";
import { integer, oneOf, record, text, truth } from "../../lib/shape.js";
import { asChoices, counted, duration, spaced } from "../../lib/words.js";
import { board } from "../../ui/board.js";
import {
  choiceField,
  form,
  note,
  panel,
  submit,
  textArea,
  undoAndRedo,
} from "../../ui/controls.js";
import { stepper } from "../../ui/stepper.js";
import { atHome, penguinName, picture, standings, story } from "./field.js";
import { EXAMPLES, gameRules, languagePanel } from "./help.js";

/**
 * @typedef {object} State
 * @property {{ board: number, penguins: number, variant: string }} rules
 * @property {{ kind: string, text: string }} claim
 * @property {boolean} isAsked Whether this very claim is to be checked under these rules.
 * @property {number} frame
 */

const BOARDS = [3, 5, 7, 9];
const PENGUINS = [2, 3, 4];
const VARIANTS = ["original", "repaired"];
const LONGEST_CLAIM = 2000;

/** @type {[string, string][]} */
const KINDS = [
  ["reachable", "Reachable"],
  ["always", "Always true"],
  ["game_ends", "Games end"],
];

const game = new Game("penguins", {
  initial: /** @type {State} */ ({
    rules: { board: 3, penguins: 2, variant: "original" },
    claim: { kind: EXAMPLES[0].kind, text: EXAMPLES[0].text },
    isAsked: false,
    frame: 0,
  }),
  shape: record({
    rules: record({ board: oneOf(BOARDS), penguins: oneOf(PENGUINS), variant: oneOf(VARIANTS) }),
    claim: record({ kind: oneOf(KINDS.map(([kind]) => kind)), text: text(/^/) }),
    isAsked: truth,
    frame: integer(0, 10_000),
  }),
  fields: {},
});

export const penguins = { view: game, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { rules, claim, isAsked } = game.state;
  const question =
    claim.kind === "game_ends" ? { property: claim.kind } : { [claim.kind]: claim.text };
  const request = { rules, ...question };
  const check = isAsked ? game.queryJob("penguins/check", request) : null;

  const evidence = check?.value?.result.counterexample ?? check?.value?.result.witness;
  const last = evidence?.states.length ?? 0;
  const frame = Math.min(game.state.frame, last);
  const shown = frame ? evidence.states[frame - 1].penguins : atHome(rules);
  const goTo = (/** @type {number} */ frame) => game.amend({ frame });
  return {
    title: "Power Penguins",
    lead: claimForm(check?.error),
    board: board(picture(rules.board, shown, evidence?.actions[frame - 1])),
    tools: last > 0 && stepper(game, { frame, last, goTo, frameMs: 2000 }),
    status: statusOf(check?.value, evidence && commentary(evidence, frame)),
    body: [rulesForm(), standings(shown), panel("Rules", gameRules()), languagePanel()],
  };
}

/**
 * A verdict goes as soon as its question changes.
 * @param {Partial<State>} changes
 * @param {string} [gesture]
 */
function rephrase(changes, gesture) {
  game.change({ isAsked: false, frame: 0, ...changes }, gesture);
}

/**
 * @param {any} job
 * @param {import("../../lib/dom.js").Content} detail
 * @returns {import("../../lib/status.js").Status}
 */
function statusOf(job, detail) {
  const { isAsked, claim, rules } = game.state;
  if (!isAsked) {
    const text =
      "Press Check to have this claim proved or refuted for every game of this snowball fight.";
    return { text };
  }
  if (!job) {
    return {
      text: "Checking…",
      tone: "busy",
      offer: { label: "Stop", run: () => game.amend({ isAsked: false }) },
    };
  }

  const { verdict, method, counterexample, witness, safe_turns } = job.result;
  if (verdict === "unknown") {
    const known = safe_turns ? ` No game of up to ${counted(safe_turns, "turn")} settles it.` : "";
    return { text: `Unknown: the ${job.stopped_by ?? "time"} ran out.${known}` };
  }
  const tone = verdict === "holds" ? "good" : "bad";
  const answer = `${verdict === "holds" ? "It holds" : "It is false"} for ${rules.penguins} penguins`;
  const time = duration(job.timing.solve_ms);
  const evidence = counterexample ?? witness;
  if (!evidence) {
    const scope = claim.kind === "always" ? ", in every game" : ": no game gets there";
    return { text: `${answer}${scope}. Proved by ${spaced(method)} in ${time}.`, tone };
  }
  const shortest = claim.kind === "game_ends" ? "" : ", and none is shorter";
  const turns = counted(evidence.states.length, "turn");
  return { text: `${answer}: a game of ${turns} shows it${shortest} (${time}).`, tone, detail };
}

/** @param {any} evidence @param {number} frame */
function commentary(evidence, frame) {
  const { states, loop_from, penguin } = evidence;
  if (frame < states.length) {
    return frame ? story(evidence, frame) : note("This is the start. Step through the game.");
  }
  let moral = "This is the state that settles it.";
  if (penguin !== null) moral = `Now ${penguinName(penguin)} breaks the claim.`;
  if (loop_from !== null) {
    const earlier = loop_from ? `the state after ${counted(loop_from, "turn")}` : "the start";
    moral = `This is ${earlier} again, so play can go round for ever.`;
  }
  return [frame > 0 && story(evidence, frame), note(moral)];
}

/** @param {Error | undefined} error */
function claimForm(error) {
  const { claim } = game.state;
  const example = EXAMPLES.find(({ kind, text }) => kind === claim.kind && text === claim.text);

  /** @param {string} label */
  function pickExample(label) {
    const { kind, text } = EXAMPLES.find((example) => example.label === label) ?? {
      kind: "always",
      text: "",
    };
    rephrase({ claim: { kind, text }, isAsked: label !== "" });
  }

  const setKind = (/** @type {string} */ kind) => rephrase({ claim: { ...claim, kind } });
  const setText = (/** @type {string} */ text) => rephrase({ claim: { ...claim, text } }, "typing");
  const check = () => game.amend({ isAsked: true });
  /** @param {KeyboardEvent} event */
  function checkOnEnter(event) {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (claim.text.trim()) check();
  }

  return form(
    choiceField("Example", { value: example?.label ?? "", set: pickExample }, [
      ...asChoices(EXAMPLES.map(({ label }) => label)),
      ["", "A claim of your own"],
    ]),
    choiceField("Kind of claim", { value: claim.kind, set: setKind }, KINDS),
    textArea(
      "Claim",
      { value: claim.text, set: setText },
      {
        rows: Math.min(Math.ceil((claim.text.length + 1) / 28), 3),
        maxlength: LONGEST_CLAIM,
        required: true,
        disabled: claim.kind === "game_ends",
        onkeydown: checkOnEnter,
      },
    ),
    submit("Check", check, { class: "primary" }),
    placeOfFault(claim.text, error),
  );
}

/**
 * The server counts a claim's characters from 1.
 * @param {string} text
 * @param {Error | undefined} error
 */
function placeOfFault(text, error) {
  const column = Number(error?.message.match(/^column (\d+)/)?.[1]);
  if (!column) return null;
  const characters = [...text, " "];
  const before = characters.slice(Math.max(0, column - 30), column - 1).join("");
  const after = characters.slice(column, column + 10).join("");
  return h("pre", { class: "fault" }, before, h("mark", {}, characters[column - 1]), after);
}

function rulesForm() {
  const { rules } = game.state;
  /** @param {keyof State["rules"]} name @param {(value: string) => unknown} read */
  const rule = (name, read) => ({
    value: `${rules[name]}`,
    set: (/** @type {string} */ value) => rephrase({ rules: { ...rules, [name]: read(value) } }),
  });
  return form(
    choiceField("Penguins", rule("penguins", Number), asChoices(PENGUINS)),
    choiceField(
      "Board",
      rule("board", Number),
      BOARDS.map((side) => [`${side}`, `${side}x${side}`]),
    ),
    choiceField("Rules", rule("variant", String), asChoices(VARIANTS)),
    h("div", { class: "beside" }, undoAndRedo(game)),
  );
}
