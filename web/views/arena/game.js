// One game of the arena: played, watched live, or replayed with its review.

import { account } from "../../lib/account.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { SIGN_IN } from "../../lib/status.js";
import { View } from "../../lib/view.js";
import { dateAndTime } from "../../lib/words.js";
import { clock } from "../../ui/clock.js";
import { confirmedButton, link, note, panel, row } from "../../ui/controls.js";
import { stepper } from "../../ui/stepper.js";
import { SIDES, opponentOf, replay } from "../yote/moves.js";
import { scoreboard } from "../yote/picture.js";
import { moveList, queryReview, verdictOn } from "../yote/review.js";
import { describeOutcome, rulesPanel } from "../yote/rules.js";
import { drawTurn } from "../yote/turn.js";
import { playerLink, seatAt, tournamentLink } from "./common.js";

/**
 * @typedef {import("./common.js").Seat} Seat
 * @typedef {import("../../lib/status.js").Status} Status
 */

const WAIT_SECONDS = 25;
/** Bots can move a hundred times a second. */
const SHORTEST_FRAME_MS = 150;

/** With no `ply`, it shows the latest position. */
const view = new View(
  "arena/game",
  { id: "", ply: "" },
  { typed: "", unsent: /** @type {{ id: string, ply: number, move: string } | null} */ (null) },
);

export const arenaGame = { view, draw };

const gamePath = () => `/v1/arena/games/${encodeURIComponent(view.state.id || "none")}`;

/** @param {any} game */
const isOver = ({ status }) => status === "finished" || status === "aborted";

/** What was said or picked is about a position that has gone. */
function forgetTurn() {
  view.remark({ notice: undefined, footnote: undefined, picked: undefined });
}

/**
 * Sends the player's move until the game has it, even after a reload.
 * @param {any} game @param {Seat | undefined} seat @returns {string[]} The moves, with that one.
 */
function deliverMove(game, seat) {
  const { unsent } = view.fields;
  if (!seat || !unsent || unsent.id !== game.id || unsent.ply !== game.moves.length)
    return game.moves;
  const { ply, move } = unsent;
  view.effect(unsent, (task) => task.call(`${gamePath()}/moves`, { seat: seat.seat, ply, move }));
  return [...game.moves, move];
}

/** The game as it goes on, with the time `at` which its clocks were read. */
function follow() {
  const path = gamePath();
  return view.query(path, async (task, /** @type {(game: any) => void} */ publish) => {
    let game = await task.call(path);
    while (!isOver(game)) {
      publish({ ...game, at: Date.now() });
      await task.sleep(SHORTEST_FRAME_MS);
      const ply = game.status === "waiting" ? 0 : game.moves.length + 1;
      const next = await task.call(withQuery(path, { ply, wait: WAIT_SECONDS }));
      if (next.status !== game.status || next.moves.length > game.moves.length) forgetTurn();
      game = next;
    }
    return game;
  }).value;
}

/** @returns {import("../../ui/screen.js").Screen} */
function draw() {
  const game = follow();
  const title = "Arena game";
  if (!game)
    return { title, status: { text: "Loading…", tone: "busy" }, body: link("#arena", "All games") };

  const seat = game.status === "playing" ? seatAt(game.id) : undefined;
  const { id, rules } = game;
  const moves = deliverMove(game, seat);
  const asked = /^\d+$/.test(view.state.ply) ? Number(view.state.ply) : Infinity;
  const frame = Math.min(asked, moves.length);
  const isLatest = frame === moves.length;
  const record = { rules, moves: moves.slice(0, frame) };
  const position = replay(record);
  const isOwnTurn = seat?.side === (moves.length % 2 ? "X" : "O");
  const turn = drawTurn(view, {
    record,
    position,
    legalMoves: isLatest && isOwnTurn && !account.lacksKey ? game.legal_moves : undefined,
    play(move) {
      view.setFields({ unsent: { id, ply: moves.length, move } });
      forgetTurn();
    },
  });

  // Only a finished game is reviewed, so that the page is no help to a player.
  const hasReview = Boolean(game.outcome) && moves.length > 0;
  const review = hasReview && !account.lacksKey ? queryReview(view, { rules, moves }) : undefined;
  const verdict = verdictOn(review?.value?.[frame - 1], opponentOf(position.toMove));
  const goTo = (/** @type {number} */ ply) =>
    view.amend({ ply: ply < moves.length ? `${ply}` : "" });
  return {
    title,
    board: turn.board,
    tools: [
      scoreboard(position, (side) => [
        playerLink(game.players[side]),
        (isLatest || !isOver(game)) && clockOf(game, side),
      ]),
      stepper(view, { frame, last: moves.length, goTo, frameMs: 800 }),
    ],
    status: turn.prompt ?? {
      ...(isLatest ? standing(game, position.toMove, isOwnTurn) : lookingBack(game, isOwnTurn)),
      detail: [turn.story, verdict],
    },
    body: [
      seat ? resignation(seat) : row(link("#arena", "All games, or a new one")),
      h(
        "div",
        {},
        hasReview && account.lacksKey && note("Sign in to see the engine's review."),
        review && !review.value && !review.error && note("Reviewing…"),
        moveList({ moves, first: "O", review: review?.value, frame, goTo }),
      ),
      about(game),
      rulesPanel(rules),
      seat && panel("Type a move", turn.typing),
    ],
  };
}

/** @param {any} game @param {boolean} isOwnTurn @returns {Status} */
function lookingBack({ outcome }, isOwnTurn) {
  const offer = { label: outcome ? "The end" : "Go live", run: () => view.amend({ ply: "" }) };
  return {
    text: isOwnTurn ? "You are looking back, and it is your turn." : "You are looking back.",
    offer,
  };
}

/**
 * For any time but a turn that can be played.
 * @param {any} game
 * @param {import("../yote/moves.js").Side} toMove
 * @param {boolean} isOwnTurn
 * @returns {Status}
 */
function standing({ status, outcome }, toMove, isOwnTurn) {
  if (isOwnTurn) return { text: "It is your turn. Sign in to move.", offer: SIGN_IN };
  if (outcome) return { text: describeOutcome(outcome), tone: "good" };
  if (status === "aborted") return { text: "This game never began." };
  const text = status === "waiting" ? "Waiting for an opponent…" : `${SIDES[toMove]} is thinking…`;
  return { text, tone: "busy" };
}

/** @param {any} game @param {import("../yote/moves.js").Side} side */
function clockOf({ status, position, remaining_ms, at }, side) {
  const isRunning = status === "playing" && position.to_move === side;
  return clock({ ms: remaining_ms[side], at, rate: isRunning ? -1 : 0 });
}

/** @param {Seat} seat */
function resignation({ seat }) {
  const resign = () =>
    view.act("Resigning…", async (task) => {
      await task.call(`${gamePath()}/resign`, { seat });
      view.amend({ ply: "" });
    });
  return row(confirmedButton(view, "Resign", resign));
}

/** @param {any} game */
function about({ rated, created_at, tournament }) {
  const begun = `${rated ? "A rated" : "An unrated"} game, begun ${dateAndTime(created_at)}`;
  return note(begun, tournament && [", in ", tournamentLink(tournament)], ".");
}
