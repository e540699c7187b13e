// One game of the arena: played, watched live, or replayed with its review.

import { account } from "../../lib/account.js";
import { withQuery } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { View } from "../../lib/view.js";
import { dateAndTime } from "../../lib/words.js";
import { clock } from "../../ui/clock.js";
import { button, link, note, panel, row } from "../../ui/controls.js";
import { stepper } from "../../ui/stepper.js";
import { SIDES, opponentOf, replay } from "../yote/moves.js";
import { scoreboard } from "../yote/picture.js";
import { moveList, queryReview, verdictOn } from "../yote/review.js";
import { describeOutcome, rulesPanel } from "../yote/rules.js";
import { drawTurn } from "../yote/turn.js";
import { playerLink, seatAt, tournamentLink } from "./common.js";

/**
 * @typedef {import("./common.js").Seat} Seat
 * @typedef {import("../../lib/view.js").Status} Status
 */

const WAIT_SECONDS = 25;
/** Bots can move a hundred times a second. */
const SHORTEST_FRAME_MS = 150;

/** With no `ply`, it shows the latest position. */
const view = new View("arena/game", { id: "", ply: "" }, { typed: "" });

export const arenaGame = { view, draw };

const gamePath = () => `/v1/arena/games/${encodeURIComponent(view.state.id || "none")}`;

/** @param {any} game */
const isOver = ({ status }) => status === "finished" || status === "aborted";

/** The game as it goes on, with the time `at` which its clocks were read. */
function follow() {
  const path = gamePath();
  return view.query(path, async (task, /** @type {(game: any) => void} */ publish) => {
    let game = await task.call(path);
    while (!isOver(game)) {
      publish({ ...game, at: Date.now() });
      await task.sleep(SHORTEST_FRAME_MS);
      const ply = game.status === "waiting" ? 0 : game.moves.length + 1;
      game = await task.call(withQuery(path, { ply, wait: WAIT_SECONDS }));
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
  /** @type {{ ply: number, move: string } | undefined} */
  const sent = view.passing.sent?.ply === game.moves.length && seat ? view.passing.sent : undefined;
  if (seat && sent)
    view.query(sent, (task) => task.call(`${gamePath()}/moves`, { seat: seat.seat, ...sent }));

  const { rules } = game;
  const moves = sent ? [...game.moves, sent.move] : game.moves;
  const frame = /^\d+$/.test(view.state.ply)
    ? Math.min(Number(view.state.ply), moves.length)
    : moves.length;
  const position = replay({ rules, moves: moves.slice(0, frame) });
  const isLatest = frame === moves.length;
  const turn = drawTurn(view, {
    rules,
    position,
    lastMove: moves[frame - 1],
    legalMoves: isLatest && seat?.side === position.toMove ? game.legal_moves : undefined,
    play: (move) =>
      view.remark({ sent: { ply: moves.length, move }, picked: undefined, notice: undefined }),
    playTyped: (move) => seat && playTyped(seat, moves.length, move),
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
        isLatest && clockOf(game, side),
      ]),
      stepper(view, { frame, last: moves.length, goTo, frameMs: 800 }),
    ],
    status: turn.prompt ?? {
      ...standing(game, position.toMove, isLatest),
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

/** @param {any} game @param {import("../yote/moves.js").Side} toMove @param {boolean} isLatest @returns {Status} */
function standing({ status, outcome }, toMove, isLatest) {
  if (!isLatest) {
    const offer = { label: outcome ? "The end" : "Go live", run: () => view.amend({ ply: "" }) };
    return { text: `${SIDES[toMove]} was to move.`, offer };
  }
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

/** @param {Seat} seat @param {number} ply @param {string} move */
function playTyped({ seat }, ply, move) {
  view.act("Sending the move…", async (task) => {
    await task.call(`${gamePath()}/moves`, { seat, ply, move });
    view.setFields({ typed: "" });
    view.remark({ picked: undefined });
  });
}

/** It cannot be undone, so it takes a second press. @param {Seat} seat */
function resignation({ seat }) {
  if (!view.passing.isResigning)
    return row(button("Resign", () => view.remark({ isResigning: true })));
  const resign = () =>
    view.act("Resigning…", (task) => task.call(`${gamePath()}/resign`, { seat }));
  return row(
    button("Play on", () => view.remark({ isResigning: false })),
    button("Yes, resign", resign),
  );
}

/** @param {any} game */
function about({ rated, created_at, tournament }) {
  const begun = `${rated ? "A rated" : "An unrated"} game, begun ${dateAndTime(created_at)}`;
  return note(begun, tournament && [", in ", tournamentLink(tournament)], ".");
}
