// What a person does on the page, and what they see there.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Locator} Locator */

/** Such as B7. @param {number} row @param {number} column */
export const cellName = (row, column) => `${String.fromCharCode(65 + row)}${column + 1}`;

export class User {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.race = page.getByRole("group", { name: "Race", exact: true });
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string[]} names */
  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** @param {string} name */
  follow(name) {
    return this.page.getByRole("link", { name, exact: true }).first().click();
  }

  /** Unfolds a panel, unless it is open. @param {string} title */
  async unfold(title) {
    const panel = this.page.locator("details", {
      has: this.page.locator("summary", { hasText: new RegExp(`^${title}`) }),
    });
    if ((await panel.getAttribute("open")) === null) await panel.locator("summary").click();
  }

  /** @param {string} label */
  field(label) {
    return this.page
      .getByLabel(label, { exact: true })
      .and(this.page.locator("input, select, textarea"));
  }

  /** @param {Record<string, string>} values By label. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) {
      const field = this.field(label);
      const type = await field.evaluate((control) => Reflect.get(control, "type"));
      if (type === "select-one") {
        await field.selectOption(value);
      } else if (type === "number") {
        // In Firefox, `fill` adds to the number that is there.
        await field.press("ControlOrMeta+a");
        await field.pressSequentially(value);
      } else {
        await field.fill(value);
      }
    }
  }

  /** On the main board. @param {string} name */
  cell(name) {
    return this.page.locator(`.stage .cell[aria-label^="${name}:"]`);
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) await this.cell(name).click();
  }

  /** What a screen reader says of each cell of the main board, or of those of one class. */
  async board(kind = "cell") {
    await this.page.locator(".stage .cell").first().waitFor();
    const cells = this.page.locator(`.stage .cell.${kind}`);
    return cells.evaluateAll((all) => all.map((cell) => cell.getAttribute("aria-label") ?? ""));
  }

  /** Waits for the status to say something. @param {string | RegExp} hasText */
  async reads(hasText) {
    try {
      await this.status.filter({ hasText }).waitFor();
    } catch {
      assert.fail(`the status says "${await this.status.innerText()}", not "${hasText}"`);
    }
  }

  /** @param {string | RegExp} text */
  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  /** The rows of a table, but for its headings. @param {string} name */
  rows(name) {
    return this.page.getByRole("table", { name, exact: true }).locator("tbody tr");
  }

  /** @param {Locator} locator */
  async assertInSight(locator) {
    const box = await locator.boundingBox();
    const screen = this.page.viewportSize();
    assert.ok(box && screen);
    const fits =
      box.y >= -1 &&
      box.y + box.height <= screen.height + 1 &&
      box.x + box.width <= screen.width + 1;
    assert.ok(fits, `${locator} is at ${JSON.stringify(box)}`);
  }

  /** Pastes a puzzle, in Bimaru or tile loop, and presses Load. @param {string} text */
  async load(text) {
    await this.unfold("(Paste|Your own board)");
    await this.page.locator("textarea").fill(text);
    await this.press("Load");
  }

  /** Presses Copy link, which also leaves the link in the address bar. */
  async link() {
    await this.press("Copy link");
    await this.reads("link to this position");
    return /** @type {Promise<string>} */ (this.page.evaluate("location.href"));
  }

  /**
   * Starts a race, and gives its puzzle as the link to it has it.
   * @param {Record<string, string>} fields
   * @returns {Promise<any>}
   */
  async startRace(fields) {
    await this.unfold("New");
    await this.fill(fields);
    await this.press("Start a race");
    await this.race.getByRole("timer").waitFor();
    const position = (await this.link()).split("position=")[1];
    return JSON.parse(Buffer.from(position, "base64url").toString()).puzzle;
  }

  /** Makes tile-loop moves such as `2l` with the keyboard. @param {string[]} moves */
  async shift(moves) {
    for (const [line, way] of moves) {
      await this.cell(cellName(Number(line), Number(line))).focus();
      await this.page.keyboard.press(
        `Shift+Arrow${["Left", "Right", "Up", "Down"]["lrud".indexOf(way)]}`,
      );
    }
  }

  /** Drags the mouse through some cells. @param {string[]} names */
  async drag(...names) {
    for (const [index, name] of names.entries()) {
      const box = await this.cell(name).boundingBox();
      assert.ok(box);
      await this.page.mouse.move(
        Math.round(box.x + box.width / 2),
        Math.round(box.y + box.height / 2),
      );
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Marks the ships of a Bimaru solution that are not given. @param {string[]} grid */
  async markShips(grid) {
    for (const [row, letters] of grid.entries()) {
      for (const { index } of letters.matchAll(/[a-z]/g)) {
        await this.click(cellName(row, index), cellName(row, index));
      }
    }
  }

  /** Makes Yote moves, each given as its clicks, for two people. @param {string[][]} moves */
  async playBothSides(moves) {
    await this.fill({ White: "human", Black: "human" });
    for (const clicks of moves) {
      await this.reads(/to move: /);
      await this.click(...clicks);
    }
    await this.reads(/to move: /);
  }
}
