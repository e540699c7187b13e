import { send } from "../lib/api.js";
import { Board, samePlace } from "../lib/board.js";
import { duration, group, h, labelled, note, numberInput, select } from "../lib/dom.js";
import { Race } from "../lib/race.js";
import { View } from "../lib/view.js";
import { Sheet } from "./bimaru-sheet.js";

/** @typedef {import("./bimaru-sheet.js").Puzzle} Puzzle */

/** @type {Puzzle} */
const FIRST_PUZZLE = {
  rows: [2, 3, 1, 1, 4, 0, 2, 1, 2, 4],
  columns: [2, 2, 3, 1, 1, 3, 1, 6, 0, 1],
  fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
  hints: [
    { row: 1, column: 1, cell: "bottom" },
    { row: 1, column: 5, cell: "bottom" },
    { row: 4, column: 3, cell: "left" },
    { row: 4, column: 5, cell: "right" },
    { row: 6, column: 7, cell: "circle" },
    { row: 9, column: 0, cell: "circle" },
  ],
};

export function bimaru() {
  const view = new View(
    "Bimaru",
    "Find the fleet. Each number counts the ship cells in its line, and no two ships touch, even at a corner.",
  );
  let sheet = new Sheet(FIRST_PUZZLE);
  const mode = select({ play: "marks water, then ship", edit: "edits hints and clues" });
  const [height, width, hidden] = [
    numberInput(10, 1, 32),
    numberInput(10, 1, 32),
    numberInput(0, 0, 64),
  ];
  const difficulty = select(["easy", "medium", "hard"], "medium");
  const fleet = h("input", { type: "text", value: FIRST_PUZZLE.fleet.join(",") });
  const text = h("textarea", {
    rows: 3,
    spellcheck: false,
    placeholder: "A grid with its clues, a puzz.link URL, a Boats ID, janko.at's data, JSON…",
  });
  const fleetNote = note("");
  /** @type {Board} */
  const board = new Board("Bimaru board", (place) =>
    view.attempt(board.element, () => pick(place)),
  );
  const kind = () => ({
    height: height.valueAsNumber,
    width: width.valueAsNumber,
    difficulty: difficulty.value,
  });
  const lengths = () => (fleet.value.match(/\d+/g) ?? []).map(Number);
  const race = new Race(view, () => ({ game: "bimaru", ...kind() }), load);

  /** @param {import("../lib/board.js").Place[]} highlighted */
  function draw(highlighted = [], highlight = "lit") {
    const { rows, columns, fleet } = sheet.puzzle;
    fleetNote.textContent = `Ship lengths: ${fleet.join(", ")}. Rows and columns count from 0. Click a clue to flood its line.`;
    board.draw(rows.length + 1, columns.length + 1, (place) => {
      const cell = sheet.describe(place);
      return {
        ...cell,
        classes: [
          ...(cell.classes ?? []),
          highlighted.some((other) => samePlace(place, other)) && highlight,
        ],
      };
    });
  }

  /** @param {Puzzle} puzzle */
  function load(puzzle) {
    view.supersede();
    race.abandon();
    sheet = new Sheet(puzzle);
    view.say("");
    draw();
  }

  /** @param {import("../lib/board.js").Place} place */
  async function pick(place) {
    if (mode.value === "edit") return load(sheet.edited(place));
    view.supersede();
    sheet.play(place);
    draw();
    if (sheet.hasWholeFleet()) await check();
  }

  async function check() {
    if (race.running) return race.answer({ grid: sheet.grid() });
    const { valid, problems } = await view.call("/v1/bimaru/verify", {
      puzzle: sheet.puzzle,
      grid: sheet.grid(),
    });
    view.say(valid ? "That is a solution." : `Not yet: ${problems[0].detail}.`);
  }

  async function solve() {
    const { result, timing } = await view.job("bimaru/solve", { puzzle: sheet.puzzle });
    if (result.outcome !== "solved")
      return view.say(
        result.reason
          ? `No solution: ${result.reason}.`
          : "The time ran out before a solution was found.",
      );
    load(sheet.puzzle);
    /** @type {string[]} */
    const grid = result.solutions[0].grid;
    grid.forEach((letters, row) =>
      [...letters].forEach((letter, column) =>
        sheet.mark({ row, column, cell: letter === "." ? "water" : "ship" }),
      ),
    );
    draw();
    const others =
      result.unique === null
        ? "There may be others."
        : result.unique
          ? "It is proved to be the only solution."
          : "There are other solutions too.";
    view.say(`Solved in ${duration(timing.solve_ms)}. ${others}`);
  }

  async function hint() {
    race.abandon();
    const { result } = await view.job("bimaru/hint", { puzzle: sheet.puzzle, marks: sheet.marks });
    for (const cell of result.step?.cells ?? []) sheet.mark(cell);
    draw(result.step?.cells ?? result.mistakes, result.step ? "lit" : "wrong");
    view.say(result.message);
  }

  async function generate() {
    const { result } = await view.job("bimaru/generate", {
      ...kind(),
      fleet: lengths(),
      hidden_clues: hidden.valueAsNumber,
    });
    if (!result.puzzle) throw new Error(result.reason);
    load(result.puzzle);
    view.say(`A new ${result.difficulty} puzzle, with exactly one solution.`);
  }

  function blank() {
    if (!height.reportValidity() || !width.reportValidity()) return;
    const unknown = (/** @type {HTMLInputElement} */ side) =>
      Array(side.valueAsNumber || 1).fill(null);
    load({ rows: unknown(height), columns: unknown(width), fleet: lengths(), hints: [] });
    mode.value = "edit";
    view.say("Click clues and cells to set them.");
  }

  /** The server reads every format, and keeps the puzzle as an instance. */
  async function paste() {
    const json = text.value.trim().startsWith("{") && JSON.parse(text.value);
    const job = await view.job("bimaru/solve", {
      puzzle: json ? (json.puzzle ?? json) : text.value,
      time_limit_ms: 100,
      public: false,
    });
    const { puzzle } = await send(`/v1/instances/${job.instance}`);
    const variant = ["weights", "segments", "numbers"].find((field) => field in puzzle);
    if (variant) throw new Error(`This page shows plain puzzles, and this one has ${variant}.`);
    load(puzzle);
    const { reason } = job.result;
    const notes = job.notes.map((/** @type {string} */ note) => ` Note: ${note}.`).join("");
    view.say((reason ? `Loaded, but it has no solution: ${reason}.` : "Loaded.") + notes);
  }

  async function write() {
    const { result } = await view.job("bimaru/solve", {
      puzzle: sheet.puzzle,
      time_limit_ms: 1,
      public: false,
      export: true,
    });
    text.value = result.exports.puzzlink ?? result.exports.grid ?? JSON.stringify(sheet.puzzle);
  }

  view.addColumn([board.element, view.status, fleetNote]);
  view.addColumn([
    group(
      "This puzzle",
      view.button("Solve", solve, "primary"),
      view.button("Hint", hint),
      view.button("Check", check),
      view.button("Clear", () => load(sheet.puzzle)),
      labelled("A click", mode),
    ),
    group(
      "New puzzle",
      labelled("Height", height),
      labelled("Width", width),
      labelled("Difficulty", difficulty),
      labelled("Hidden clues", hidden),
      labelled("Fleet", fleet),
      view.button("Generate", generate),
      view.button("Blank", blank),
    ),
    race.element,
    group(
      "Paste or copy",
      labelled("Puzzle text", text),
      view.button("Load", paste),
      view.button("Export", write),
    ),
  ]);
  draw();
  view.say("Press Solve, ask for a hint, or click the cells to play.");
  return view;
}
