import { RequestFailure } from "./api.js";
import { redraw } from "./redraw.js";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

/**
 * Gives the value. One that follows a changing value publishes each that it sees, and never ends.
 * @template T
 * @typedef {(task: import("./task.js").Task, publish: (value: T) => void) => Promise<T>} Loader
 */

/**
 * Something that a view needs from the server. After a temporary failure it starts again by itself,
 * with exponential backoff.
 * @template T
 */
export class Query {
  /** @type {T | undefined} */
  value;
  /** @type {Error | undefined} */
  error;
  isDone = false;
  #pauseMs = FIRST_PAUSE_MS;

  /** @param {import("./task.js").Task} task @param {Loader<T>} load */
  constructor(task, load) {
    this.task = task;
    this.#run(load);
  }

  get willRetry() {
    return this.error instanceof RequestFailure && this.error.isTemporary;
  }

  /** @param {Loader<T>} load */
  async #run(load) {
    if (this.task.isStopped) return;
    try {
      this.#publish(await load(this.task, (value) => this.#publish(value)));
      this.isDone = true;
    } catch (error) {
      if (this.task.isStopped) return;
      this.error = /** @type {Error} */ (error);
      redraw();
      if (error instanceof RequestFailure && error.isTemporary) {
        setTimeout(() => this.#run(load), Math.max(this.#pauseMs, error.retryAfterMs));
        this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
      }
    }
  }

  /** @param {T} value */
  #publish(value) {
    this.value = value;
    this.error = undefined;
    this.#pauseMs = FIRST_PAUSE_MS;
    redraw();
  }
}
