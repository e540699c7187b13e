import { h } from "../lib/dom.js";
import { clockTime } from "../lib/words.js";

const TICK_MS = 100;

/** It ticks by itself, so that a large board need not be drawn again for it. */
class LiveClock extends HTMLElement {
  static observedAttributes = ["ms", "at", "rate"];
  #timer = 0;
  // Out of the way of `render`, which owns an element's children.
  #face = this.attachShadow({ mode: "open" });

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    this.#tick();
  }

  #tick() {
    const read = (/** @type {string} */ name) => Number(this.getAttribute(name));
    const ms = Math.max(0, read("ms") + read("rate") * (Date.now() - read("at")));
    const text = clockTime(ms);
    if (this.#face.textContent !== text) this.#face.textContent = text;
  }
}

customElements.define("live-clock", LiveClock);

/**
 * A clock that read `ms` at the time `at`. It counts up at a rate of 1, down at -1, and stands at 0.
 * @param {{ ms: number, at?: number, rate?: number }} reading
 */
export const clock = ({ ms, at = 0, rate = 0 }) =>
  h("live-clock", { role: "timer", class: [rate !== 0 && "running"], ms, at, rate });
