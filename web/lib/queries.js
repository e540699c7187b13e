import { Query } from "./query.js";
import { redraw } from "./redraw.js";
import { statusOfFailure } from "./status.js";
import { sentence } from "./words.js";

/** A view's queries. Each lasts for as long as every drawing asks for it. */
export class Queries {
  /** By their inputs. @type {Map<string, Query<any>>} */
  #all = new Map();
  /** Those that the drawing in hand has asked for. @type {Set<Query<any>>} */
  #wanted = new Set();
  #newTask;

  /** @param {() => import("./task.js").Task} newTask */
  constructor(newTask) {
    this.#newTask = newTask;
  }

  /**
   * @template T
   * @param {unknown} inputs
   * @param {import("./query.js").Loader<T>} load
   * @returns {Query<T>}
   */
  ask(inputs, load) {
    const name = JSON.stringify(inputs);
    const query = this.#all.get(name) ?? new Query(this.#newTask(), load);
    this.#all.set(name, query);
    this.#wanted.add(query);
    return query;
  }

  /** Runs a drawing, and drops what it has not asked for. @template T @param {() => T} draw */
  during(draw) {
    this.#wanted.clear();
    const drawn = draw();
    this.drop((query) => !this.#wanted.has(query));
    return drawn;
  }

  /** @param {(query: Query<any>) => boolean} isUnwanted */
  drop(isUnwanted) {
    for (const [name, query] of this.#all) {
      if (!isUnwanted(query)) continue;
      query.task.stop();
      this.#all.delete(name);
    }
  }

  /** @returns {import("./status.js").Status | undefined} */
  failure() {
    const failed = [...this.#all.values()].find((query) => query.error);
    if (!failed?.error) return undefined;
    if (failed.willRetry) {
      return { text: `${sentence(failed.error.message)} Trying again…`, tone: "bad" };
    }
    return statusOfFailure(failed.error, () => {
      this.drop((query) => query === failed);
      redraw();
    });
  }
}
