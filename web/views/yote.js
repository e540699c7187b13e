import { Board } from "../lib/board.js";
import { counted, group, h, labelled, note, numberInput, select, sleep } from "../lib/dom.js";
import { View } from "../lib/view.js";
import { Draft } from "./yote-draft.js";

/** @type {Record<string, string>} */
const SIDES = { O: "White", X: "Black" };
/** @type {Record<string, string>} */
const ENDINGS = {
  all_captured: "every stone is captured",
  few_stones: "too few stones are left",
  quiet_limit: "nothing was captured for too long",
  blocked: "there is no move left",
};
const PLAYERS = { human: "human", minimax: "engine", greedy: "greedy", random: "random" };
const SHORTEST_TURN_MS = 300;

export function yote() {
  const view = new View(
    "Yote",
    "Drop a stone, step one cell, or jump an enemy stone to capture it and one more. Take them all to win.",
  );
  /** @type {Record<string, HTMLSelectElement>} */
  const players = { O: select(PLAYERS, "human"), X: select(PLAYERS, "minimax") };
  const preset = select(["standard", "basic", "extended"]);
  const [height, width, stones, thinking] = [
    numberInput(5, 2, 16),
    numberInput(6, 2, 16),
    numberInput(12, 1, 64),
    numberInput(300, 1, 10_000),
  ];
  const switches = h("input", { type: "text", placeholder: '{"draw_at": 0}' });
  const typed = h("input", { type: "text", placeholder: "c4a4xb2" });
  const record = note("");
  /** @type {{ rules?: object, moves: string[] }} */
  let game = { moves: [] };
  /** The result of `position` for the game. @type {any} */
  let state;
  let draft = new Draft([]);

  const nameOf = (/** @type {import("../lib/board.js").Place} */ { row, column }) =>
    `${String.fromCharCode(96 + column)}${state.rules.height - row}`;
  const humanToMove = () =>
    state && !state.outcome && players[state.position.to_move].value === "human";
  /** @type {Board} */
  const board = new Board(
    "Yote board",
    (place) => view.attempt(board.element, () => pick(nameOf(place))),
    "sand",
  );
  const fromReserve = view.button("Take from the reserve", () => pick("r"));
  const endMove = view.button("End the move here", () => play(draft.options().whole ?? ""));

  function draw() {
    const { height, width } = state.rules;
    const { onward, removable, whole } = draft.options();
    const latest = game.moves
      .at(-1)
      ?.split("x")[0]
      .match(/[a-p]\d+/g)
      ?.at(-1);
    board.draw(height + 1, width + 1, (place) => {
      const name = nameOf(place);
      if (place.row === height)
        return { label: "column", text: place.column ? name[0] : "", classes: ["label"] };
      if (place.column === 0) return { label: "row", text: name.slice(1), classes: ["label"] };
      const stone = state.position.board[place.row][place.column - 1];
      const choice = onward.has(name) ? ", playable" : removable.has(name) ? ", removable" : "";
      const picked = draft.path.includes(name) || draft.bonuses.includes(name);
      const classes = [
        stone in SIDES && `stone ${stone}`,
        onward.has(name) && "open",
        removable.has(name) && "wrong",
        picked && "lit",
        name === latest && "water",
      ];
      return { label: `${name}: ${SIDES[stone] ?? "empty"}${choice}`, classes };
    });
    fromReserve.hidden = !removable.has("r");
    endMove.hidden = !whole;
    record.textContent = `In reserve: White ${state.position.reserve.O}, Black ${state.position.reserve.X}. ${counted(game.moves.length, "move")}: ${game.moves.slice(-16).join(" ")}`;
    view.say(prompt(removable.size > 0));
  }

  /** @param {boolean} choosingBonus */
  function prompt(choosingBonus) {
    const { outcome, position } = state;
    if (outcome)
      return `${outcome.winner ? `${SIDES[outcome.winner]} wins` : "A draw"}: ${ENDINGS[outcome.reason] ?? outcome.reason}.`;
    if (!humanToMove()) return `${SIDES[position.to_move]} is thinking…`;
    if (choosingBonus) return "Choose one more enemy stone to remove.";
    return draft.path.length
      ? "Choose where it goes."
      : `${SIDES[position.to_move]} to move: pick a marked cell or stone.`;
  }

  /** Shows a game, and lets the machines move until it is a human's turn. @param {typeof game} next */
  async function advance(next) {
    view.supersede();
    state = await view.call("/v1/yote/position", next);
    game = next;
    draft = new Draft(humanToMove() ? state.legal_moves : []);
    draw();
    if (!state.outcome && !humanToMove()) view.attempt(thinking, machineMove);
  }

  async function machineMove() {
    if (!view.element.isConnected) return;
    const request = {
      ...game,
      player: players[state.position.to_move].value,
      time_limit_ms: thinking.valueAsNumber,
    };
    const [job] = await view.unlessSuperseded(
      Promise.all([view.job("yote/move", request), sleep(SHORTEST_TURN_MS)]),
    );
    await play(job.result.move);
  }

  /** @param {string} move */
  const play = (move) => advance({ ...game, moves: [...game.moves, move] });

  /** @param {string} cell */
  async function pick(cell) {
    if (!humanToMove()) return;
    const move = draft.pick(cell);
    draw();
    if (move) await play(move);
  }

  function newGame() {
    const size = {
      height: height.valueAsNumber,
      width: width.valueAsNumber,
      stones: stones.valueAsNumber,
    };
    return advance({
      rules: { preset: preset.value, ...size, ...JSON.parse(switches.value || "{}") },
      moves: [],
    });
  }

  /** Back to the last position in which a human was to move. */
  function undo() {
    const mover = game.moves.length % 2 ? "O" : "X";
    return advance({
      ...game,
      moves: game.moves.slice(0, players[mover].value === "human" ? -1 : -2),
    });
  }

  async function playTyped() {
    if (!humanToMove()) throw new Error("it is not a human's turn");
    await play(typed.value.trim());
    typed.value = "";
  }

  const playButton = view.button("Play", playTyped);
  typed.onkeydown = (event) => void (event.key === "Enter" && playButton.click());
  view.onShow =
    players.O.onchange =
    players.X.onchange =
      () => view.attempt(board.element, () => advance(game));
  fromReserve.hidden = endMove.hidden = true;
  view.addColumn([board.element, view.status, record]);
  view.addColumn([
    group(
      "Your move",
      labelled("Or type it", typed),
      playButton,
      view.button("Undo", undo),
      fromReserve,
      endMove,
    ),
    group(
      "Players",
      labelled("White", players.O),
      labelled("Black", players.X),
      labelled("Thinking, ms", thinking),
    ),
    group(
      "Rules",
      labelled("Preset", preset),
      labelled("Height", height),
      labelled("Width", width),
      labelled("Stones", stones),
      labelled("Other switches", switches),
      view.button("New game", newGame, "primary"),
    ),
  ]);
  return view;
}
