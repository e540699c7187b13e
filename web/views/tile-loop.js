import { Board } from "../lib/board.js";
import { counted, duration, group, labelled, note, numberInput } from "../lib/dom.js";
import { Race } from "../lib/race.js";
import { Stepper } from "../lib/stepper.js";
import { View } from "../lib/view.js";

/** @typedef {import("../lib/board.js").Place} Place */

/** Makes a move such as `2l`, in place. @param {number[][]} grid @param {string} move */
function shift(grid, move) {
  const [line, way] = [parseInt(move), move.slice(-1)];
  const across = "lr".includes(way);
  const tiles = across ? [...grid[line]] : grid.map((row) => row[line]);
  const by = "lu".includes(way) ? 1 : tiles.length - 1;
  tiles.forEach(
    (_, index) =>
      (grid[across ? line : index][across ? index : line] = tiles[(index + by) % tiles.length]),
  );
}

/** @param {Place} place @param {Place} step */
const moveOf = (place, step) =>
  step.row
    ? `${place.column}${step.row < 0 ? "u" : "d"}`
    : `${place.row}${step.column < 0 ? "l" : "r"}`;

/** Calls `push` each time a drag enters another cell. @param {Board} board @param {() => number} columns @param {Board["onPush"]} push */
function onDrag({ element }, columns, push) {
  /** @param {PointerEvent} event */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const cellOf = (/** @type {number} */ offset, /** @type {number} */ extent) =>
      Math.floor((Math.max(0, Math.min(offset, extent - 2)) * columns()) / width);
    return { row: cellOf(clientY - top, height), column: cellOf(clientX - left, width) };
  }
  element.addEventListener("pointerdown", (event) => {
    const held = placeOf(event);
    element.setPointerCapture(event.pointerId);
    element.onpointermove = (moved) => {
      const target = placeOf(moved);
      for (const axis of /** @type {const} */ (["column", "row"])) {
        while (held[axis] !== target[axis]) {
          const step = { row: 0, column: 0, [axis]: Math.sign(target[axis] - held[axis]) };
          push(held, step);
          held[axis] += step[axis];
        }
      }
    };
  });
  element.addEventListener("lostpointercapture", () => (element.onpointermove = null));
}

export function tileLoop() {
  const view = new View(
    "Tile loop",
    "Put the tiles in order. A move shifts a whole row or column, and the tile that falls off comes back at the other end.",
  );
  let grid = [
    [4, 1, 15, 3],
    [5, 14, 2, 8],
    [10, 6, 12, 9],
    [13, 11, 7, 16],
  ];
  /** The player's, since the board was loaded. @type {string[]} */
  let moves = [];
  const [height, width, seconds] = [
    numberInput(4, 2, 50),
    numberInput(4, 2, 50),
    numberInput(2, 1, 60),
  ];
  const size = () => ({ height: height.valueAsNumber, width: width.valueAsNumber });
  const board = new Board("Tiles", undefined, "tiles");
  const stepper = new Stepper("Solution", 350);
  const race = new Race(view, () => ({ game: "tile-loop", ...size() }), load);

  function draw() {
    const [rows, columns] = [grid.length, grid[0].length];
    board.draw(rows, columns, ({ row, column }) => {
      const tile = grid[row][column];
      const variables = {
        down: Math.floor((tile - 1) / columns) / rows,
        across: ((tile - 1) % columns) / (columns - 1),
      };
      return { label: `row ${row}, column ${column}: tile ${tile}`, text: `${tile}`, variables };
    });
  }

  /** @param {{ grid: number[][] }} puzzle */
  function load(puzzle) {
    view.supersede();
    race.abandon();
    stepper.clear();
    [grid, moves] = [puzzle.grid, []];
    draw();
  }

  /** @param {Place} place @param {Place} step */
  function push(place, step) {
    view.supersede();
    stepper.clear();
    moves.push(moveOf(place, step));
    shift(grid, moveOf(place, step));
    draw();
    const solved = grid.flat().every((tile, index) => tile === index + 1);
    view.say(`${solved ? "In order, after " : ""}${counted(moves.length, "move")}.`);
    if (solved && race.running) view.attempt(race.element, () => race.answer({ moves }));
  }

  async function scramble() {
    load((await view.job("tile-loop/generate", size())).result.puzzle);
    view.say("Scrambled.");
  }

  async function solve() {
    const start = structuredClone(grid);
    load({ grid });
    view.say("Searching…");
    const { result, timing } = await view.job("tile-loop/solve", {
      puzzle: { grid: start },
      time_limit_ms: seconds.valueAsNumber * 1000,
    });
    if (!result.moves) return view.say("No solution was found in time.");
    const claim = result.optimal
      ? "proved shortest"
      : `and none has fewer than ${result.lower_bound}`;
    stepper.load(result.moves.length, (frame) => {
      grid = structuredClone(start);
      for (const move of result.moves.slice(0, frame)) shift(grid, move);
      draw();
      const latest = frame ? ` Move ${frame}: ${result.moves[frame - 1]}.` : "";
      view.say(
        `${counted(result.moves.length, "move")} in ${duration(timing.solve_ms)}, ${claim}.${latest}`,
      );
    });
    stepper.play();
  }

  board.onPush = push;
  onDrag(board, () => grid[0].length, push);
  view.addColumn([
    board.element,
    view.status,
    note("Drag a tile, or hold Shift and press an arrow key."),
  ]);
  view.addColumn([
    group("This board", view.button("Solve", solve, "primary"), labelled("Seconds", seconds)),
    stepper.element,
    group(
      "New board",
      labelled("Height", height),
      labelled("Width", width),
      view.button("Scramble", scramble),
    ),
    race.element,
  ]);
  draw();
  return view;
}
