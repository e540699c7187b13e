import { h } from "../../lib/dom.js";
import { button, choiceField, panel, row, undoAndRedo } from "../../ui/controls.js";
import { stepper } from "../../ui/stepper.js";
import { SIDES, opponentOf, replay } from "./moves.js";
import { scoreboard } from "./picture.js";
import { moveList, queryReview, verdictOn } from "./review.js";
import { LEVELS, describeOutcome, rulesPanel } from "./rules.js";
import { setupPanel } from "./setup.js";
import { HUMAN, fresh, game } from "./state.js";
import { drawTurn } from "./turn.js";

/** @typedef {import("./moves.js").Side} Side */

/** Long enough to see whose move was which. */
const SHORTEST_TURN_MS = 400;

export const yote = { view: game, draw };

/** The game as far as it is shown, as a request. */
function recordShown() {
  const { rules, position, moves, frame } = game.state;
  return { rules, position: position ?? undefined, moves: moves.slice(0, frame ?? moves.length) };
}

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { rules, moves, players, isPaused, isReviewed } = game.state;
  const record = recordShown();
  const frame = record.moves.length;
  const position = replay(record);
  const referee = game.query(record, (task) => task.call("/v1/yote/position", record)).value;
  const review = isReviewed ? queryReview(game, { ...record, moves }) : undefined;

  const isHumansTurn = referee && !referee.outcome && players[position.toMove] === HUMAN;
  const turn = drawTurn(game, {
    rules,
    position,
    lastMove: record.moves.at(-1),
    legalMoves: isHumansTurn ? referee.legal_moves : undefined,
    play,
    playTyped,
  });
  const status = turn.prompt ?? { ...waitingStatus(referee, position.toMove), detail: turn.story };
  const verdict = verdictOn(review?.value?.[frame - 1], opponentOf(position.toMove));

  const goTo = (/** @type {number} */ to) => game.amend({ frame: to < moves.length ? to : null });
  const first = record.position?.to_move ?? "O";
  const areBothComputers = players.O !== HUMAN && players.X !== HUMAN;
  return {
    title: "Yote",
    board: turn.board,
    tools: [
      scoreboard(position, playerChoice),
      row(
        button("New game", () => game.change(fresh(rules, players))),
        undoAndRedo(game),
        areBothComputers
          ? button(isPaused ? "Resume" : "Pause", () => game.amend({ isPaused: !isPaused }))
          : null,
        button("Review", () => game.amend({ isReviewed: true, isPaused: true }), {
          disabled: !moves.length || isReviewed,
        }),
      ),
      stepper(game, { frame, last: moves.length, goTo, frameMs: 800 }),
    ],
    status:
      review && !review.value
        ? { text: "Reviewing…", tone: "busy" }
        : { ...status, detail: [status.detail, verdict] },
    body: [
      h("div", {}, moveList({ moves, first, review: review?.value, frame, goTo })),
      rulesPanel(rules),
      setupPanel(),
      panel("Type a move", turn.typing),
    ],
  };
}

/**
 * For any time but a person's turn. It also has a computer move.
 * @param {any} referee The reply of `position`, once it has come. @param {Side} side
 * @returns {import("../../lib/view.js").Status}
 */
function waitingStatus(referee, side) {
  const { players, frame, isPaused } = game.state;
  if (!referee) return { text: `${SIDES[side]} to move.` };
  if (referee.outcome) return { text: describeOutcome(referee.outcome), tone: "good" };
  // A move would end the action in hand.
  if (isPaused || frame !== null || game.isBusy) {
    const run = () => game.change(withMoves(recordShown().moves));
    return { text: `Paused, with ${SIDES[side]} to move.`, offer: { label: "Play on", run } };
  }

  const request = { ...recordShown(), level: Number(players[side]) };
  game.query(request, async (task) => {
    const [job] = await Promise.all([task.job("yote/move", request), task.sleep(SHORTEST_TURN_MS)]);
    // It shares a step for Undo with the move that it answers.
    game.amend(withMoves([...request.moves, job.result.move]));
  });
  return { text: `${SIDES[side]} is thinking…`, tone: "busy" };
}

/** @param {string[]} moves */
const withMoves = (moves) => ({ moves, frame: null, isPaused: false, isReviewed: false });

/** @param {string} move */
function play(move) {
  game.change(withMoves([...recordShown().moves, move]));
}

/** @param {string} move */
function playTyped(move) {
  game.act("Checking the move…", async (task) => {
    const record = recordShown();
    await task.call("/v1/yote/position", { ...record, moves: [...record.moves, move] });
    game.setFields({ typed: "" });
    play(move);
  });
}

/** @param {Side} side */
function playerChoice(side) {
  const { players } = game.state;
  const set = (/** @type {string} */ player) =>
    game.change({ players: { ...players, [side]: player } });
  return choiceField(SIDES[side], { value: players[side], set }, [[HUMAN, "A person"], ...LEVELS]);
}
