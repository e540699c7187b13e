import { account } from "../../lib/account.js";
import { asChoices, counted, duration, grouped } from "../../lib/words.js";
import { board, inset } from "../../ui/board.js";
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
} from "../../ui/controls.js";
import { puzzleTextForm } from "../../ui/puzzle-text.js";
import { stepper } from "../../ui/stepper.js";
import { describeMove, isSolved, moveOf, picture } from "./grid.js";
import { MOST_LINES, fresh, game, gridShown, movesShown, puzzleShown, race } from "./state.js";

/** @typedef {import("../../lib/places.js").Place} Place */

export const tileLoop = { view: game, draw };

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  race.deliver();
  const { puzzle, solution } = game.state;
  const grid = gridShown(game.state);
  const size = { height: grid.length, width: grid[0].length };
  return {
    title: "Tile loop",
    board: board(picture(puzzle, grid), { onPush: push, onDrag: () => push }),
    tools: [
      race.banner(),
      row(
        !race.isOn && button("Solve", solve, { class: "primary" }),
        !race.isOn && button("Scramble", () => scramble(size)),
        race.undoAndRedo(),
        button("Reset", () => game.load(fresh(puzzle)), { disabled: race.isBeingJudged }),
      ),
      solution &&
        stepper(game, {
          frame: solution.frame,
          last: solution.moves.length,
          goTo: (frame) => game.amend({ solution: { ...solution, frame } }),
          frameMs: 400,
        }),
    ],
    status: statusOf(grid),
    body: [
      puzzle.goal && inset("The goal", picture(puzzle, puzzle.goal)),
      !race.isOn && [newBoardPanel(), textPanel(), searchPanel()],
      rulesPanel(),
    ],
  };
}

/** @param {number[][]} grid @returns {import("../../lib/status.js").Status} */
function statusOf(grid) {
  const { puzzle, moves, solution } = game.state;
  if (solution) {
    const move = solution.moves[solution.frame - 1];
    const step = move ? `Move ${grouped(solution.frame)}: ${describeMove(move)}.` : "The start.";
    return { text: solution.summary, detail: note(step) };
  }
  const limit = puzzle.max_moves ?? null;
  const detail =
    limit !== null &&
    note(`The puzzle's limit of ${counted(limit, "move")} does not apply on this page.`);
  const made = counted(moves.length, "move");
  if (isSolved(puzzle, grid)) {
    const text = moves.length ? `In order, after ${made}.` : "The tiles are in order.";
    return { text, detail, tone: "good" };
  }
  const text = moves.length
    ? `${made}.`
    : "Put the tiles in order. Drag one, and its whole row or column goes round with it.";
  return { text, detail };
}

/**
 * A drag ends when the board is solved, so it cannot go one cell too far.
 * @param {Place} place
 * @param {Place} step
 */
function push(place, step) {
  if (race.isBeingJudged) return false;
  const moves = [...movesShown(game.state), moveOf(place, step)];
  game.change({ moves, solution: null });
  if (!isSolved(game.state.puzzle, gridShown(game.state))) return true;
  race.finish({ moves });
  return false;
}

function solve() {
  game.act("Searching…", async (task) => {
    const { result, timing } = await task.job("tile-loop/solve", {
      puzzle: puzzleShown(game.state),
      time_limit_ms: 1000 * Number(game.fields.seconds),
      ...account.credit,
    });
    if (result.outcome === "unsolvable") {
      const reason = "with both sides odd, no moves can swap just two tiles";
      return game.say(`No solution: ${reason}, and this board needs that.`, { tone: "bad" });
    }
    if (!result.moves) return game.say("The time ran out before a solution was found.");
    if (!result.moves.length) return game.say("The tiles are in order already.");

    const found = `${counted(result.moves.length, "move")} in ${duration(timing.solve_ms)}`;
    const summary = result.optimal
      ? `${found}, proved shortest.`
      : `${found}. No solution has fewer than ${grouped(result.lower_bound)}.`;
    const solution = { moves: result.moves, summary, frame: 0 };
    game.change({ moves: movesShown(game.state), solution });
    game.remark({ isPlaying: true });
  });
}

/** @param {{ height: number, width: number }} size */
function scramble(size) {
  game.act("Scrambling…", async (task) => {
    const { result } = await task.job("tile-loop/generate", size);
    game.load(fresh(result.puzzle));
  });
}

function newBoardPanel() {
  const size = { height: Number(game.fields.height), width: Number(game.fields.width) };
  const content = form(
    numberField("Height", game.field("height"), 2, MOST_LINES),
    numberField("Width", game.field("width"), 2, MOST_LINES),
    nameField(),
    row(
      submit("Generate", () => scramble(size)),
      submit("Start a race", () => race.start(size)),
    ),
  );
  return panel("New board, or a race", content);
}

function exportBoard() {
  const puzzle = puzzleShown(game.state);
  const rows = puzzle.grid.map((tiles) => tiles.join(" "));
  game.setFields({ text: puzzle.goal ? JSON.stringify(puzzle) : rows.join("\n") });
}

function textPanel() {
  return panel("Your own board", [
    puzzleTextForm(game, {
      label: "Board text",
      placeholder: "4 2 3\n9 5 6\n1 7 8",
      stateOf: fresh,
      onExport: exportBoard,
    }),
    note("Type a row on each line, in numbers or letters. A Sixteen game ID or JSON also works."),
  ]);
}

function searchPanel() {
  const content = form(
    choiceField("Seconds", game.field("seconds"), asChoices([1, 2, 5, 10, 30, 60])),
    note("Solve shortens its solution for this long, or until it is proved shortest."),
  );
  return panel("Time for a search", content);
}

function rulesPanel() {
  const rules = [
    "A move shifts a whole row or column by one cell. The tile that falls off comes back at the other end.",
    `The goal is ${game.state.puzzle.goal ? "the board above" : "reading order, with 1 at the top left"}. A tile's colour shows where it belongs.`,
    "With a keyboard, hold Shift and press an arrow key.",
  ];
  return panel("Rules", bullets(rules));
}
