// The one way in which a view holds its state, makes requests and says how they went.
//
// A view is drawn afresh from its state after every change. What it needs from the server is a
// *query*, named by all that it depends on, so an answer is only ever shown beside its question.
// What the user asks for is an *action*, which the next change stops. So no line of status can
// outlive its truth.

import { account } from "./account.js";
import { isMissingKey, withQuery } from "./api.js";
import { Queries } from "./queries.js";
import { redraw } from "./redraw.js";
import { statusOfFailure } from "./status.js";
import { tabStore } from "./storage.js";
import { Task } from "./task.js";

/** Browsers limit how often a page may rewrite its address. */
const SAVE_DELAY_MS = 200;
const CURLS_SHOWN = 3;

/** @typedef {import("./status.js").Status} Status */

/** @typedef {"reload" | "from itself" | "from elsewhere"} Arrival How a view came to be shown. */

/**
 * What a control shows and changes.
 * @template T
 * @typedef {{ value: T, set: (value: T) => void }} Binding
 */

/**
 * By itself, a view's state is the parameters of its address, which suits a list.
 * @template {Record<string, any>} State
 * @template {Record<string, any>} [Fields={}]
 */
export class View {
  /** What is shown. It is never changed in place. @type {State} */
  state;
  /** The forms' values, which are kept across a reload but are in no link. @type {Fields} */
  fields;
  /**
   * Whatever is true only until the state changes.
   * @type {{ notice?: Status } & Record<string, any>}
   */
  passing = {};
  /** The latest requests, newest first. @type {string[]} */
  curls = [];

  #queries = new Queries(() => this.#newTask());
  /** @type {Task | undefined} */
  #action;
  #drawnWithKey = account.key;
  /** While it is shown, the address as it was opened or last written. @type {string | undefined} */
  #address;
  #saveTimer = 0;

  /**
   * @param {string} name Its address, after the `#`.
   * @param {State} initial
   * @param {Fields} [fields]
   */
  constructor(name, initial, fields) {
    this.name = name;
    this.initial = initial;
    this.state = initial;
    this.fields = { ...fields, ...tabStore.read(name)?.fields };
  }

  /** Whether an action is in hand. */
  get isBusy() {
    return this.passing.notice?.tone === "busy";
  }

  /**
   * @param {URLSearchParams} parameters
   * @param {Arrival} arrival
   */
  show(parameters, arrival) {
    this.#address = location.hash;
    this.open(parameters, arrival);
    redraw();
  }

  /** Stops the work in hand. Finished queries are kept for the next visit. */
  hide() {
    this.#address = undefined;
    this.save();
    this.#forgetPassing();
    this.#queries.drop((query) => !query.isDone);
  }

  /** @protected @param {URLSearchParams} parameters @param {Arrival} arrival */
  open(parameters, arrival) {
    const valueOf = (/** @type {string} */ name) => parameters.get(name) ?? this.initial[name];
    const entries = Object.keys(this.initial).map((name) => [name, valueOf(name)]);
    // The address lags behind the state, and a reload does not wait for it.
    const saved = arrival === "reload" ? tabStore.read(this.name)?.state : undefined;
    this.state = saved ?? Object.fromEntries(entries);
  }

  /**
   * The address that opens this view with some of its state replaced.
   * @param {Partial<State>} changes
   */
  link(changes = {}) {
    return withQuery(`#${this.name}`, { ...this.state, ...changes });
  }

  /** Changes the state without a step for Undo. @param {Partial<State>} changes */
  amend(changes) {
    this.state = { ...this.state, ...changes };
    this.#forgetPassing();
    this.#saveSoon();
  }

  /** @param {Partial<Fields>} changes */
  setFields(changes) {
    this.fields = { ...this.fields, ...changes };
    this.#saveSoon();
  }

  /** @template {keyof Fields} Name @param {Name} name @returns {Binding<Fields[Name]>} */
  field(name) {
    return {
      value: this.fields[name],
      set: (value) => this.setFields({ ...this.fields, [name]: value }),
    };
  }

  /**
   * Binds a part of the state that narrows a list, and so turns back to its first page.
   * @param {keyof State} name
   * @returns {Binding<string>}
   */
  filter(name) {
    return {
      value: this.state[name],
      set: (value) => this.amend({ ...this.state, page: "", [name]: value }),
    };
  }

  /** Shows something until the state changes. @param {View<State>["passing"]} passing */
  remark(passing) {
    this.passing = { ...this.passing, ...passing };
    redraw();
  }

  /** @param {string} text @param {Omit<Status, "text">} more */
  say(text, more = {}) {
    this.remark({ notice: { text, ...more } });
  }

  /**
   * Call it while drawing. The query lasts as long as each drawing asks for it.
   * @template T
   * @param {unknown} inputs All that the answer depends on.
   * @param {import("./query.js").Loader<T>} load
   * @returns {import("./query.js").Query<T>}
   */
  query(inputs, load) {
    return this.#queries.ask(inputs, load);
  }

  /**
   * A query for the finished job of an operation.
   * @param {string} operation @param {object} request
   */
  queryJob(operation, request) {
    return this.query([operation, request], (task) => task.job(operation, request));
  }

  /**
   * A query that is run for what it does, such as to have the engine move.
   * @param {unknown} inputs @param {(task: Task) => Promise<unknown>} run
   */
  effect(inputs, run) {
    this.query(inputs, run);
  }

  /**
   * The latest reply to a GET that is repeated while the tab is in sight.
   * @param {string} path @param {number} everyMs
   * @param {number} delayMs Before the first, for a path that changes with each key that is typed.
   * @returns {any}
   */
  poll(path, everyMs, delayMs = 0) {
    return this.query(path, async (task, publish) => {
      await task.sleep(delayMs);
      for (;;) {
        publish(await task.call(path));
        do await task.sleep(everyMs);
        while (document.hidden);
      }
    }).value;
  }

  /**
   * Does what the user asked for. Changing the state ends an action, so `work` does that last.
   * @param {string} doing @param {(task: Task) => Promise<void>} work
   */
  async act(doing, work) {
    const task = this.#newTask();
    this.#forgetPassing();
    this.#action = task;
    const stop = () => {
      task.stop();
      this.say("Stopped.");
    };
    /** @type {Status} */
    const busy = { text: doing, tone: "busy", offer: { label: "Stop", run: stop } };
    this.remark({ notice: busy });
    try {
      await work(task);
      if (this.passing.notice === busy) this.remark({ notice: undefined });
    } catch (error) {
      // A key that is refused is signed out, which stops the task too.
      const lacksKey = isMissingKey(error);
      if (task.isStopped && !lacksKey) return;
      const again = () => this.act(doing, work);
      this.remark({ notice: statusOfFailure(/** @type {Error} */ (error), again) });
      if (lacksKey && (await account.askForKey()) && this.#address !== undefined) await again();
    }
  }

  /**
   * Runs one drawing. Its status gives way to a failure, and to a notice.
   * @template {{ status?: Status }} Screen
   * @param {() => Screen} draw @returns {Screen}
   */
  drawWith(draw) {
    if (this.#drawnWithKey !== account.key) {
      this.#drawnWithKey = account.key;
      this.#forgetPassing();
      this.curls = [];
      this.#queries.drop(() => true);
    }
    const screen = this.#queries.during(draw);

    const { notice } = this.passing;
    const answersAnAction = this.isBusy || notice?.tone === "bad";
    const status = answersAnAction ? notice : (this.#queries.failure() ?? notice ?? screen.status);
    return { ...screen, status };
  }

  /** Writes what a reload needs. */
  save() {
    clearTimeout(this.#saveTimer);
    this.store();
    // A link that was just followed has changed the address, though we have not been told yet.
    if (location.hash !== this.#address || !this.ownsAddress()) return;
    history.replaceState({ isOurs: true }, "", this.link());
    this.#address = location.hash;
  }

  /** @protected */
  store() {
    tabStore.write(this.name, { state: this.state, fields: this.fields });
  }

  /** Whether the address may be rewritten to hold the state. @protected */
  ownsAddress() {
    return true;
  }

  /** Takes up what was saved. @protected @param {State} state @param {Fields} fields */
  restore(state, fields) {
    this.state = state;
    this.fields = { ...this.fields, ...fields };
  }

  #newTask() {
    return new Task((curl) => {
      if (!this.curls.includes(curl)) this.curls = [curl, ...this.curls].slice(0, CURLS_SHOWN);
    });
  }

  #forgetPassing() {
    this.#action?.stop();
    this.passing = {};
  }

  #saveSoon() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.save(), SAVE_DELAY_MS);
    redraw();
  }
}
