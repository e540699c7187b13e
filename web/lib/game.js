import { decode, encode } from "./link-text.js";
import { browserStore, tabStore } from "./storage.js";
import { View } from "./view.js";

const MOST_STEPS = 1000;
/** Of steps for Undo, in each game's share of the browser's few megabytes. */
const MOST_SAVED_CHARACTERS = 200_000;

/**
 * @template State, Fields
 * @typedef {object} Definition
 * @property {State} initial
 * @property {import("./shape.js").Shape} shape What a link or a saved state must look like.
 * @property {Fields} fields
 * @property {(state: State) => Partial<State>} [unshared] Replaces what a link should leave out.
 * @property {(puzzle: any) => State} [fromInstance] Opens one of the server's puzzles.
 */

/**
 * A view whose state is the user's work. It has Undo, outlasts the tab, and fits in a link.
 * @template {Record<string, any>} State
 * @template {Record<string, any>} Fields
 * @extends {View<State, Fields>}
 */
export class Game extends View {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** What the last change was part of. @type {unknown} */
  #gesture;
  #definition;
  /** The state and the fields as they were last read or written. */
  #stored = { state: this.state, fields: this.fields };
  #isInStorage = false;
  /**
   * The state that stands in while the address's puzzle has yet to come.
   * @type {State | undefined}
   */
  #standIn;

  /** @param {string} name @param {Definition<State, Fields>} definition */
  constructor(name, definition) {
    super(name, definition.initial, definition.fields);
    this.#definition = definition;
    this.#restoreFrom(tabStore.read(name) ?? browserStore.read(name));
  }

  /** A tab that has done nothing to this game takes up the latest from any other. */
  #catchUp() {
    const hasOwnGame = this.#hasChanged() || tabStore.read(this.name);
    if (!hasOwnGame) this.#restoreFrom(browserStore.read(this.name));
  }

  /** @param {any} saved */
  #restoreFrom(saved) {
    const states = (saved?.states ?? []).filter(this.#definition.shape);
    if (!states.length) return;
    this.restore(states.pop(), saved.fields);
    this.#past = states;
    this.#future = saved.future.filter(this.#definition.shape);
    this.#stored = { state: this.state, fields: this.fields };
    this.#isInStorage = true;
  }

  #hasChanged() {
    return this.state !== this.#stored.state || this.fields !== this.#stored.fields;
  }

  /** What Undo would bring back. */
  get previous() {
    return this.#past.at(-1);
  }

  /** The latest earlier state of some kind. @param {(state: State) => boolean} isWanted */
  findEarlier(isWanted) {
    return this.#past.findLast(isWanted);
  }

  /** What Redo would bring back. */
  get following() {
    return this.#future.at(-1);
  }

  /**
   * Changes the state as one step for Undo.
   * @param {Partial<State>} changes
   * @param {unknown} [gesture] Changes in a row that share one, as in typing, share a step.
   */
  change(changes, gesture) {
    const isSame = JSON.stringify({ ...this.state, ...changes }) === JSON.stringify(this.state);
    if (!isSame) {
      if (gesture === undefined || gesture !== this.#gesture) {
        this.#past = [...this.#past, this.state].slice(-MOST_STEPS);
      }
      this.#future = [];
      this.#gesture = gesture;
    }
    this.amend(changes);
  }

  /** Puts another position on the board, and the board in sight. @param {State} state */
  load(state) {
    this.#catchUp();
    this.change(state);
    scrollTo(0, 0);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {State[]} from @param {State[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#gesture = undefined;
    this.amend(state);
  }

  /** @override */
  link() {
    return `#${this.name}?position=${this.#positionOf(this.state)}`;
  }

  /** @param {State} state */
  #positionOf(state) {
    return encode({ ...state, ...this.#definition.unshared?.(state) });
  }

  /**
   * @override @protected
   * @param {URLSearchParams} parameters @param {import("./view.js").Arrival} arrival
   */
  open(parameters, arrival) {
    this.#catchUp();
    this.#standIn = undefined;
    // An address that we wrote ourselves holds less than the saved state, and may be older.
    // But Back from a link to another position should lead to the one before.
    const isLink = arrival === "from itself" || !(history.state?.isOurs && this.#isInStorage);
    const position = parameters.get("position");
    const instance = parameters.get("instance");
    if (isLink && position) this.#openPosition(position);
    if (isLink && instance) this.#openInstance(instance);
    this.save();
  }

  /** @override @protected */
  ownsAddress() {
    return this.state !== this.#standIn;
  }

  /** @param {string} position */
  #openPosition(position) {
    const state = decode(position);
    if (!this.#definition.shape(state)) {
      this.say("That link is damaged or cut short, so your own position is shown.", {
        tone: "bad",
      });
    } else if (position !== this.#positionOf(this.state)) {
      const isBack =
        history.state?.isOurs && this.previous && position === this.#positionOf(this.previous);
      if (isBack) this.undo();
      else this.#takeUp(state);
    }
  }

  /** @param {string} instance */
  #openInstance(instance) {
    this.#standIn = this.state;
    this.act("Opening the puzzle…", async (task) => {
      const { game, puzzle } = await task.call(`/v1/instances/${encodeURIComponent(instance)}`);
      /** @type {any} */
      const state = game === this.name && this.#definition.fromInstance?.(puzzle);
      if (this.#definition.shape(state)) this.#takeUp(state);
      else this.say("That puzzle cannot be shown on this board.", { tone: "bad" });
    });
  }

  /** @param {State} state */
  #takeUp(state) {
    const hadWork = this.previous !== undefined;
    this.change(state);
    if (hadWork) this.remark({ footnote: "Undo returns to what you had before this link." });
  }

  /**
   * Only a change is written, so that an idle tab cannot undo another's work.
   * @override
   * @protected
   */
  store() {
    if (!this.#hasChanged()) return;
    const saved = {
      states: [...latestThatFit(this.#past), this.state],
      future: latestThatFit(this.#future),
      fields: this.fields,
    };
    browserStore.write(this.name, saved);
    if (!tabStore.write(this.name, saved)) return;
    this.#stored = { state: this.state, fields: this.fields };
    this.#isInStorage = true;
  }
}

/**
 * Always the last, so that even a huge board's last step can be undone.
 * @template T
 * @param {T[]} states
 */
function latestThatFit(states) {
  let first = states.length;
  let characters = 0;
  while (first > 0 && characters < MOST_SAVED_CHARACTERS) {
    first -= 1;
    characters += JSON.stringify(states[first]).length;
  }
  return states.slice(first);
}
