import { withPlaceNames } from "../../lib/places.js";
import { asChoices, counted } from "../../lib/words.js";
import { board } from "../../ui/board.js";
import {
  bullets,
  button,
  choiceField,
  form,
  nameField,
  note,
  numberField,
  panel,
  row,
  submit,
  textField,
} from "../../ui/controls.js";
import { puzzleTextForm } from "../../ui/puzzle-text.js";
import { fleetList, shipsLeft } from "../../ui/fleet.js";
import { exportPuzzle, generate, grade, hint, repair, solve } from "./actions.js";
import {
  EDITING,
  FLEET_INPUT,
  clueInput,
  editorForm,
  editorHelp,
  lengthsIn,
  startBlank,
  startEditing,
} from "./editor.js";
import { picture } from "./picture.js";
import { PLAYING } from "./play.js";
import { VARIANTS } from "./samples.js";
import { Sheet, isVariant, noMarks } from "./sheet.js";
import { MOST_LINES, fresh, game, race } from "./state.js";

/** @typedef {import("../../ui/screen.js").Screen} Screen */

export const bimaru = { view: game, draw };

/** @returns {Screen} */
function draw() {
  race.deliver();
  const sheet = new Sheet(game.state);
  const { editor, puzzle } = game.state;
  if (editor) {
    return {
      title: "Bimaru",
      board: board(picture(sheet, { clueInput }), EDITING),
      tools: editorForm(editor.fleet, solve, race.undoAndRedo()),
      status: { text: "Editing. Type the clues, and click a cell until it shows its hint." },
      body: editorHelp(),
    };
  }

  const clear = () => game.change({ marks: noMarks(puzzle) });
  return {
    title: "Bimaru",
    board: board(picture(sheet, { emphasis: game.passing.emphasis }), PLAYING),
    tools: [
      fleetList("To find", shipsLeft(puzzle.fleet, sheet.finishedShips())),
      race.banner(),
      row(
        !race.isOn && !isVariant(puzzle) && button("Hint", hint, { class: "primary" }),
        !race.isOn && button("Solve", solve),
        race.undoAndRedo(),
        button("Clear", clear, { disabled: race.isBeingJudged }),
      ),
    ],
    status: statusOf(sheet),
    body: [!race.isOn && [newPuzzlePanel(), editorsPanel(), textPanel()], rulesPanel()],
  };
}

/** @param {Sheet} sheet @returns {Screen["status"]} */
function statusOf(sheet) {
  const left = sheet.shipCellsLeft();
  if (left < 0) return { text: `That is ${counted(-left, "ship cell")} too many.`, tone: "bad" };
  if (left > 0) {
    const rule =
      variantRules(sheet.puzzle).join(" ") ||
      "Each clue counts its line's ship cells, and ships never touch.";
    const text = sheet.marksAsHints().length
      ? `${counted(left, "ship cell")} to go.`
      : "Find the fleet. Click a cell once for water, and twice for a ship.";
    return { text, detail: note(rule) };
  }

  const answer = { puzzle: sheet.puzzle, grid: sheet.grid() };
  const verdict = game.query(answer, (task) => task.call("/v1/bimaru/verify", answer)).value;
  if (!verdict) return { text: "Checking…", tone: "busy" };
  if (verdict.valid) return { text: "That is a solution.", tone: "good" };
  return { text: `Not yet: ${withPlaceNames(verdict.problems[0].detail)}.`, tone: "bad" };
}

function newPuzzlePanel() {
  const { height, width, difficulty, hidden } = game.fields;
  const size = { height: Number(height), width: Number(width) };
  const fleet = lengthsIn(game.fields.fleet);
  const recipe = {
    ...size,
    difficulty,
    fleet: fleet.length ? fleet : "auto",
    hidden_clues: Number(hidden),
  };
  const content = form(
    numberField("Height", game.field("height"), 1, MOST_LINES),
    numberField("Width", game.field("width"), 1, MOST_LINES),
    choiceField("Difficulty", game.field("difficulty"), asChoices(["easy", "medium", "hard"])),
    numberField("Hidden clues", game.field("hidden"), 0, 2 * MOST_LINES),
    textField("Fleet", game.field("fleet"), { ...FLEET_INPUT, placeholder: "One to suit" }),
    nameField(),
    row(
      submit("Generate", () => generate(recipe)),
      submit("Start a race", () => race.start({ ...size, difficulty })),
      submit("Blank", () => startBlank(size, fleet)),
    ),
    note("A race is timed and ranked. It has every clue, and a fleet to suit its size."),
  );
  return panel("New puzzle, or a race", content);
}

function editorsPanel() {
  const { puzzle } = game.state;
  const samples = VARIANTS.map(({ name, puzzle }) => button(name, () => game.load(fresh(puzzle))));
  return [
    panel("Variants", [note("Try a sample, or paste one from janko.at."), row(samples)]),
    panel("Edit, grade and repair", [
      note(
        "A repair adds the fewest hints that leave one solution. Only plain puzzles have a grade.",
      ),
      row(
        button("Edit", () => startEditing(game.state)),
        button("Grade", grade, { disabled: isVariant(puzzle) }),
        button("Repair", repair),
      ),
    ]),
  ];
}

function textPanel() {
  const content = puzzleTextForm(game, {
    label: "Puzzle text",
    placeholder: "A grid with its clues, a puzz.link URL, a Boats ID, janko.at's data, JSON…",
    stateOf: fresh,
    onExport: exportPuzzle,
  });
  return panel("Paste or export", content);
}

/** @param {import("./sheet.js").Puzzle} puzzle */
function variantRules(puzzle) {
  return VARIANTS.filter(({ field }) => puzzle[field]).map(({ rule }) => rule);
}

function rulesPanel() {
  const { puzzle } = game.state;
  const rules = [
    "Place every ship of the fleet, across or down. No two ships touch, even at a corner.",
    !puzzle.weights && "The clue at the end of a row or column is the number of its ship cells.",
    ...variantRules(puzzle),
    "Blue pieces and waves are given. A rounded piece is a ship's end, and a square one its middle.",
    "Click a clue to fill the rest of its line with water. A mouse can also drag over cells, and its right button marks a ship.",
  ];
  return panel("Rules", bullets(rules));
}
