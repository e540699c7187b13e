/** A Yote move that is being put together, one click at a time, from the legal ones. */
export class Draft {
  /** The cells that the stone starts from and visits. @type {string[]} */
  path = [];
  /** Cells, or `r` for the reserve. @type {string[]} */
  bonuses = [];

  /** @param {string[]} legalMoves */
  constructor(legalMoves) {
    this.moves = legalMoves.map((text) => {
      const [path, ...bonuses] = text.split("x");
      return { text, path: [...(path.match(/[a-p]\d+/g) ?? [])], bonuses };
    });
  }

  #fitting() {
    return this.moves.filter(
      ({ path, bonuses }) =>
        this.path.every((cell, index) => path[index] === cell) &&
        this.bonuses.every((cell) => bonuses.includes(cell) && path.length === this.path.length),
    );
  }

  /** Those with this very path. */
  #landed() {
    return this.#fitting().filter(({ path }) => path.length === this.path.length);
  }

  /** What may be picked next, and the move if it may end here. */
  options() {
    const reserveLeft = (/** @type {string[]} */ cells) =>
      cells.filter((cell) => cell === "r").length;
    const isLeft = (/** @type {string} */ cell, /** @type {string[]} */ all) =>
      cell === "r" ? reserveLeft(all) > reserveLeft(this.bonuses) : !this.bonuses.includes(cell);
    return {
      onward: new Set(this.#fitting().flatMap(({ path }) => path[this.path.length] ?? [])),
      removable: new Set(
        this.#landed().flatMap(({ bonuses }) => bonuses.filter((cell) => isLeft(cell, bonuses))),
      ),
      whole: this.#landed().find(
        ({ bonuses }) => `${bonuses.toSorted()}` === `${this.bonuses.toSorted()}`,
      )?.text,
    };
  }

  /** A cell that does not fit starts the move again. Gives the move once no choice is left. @param {string} cell */
  pick(cell) {
    const before = this.options();
    if (before.onward.has(cell)) this.path.push(cell);
    else if (before.removable.has(cell)) this.bonuses.push(cell);
    else [this.path, this.bonuses] = [[], []];
    const { onward, removable, whole } = this.options();
    return onward.size || removable.size ? undefined : whole;
  }
}
