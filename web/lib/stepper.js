import { group, h } from "./dom.js";

/** Steps or plays through the frames of a solution, a trace or a counterexample. */
export class Stepper {
  #slider = h("input", {
    type: "range",
    min: "0",
    ariaLabel: "Step",
    oninput: () => this.#pauseAt(this.#frame),
  });
  #play = h(
    "button",
    { type: "button", onclick: () => (this.#timer ? this.#pauseAt(this.#frame) : this.play()) },
    "Play",
  );
  #timer = 0;
  /** @type {(frame: number) => void} */
  #show = () => {};

  /** @param {string} title @param {number} frameMs */
  constructor(title, frameMs) {
    const step = (/** @type {string} */ label, /** @type {number} */ by) =>
      h("button", { type: "button", onclick: () => this.#pauseAt(this.#frame + by) }, label);
    this.frameMs = frameMs;
    this.element = group(title, step("Back", -1), this.#play, step("Next", 1), this.#slider);
    this.element.hidden = true;
  }

  get #frame() {
    return this.#slider.valueAsNumber;
  }

  /** Shows frame 0 of the frames up to `last`. @param {number} last @param {(frame: number) => void} show */
  load(last, show) {
    this.#slider.max = `${last}`;
    this.#show = show;
    this.element.hidden = false;
    this.#pauseAt(0);
  }

  clear() {
    this.#pause();
    this.element.hidden = true;
  }

  play() {
    const LONGEST_PLAY_MS = 15_000;
    const last = Number(this.#slider.max);
    const interval = Math.max(20, Math.min(this.frameMs, LONGEST_PLAY_MS / last));
    const stride = Math.ceil((last * interval) / LONGEST_PLAY_MS - 0.01);
    this.#pauseAt(this.#frame === last ? 0 : this.#frame);
    this.#play.textContent = "Pause";
    this.#timer = setInterval(() => {
      this.#goTo(this.#frame + stride);
      if (this.#frame === last) this.#pause();
    }, interval);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#play.textContent = "Play";
  }

  /** @param {number} frame */
  #pauseAt(frame) {
    this.#pause();
    this.#goTo(frame);
  }

  /** The slider keeps the frame within its range. @param {number} frame */
  #goTo(frame) {
    this.#slider.valueAsNumber = frame;
    this.#show(this.#frame);
  }
}
