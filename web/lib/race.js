import { duration, group, h, labelled, note } from "./dom.js";

/** A timed challenge. The clock shown is this browser's; the one that counts is the server's. */
export class Race {
  #name = h("input", {
    type: "text",
    maxLength: 100,
    value: localStorage.getItem("solvery-name") ?? "",
  });
  #clock = note("");
  #id = "";
  #timer = 0;

  /**
   * @param {import("./view.js").View} view
   * @param {() => object} request
   * @param {(puzzle: any) => void} load
   */
  constructor(view, request, load) {
    this.view = view;
    const start = view.button("Start a race", async () => {
      view.supersede();
      localStorage.setItem("solvery-name", this.#name.value);
      const challenge = await view.call("/v1/challenges", {
        ...request(),
        submitter: this.#name.value || null,
      });
      load(challenge.puzzle);
      const began = Date.now();
      this.#id = challenge.id;
      this.#timer = setInterval(
        () => (this.#clock.textContent = `${((Date.now() - began) / 1000).toFixed(1)} s`),
        100,
      );
      view.say("The clock is running. Your answer goes in as soon as the board is right.");
    });
    this.element = group("Race the clock", labelled("Your name", this.#name), start, this.#clock);
  }

  get running() {
    return Boolean(this.#id);
  }

  abandon() {
    clearInterval(this.#timer);
    this.#id = this.#clock.textContent = "";
  }

  /** @param {object} answer */
  async answer(answer) {
    const verdict = await this.view.call(`/v1/challenges/${this.#id}/answer`, answer);
    if (!verdict.valid)
      return this.view.say(`Not yet: ${verdict.problems[0].detail}. The clock runs on.`);
    this.abandon();
    const solved = `Solved in ${duration(verdict.elapsed_ms)}`;
    const rank = `rank ${verdict.rank} on the leaderboard`;
    this.view.say(
      verdict.best_ms < verdict.elapsed_ms
        ? `${solved}. Your earlier time of ${duration(verdict.best_ms)} stands, at ${rank}.`
        : `${solved}, for ${rank}.`,
    );
  }
}
