import { curl, send } from "./api.js";
import { h } from "./dom.js";

/** A reply that came after the user had moved on. */
class Superseded extends Error {}

/** What every view has: a line of status, errors beside their cause, and the last request's curl. */
export class View {
  status = h("p", { className: "status", role: "status" });
  onShow = () => {};
  #curl = h("pre", {
    tabIndex: 0,
    role: "region",
    ariaLabel: "The last requests as curl, newest first",
  });
  #columns = h("div", { className: "columns" });
  /** @type {string[]} */
  #curls = [];
  #epoch = 0;

  /** @param {string} title @param {string} introduction */
  constructor(title, introduction) {
    this.element = h(
      "section",
      {},
      h("h2", {}, title),
      h("p", {}, introduction),
      this.#columns,
      this.#curl,
    );
  }

  /** @param {Node[]} children */
  addColumn(children, className = "") {
    this.#columns.append(h("div", { className }, ...children));
  }

  /** @param {string} text */
  say(text) {
    this.status.textContent = text;
  }

  /** Drops the replies that are still to come, since they are about a board that has changed. */
  supersede() {
    this.#epoch += 1;
  }

  /** @template T @param {Promise<T>} promise @returns {Promise<T>} */
  async unlessSuperseded(promise) {
    const epoch = this.#epoch;
    const value = await promise;
    if (epoch !== this.#epoch) throw new Superseded();
    return value;
  }

  /** @param {string} path @param {object} [body] */
  call(path, body) {
    const showCurl = () => {
      // Two, since one step of a view is often two requests.
      this.#curls = [curl(path, body), ...this.#curls.slice(0, 1)];
      this.#curl.textContent = [...new Set(this.#curls)].join("\n\n");
    };
    return this.unlessSuperseded(send(path, body).finally(showCurl));
  }

  /** Runs an operation, and gives the finished job. @param {string} operation @param {object} request */
  async job(operation, request) {
    let job = await this.call(`/v1/${operation}`, request);
    while (!job.finished_at) job = await this.unlessSuperseded(send(`/v1/jobs/${job.id}?wait=30`));
    if (job.status === "failed" || job.status === "cancelled")
      throw new Error(job.error?.detail ?? "the job was cancelled");
    return job;
  }

  /** Shows any error in the group that holds `cause`. @param {Element} cause @param {() => unknown} work */
  async attempt(cause, work) {
    for (const error of this.element.querySelectorAll(".error")) error.textContent = "";
    try {
      await work();
    } catch (error) {
      if (error instanceof Superseded) return;
      const place =
        cause.closest("fieldset")?.querySelector(".error") ?? this.element.querySelector(".error");
      const message = error instanceof Error ? error.message : String(error);
      if (place) place.textContent = `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
    }
  }

  /** @param {string} label @param {() => unknown} work */
  button(label, work, className = "") {
    const button = h("button", { type: "button", className }, label);
    button.addEventListener("click", async () => {
      // Not `disabled`, which would take the keyboard's focus away.
      if (button.ariaBusy === "true") return;
      button.ariaBusy = "true";
      await this.attempt(button, work);
      button.ariaBusy = "false";
    });
    return button;
  }
}
