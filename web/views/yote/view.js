import { h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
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
/** The positions that the slider only passes are not asked about. */
const SLIDER_PAUSE_MS = 150;

export const yote = { view: game, draw };

/** The game as far as it is shown, as a request. */
function recordShown() {
  const { rules, position, moves, frame } = game.state;
  return { rules, position: position ?? undefined, moves: moves.slice(0, frame ?? moves.length) };
}

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const { rules, moves, players, isReviewed } = game.state;
  const record = recordShown();
  const frame = record.moves.length;
  const position = replay(record);
  const referee = queryReferee(record);
  const review = isReviewed ? queryReview(game, { ...record, moves }) : undefined;

  const mover = referee && !referee.outcome ? players[position.toMove] : undefined;
  if (mover && mover !== HUMAN && !areComputersWaiting()) haveComputerMove(mover);
  const legalMoves = mover === HUMAN ? referee.legal_moves : undefined;
  const turn = drawTurn(game, { record, position, legalMoves, play });
  const status =
    frame < moves.length && !game.passing.picked?.path.length
      ? { ...lookingBack(mover, moves.length - frame), detail: turn.story }
      : (turn.prompt ?? { ...waitingStatus(referee, position.toMove), detail: turn.story });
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
        areBothComputers && pauseButton(),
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

/** The legal moves and the outcome, once they have come. @param {object} record */
function queryReferee(record) {
  return game.query(record, async (task) => {
    if (game.state.frame !== null) await task.sleep(SLIDER_PAUSE_MS);
    return task.call("/v1/yote/position", record);
  }).value;
}

/** They also wait for an action, which a move would end. */
const areComputersWaiting = () => game.state.isPaused || game.state.frame !== null || game.isBusy;

/** @param {string} level */
function haveComputerMove(level) {
  const request = { ...recordShown(), level: Number(level) };
  game.effect(request, async (task) => {
    const [job] = await Promise.all([task.job("yote/move", request), task.sleep(SHORTEST_TURN_MS)]);
    // It shares a step for Undo with the move that it answers.
    game.amend(withMoves([...request.moves, job.result.move]));
  });
}

/**
 * For any time but a person's turn.
 * @param {any} referee
 * @param {Side} side
 * @returns {import("../../lib/status.js").Status}
 */
function waitingStatus(referee, side) {
  if (!referee) return { text: `${SIDES[side]} to move.` };
  if (referee.outcome) return { text: describeOutcome(referee.outcome), tone: "good" };
  if (!areComputersWaiting()) return { text: `${SIDES[side]} is thinking…`, tone: "busy" };
  return { text: `Paused, with ${SIDES[side]} to move.`, offer: { label: "Play on", run: resume } };
}

/**
 * @param {string | undefined} mover
 * @param {number} later How many moves follow.
 * @returns {import("../../lib/status.js").Status}
 */
function lookingBack(mover, later) {
  const warning =
    mover === HUMAN ? ` A move here replaces the ${counted(later, "later one")}.` : "";
  const offer = { label: "The end", run: () => game.amend({ frame: null }) };
  return { text: `You are looking back.${warning}`, offer };
}

function pauseButton() {
  if (areComputersWaiting()) return button("Resume", resume);
  return button("Pause", () => game.amend({ isPaused: true }));
}

function resume() {
  game.amend(withMoves(game.state.moves));
}

/** @param {string[]} moves */
const withMoves = (moves) => ({ moves, frame: null, isPaused: false, isReviewed: false });

/** @param {string} move */
function play(move) {
  game.change(withMoves([...recordShown().moves, move]));
}

/** @param {Side} side */
function playerChoice(side) {
  const { players } = game.state;
  const set = (/** @type {string} */ player) =>
    game.change({ players: { ...players, [side]: player } });
  return choiceField(SIDES[side], { value: players[side], set }, [[HUMAN, "A person"], ...LEVELS]);
}
