import { account } from "../lib/account.js";
import { withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { withPlaceNames } from "../lib/places.js";
import { duration } from "../lib/words.js";
import { clock } from "./clock.js";
import { button, link, undoAndRedo } from "./controls.js";

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {string} puzzle As JSON.
 * @property {Record<string, string>} division
 * @property {number} startedAt By this browser's clock. The one that counts is the server's.
 * @property {object} [answer] It is kept until the server has judged it.
 * @property {{ elapsed_ms: number, best_ms: number, rank: number }} [verdict]
 */

/**
 * A timed challenge. Undo cannot turn back the server's clock, so a race is among a game's fields
 * and not in its state. It shows whenever its puzzle is on the board.
 * @template {{ puzzle: object }} State
 */
export class Race {
  #game;
  #stateOf;

  /**
   * @param {import("../lib/game.js").Game<State, any>} game
   * @param {(puzzle: any) => State} stateOf
   */
  constructor(game, stateOf) {
    this.#game = game;
    this.#stateOf = stateOf;
  }

  /** @param {State} state @returns {Run | undefined} */
  #runOn(state) {
    const { race } = this.#game.fields;
    return race?.puzzle === JSON.stringify(state.puzzle) ? race : undefined;
  }

  get #run() {
    return this.#runOn(this.#game.state);
  }

  get isOn() {
    return Boolean(this.#run && !this.#run.verdict);
  }

  /** The board then stays as it is. */
  get isBeingJudged() {
    return Boolean(this.#run?.answer);
  }

  /**
   * @param {object} kind The size of the board, and perhaps a difficulty.
   * @param {import("../lib/view.js").View<any, any>} asker The view in which the user asked.
   */
  start(kind, asker = this.#game) {
    asker.act("Setting a puzzle…", async (task) => {
      const submitter = account.nickname.trim() || undefined;
      const request = { game: this.#game.name, ...kind, submitter };
      const { id, puzzle, game, size, difficulty } = await task.call("/v1/challenges", request);
      this.#game.load(this.#stateOf(puzzle));
      this.#keep({
        id,
        puzzle: JSON.stringify(puzzle),
        division: { game, size, difficulty },
        startedAt: Date.now(),
      });
      if (asker !== this.#game) location.hash = this.#game.name;
    });
  }

  /** @param {object} answer */
  finish(answer) {
    if (this.#run && this.isOn) this.#keep({ ...this.#run, answer });
  }

  /** Call it while drawing. It also sends the answer, until the server has it. */
  banner() {
    const run = this.#run;
    if (!run) return null;
    if (run.answer) this.#game.query(["answer", run], (task) => this.#send(task, run));
    const content = run.verdict
      ? [
          h("span", {}, describeVerdict(run.verdict)),
          link(withQuery("#leaderboard/races", run.division), "Ranking"),
        ]
      : [
          clock({ ms: 0, at: run.startedAt, rate: 1 }),
          h("span", {}, run.answer ? "Sending your answer…" : "No hints in a race."),
          button("Give up", () => this.#giveUp()),
        ];
    return h("div", { key: "race", class: "banner", role: "group", "aria-label": "Race" }, content);
  }

  /** They keep to the race while it is on. */
  undoAndRedo() {
    const isInRace = (/** @type {State} */ state) => Boolean(this.#runOn(state));
    return undoAndRedo(
      this.#game,
      (state) => !this.isBeingJudged && (!this.isOn || isInRace(state)),
    );
  }

  /** @param {import("../lib/task.js").Task} task @param {Run} run */
  async #send(task, { answer, ...run }) {
    const verdict = await task.call(`/v1/challenges/${run.id}/answer`, answer);
    this.#keep(verdict.valid ? { ...run, verdict } : run);
    if (verdict.valid) return;
    const problem = withPlaceNames(verdict.problems[0].detail);
    this.#game.say(`Not yet: ${problem}. The clock runs on.`, { tone: "bad" });
  }

  #giveUp() {
    this.#keep(null);
    this.#game.say("You gave the race up, so it is not ranked. The board is yours to finish.");
  }

  /** @param {Run | null} race */
  #keep(race) {
    this.#game.setFields({ race });
  }
}

/** @param {NonNullable<Run["verdict"]>} verdict */
function describeVerdict({ elapsed_ms, best_ms, rank }) {
  const finished = `Race finished in ${duration(elapsed_ms)}`;
  return best_ms < elapsed_ms
    ? `${finished}. Your earlier ${duration(best_ms)} stands, at rank ${rank}.`
    : `${finished}, for rank ${rank}.`;
}
