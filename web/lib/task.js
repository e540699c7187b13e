import { account } from "./account.js";
import { asCurl, isMissingKey, send } from "./api.js";

/**
 * One piece of a view's work with the server. Once it is stopped, whatever it waits for throws, so
 * a late reply can never land on a board that has changed.
 */
export class Task {
  #controller = new AbortController();
  #onRequest;

  /** @param {(curl: string) => void} onRequest */
  constructor(onRequest) {
    this.#onRequest = onRequest;
  }

  get isStopped() {
    return this.#controller.signal.aborted;
  }

  stop() {
    this.#controller.abort();
  }

  /**
   * A POST if there is a body, or else a GET.
   * @param {string} path @param {object} [body] @param {Record<string, string>} [headers]
   */
  call(path, body, headers) {
    this.#onRequest(asCurl(path, { body, key: account.key }));
    return this.#send(path, { body, headers });
  }

  /**
   * Runs an operation and gives the finished job, which is cancelled if the task is stopped.
   * @param {string} operation @param {object} body
   */
  async job(operation, body) {
    const path = `/v1/${operation}`;
    const { key } = account;
    this.#onRequest(asCurl(path, { body, key }));
    // A short wait that is not aborted, since we need the job's id to cancel it.
    const accepted = send(path, { body, key, headers: { prefer: "wait=1" } });
    let job;
    try {
      job = await this.#outcomeOf(accepted, key);
      while (!job.finished_at) job = await this.#send(`/v1/jobs/${job.id}?wait=30`, {});
    } catch (error) {
      // If the cancel fails too, the job ends at its time limit.
      accepted
        .then(
          ({ id, finished_at }) => finished_at || send(`/v1/jobs/${id}/cancel`, { body: {}, key }),
        )
        .catch(() => {});
      throw error;
    }
    if (job.status === "cancelled") throw new Error("the job was cancelled");
    if (job.status === "failed") throw new Error(job.error.detail);
    return job;
  }

  /** @param {number} ms */
  async sleep(ms) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    this.#controller.signal.throwIfAborted();
  }

  /** @param {string} path @param {import("./api.js").Options} options */
  #send(path, options) {
    const { key } = account;
    return this.#outcomeOf(send(path, { ...options, key, signal: this.#controller.signal }), key);
  }

  /** @param {Promise<any>} reply @param {string} [key] The one that the request was sent with. */
  async #outcomeOf(reply, key) {
    try {
      return await reply;
    } catch (error) {
      if (isMissingKey(error)) account.refused(key);
      throw error;
    } finally {
      this.#controller.signal.throwIfAborted();
    }
  }
}
