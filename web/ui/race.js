import { account } from "../lib/account.js";
import { RequestFailure, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { withPlaceNames } from "../lib/places.js";
import { duration } from "../lib/words.js";
import { clock } from "./clock.js";
import { button, confirmedButton, link, undoAndRedo } from "./controls.js";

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
 * and not in its state. It is on while its puzzle is on the board.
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

  /** On this board or on another. */
  get isRunning() {
    const { race } = this.#game.fields;
    return Boolean(race && !race.verdict);
  }

  /** On this board. */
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
      const request = { game: this.#game.name, ...kind, submitter: account.name };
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

  /** Call it while drawing. It sends a finished race's answer, until the server has judged it. */
  deliver() {
    const run = this.#run;
    if (run?.answer) this.#game.effect(["answer", run], (task) => this.#send(task, run));
  }

  banner() {
    /** @type {Run | undefined} */
    const run = this.#run ?? (this.isRunning ? this.#game.fields.race : undefined);
    if (!run) return null;
    const props = { key: "race", class: "banner", role: "group", "aria-label": "Race" };
    if (run.verdict) {
      const ranking = link(withQuery("#leaderboard/races", run.division), "Ranking");
      return h("div", props, h("span", {}, describeVerdict(run.verdict)), ranking);
    }
    const time = clock({ ms: 0, at: run.startedAt, rate: 1 });
    if (!this.isOn) {
      const back = button("Back to it", () => this.#returnTo(run));
      return h("div", props, time, h("span", {}, "Your race is on another puzzle."), back);
    }
    const remark = run.answer ? "Sending your answer…" : "No hints in a race.";
    const giveUp = confirmedButton(this.#game, "Give up", () => this.#giveUp());
    return h(
      "div",
      props,
      time,
      h("span", {}, !this.#game.passing.toConfirm && remark),
      giveUp.reverse(),
    );
  }

  /** @param {Run} run */
  #returnTo(run) {
    const left = this.#game.findEarlier((state) => Boolean(this.#runOn(state)));
    this.#game.load(left ?? this.#stateOf(JSON.parse(run.puzzle)));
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
    let verdict;
    try {
      verdict = await task.call(`/v1/challenges/${run.id}/answer`, answer);
    } catch (error) {
      // It has expired, or is another key's.
      if (!(error instanceof RequestFailure && [404, 422].includes(error.status))) throw error;
      this.#keep(null);
      return this.#game.say(`The race is over, and is not ranked: ${error.message}.`, {
        tone: "bad",
      });
    }
    this.#keep(verdict.valid ? { ...run, verdict } : run);
    if (verdict.valid) return;
    const problem = withPlaceNames(verdict.problems[0].detail);
    this.#game.say(`Not yet: ${problem}. The clock runs on.`, { tone: "bad" });
  }

  #giveUp() {
    this.#keep(null);
    this.#game.remark({ toConfirm: undefined });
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
