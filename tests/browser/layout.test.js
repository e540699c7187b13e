// Every view fits a phone and a small laptop. `SCREENSHOTS` is a folder for pictures of them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { LAPTOP, PHONE, startSite } from "./site.js";

const site = await startSite();
after(site.stop);

/** @typedef {import("./user.js").User} User */

/** Each board at its fullest. @type {[string, string, (user: User) => Promise<unknown>][]} */
const BOARDS = [
  ["bimaru", "bimaru", (user) => user.press("Hint").then(() => user.reads("What follows"))],
  ["bimaru-race", "bimaru", (user) => user.startRace({ Height: "15", Width: "15" })],
  ["bimaru-editor", "bimaru", (user) => user.unfold("Edit").then(() => user.press("Edit"))],
  ["tile-loop", "tile-loop", (user) => user.press("Solve").then(() => user.reads("Move 8"))],
  ["tile-loop-race", "tile-loop", (user) => user.startRace({ Height: "9", Width: "5" })],
  [
    "yote",
    "yote",
    (user) => user.playBothSides([["a3"], ["b3"], ["e5"], ["f1"], ["a3", "c3", "f1"]]),
  ],
  ["battleship", "battleship", (user) => user.reads("Suggested")],
  ["battleship-play", "battleship/play", (user) => user.reads("Click a cell")],
  [
    "penguins",
    "penguins",
    async (user) => {
      await user.fill({ Penguins: "4", Example: "Is no card ever left armed?" });
      await user.press("Next", "Next");
    },
  ],
  [
    "arena-game",
    "arena",
    async (user) => {
      await user.fill({ "Your name": "W".repeat(100) });
      await user.press("Play");
      await user.reads("to move: ");
    },
  ],
];

const LISTS = [
  "home",
  "arena",
  "arena/ratings",
  "arena/tournaments",
  "leaderboard",
  "leaderboard/races",
  "leaderboard/solver",
  "jobs",
];

/** @param {User} user @param {string} name */
async function photograph({ page }, name) {
  if (!process.env.SCREENSHOTS) return;
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
  }
}

for (const [screen, viewport] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  for (const [name, view, fill] of BOARDS) {
    /** @param {User} user */
    async function journey(user) {
      await fill(user);
      // Firefox's driver scrolls whatever it clicks to the middle.
      await user.page.evaluate("scrollTo(0, 0)");
      await photograph(user, `${name}-${screen}`);
      const parts = [".stage .board", ".tools", ".status"].map((part) => user.page.locator(part));
      for (const part of parts) await user.assertInSight(part);
      // The status sticks to the screen, and so could be in sight by covering the tools.
      const [, tools, status] = await Promise.all(parts.map((part) => part.boundingBox()));
      assert.ok(tools && status && tools.y + tools.height <= status.y);
    }
    test(`${name} has its board, tools and status in sight on a ${screen}`, () =>
      site.visit(view, journey, viewport));
  }

  test(`the lists are no wider than a ${screen}`, async () => {
    for (const view of LISTS) {
      /** @param {User} user */
      async function journey(user) {
        await user.page.locator("table, .empty, .cards").first().waitFor();
        await photograph(user, `${view.replace("/", "-")}-${screen}`);
      }
      await site.visit(view, journey, viewport);
    }
  });
}

test("a large board can be zoomed until a finger fits a cell, and keeps its clues in sight", () =>
  site.visit(
    "bimaru",
    async (user) => {
      await user.startRace({ Height: "20", Width: "20" });
      await user.press("Zoom in");
      const cell = await user.cell("A1").boundingBox();
      assert.ok(cell && cell.width >= 36);
      for (const part of [user.race, user.cell("Clue of row A"), user.cell("Clue of column 1")])
        await user.assertInSight(part);
    },
    PHONE,
  ));

test("the keyboard goes on at the board when the button that it pressed has gone", () =>
  site.visit("tile-loop", async (user) => {
    await user.unfold("New");
    await user.button("Start a race").press("Enter");
    await user.race.waitFor();
    await user.page.keyboard.press("Shift+ArrowRight");
    await user.reads(/^1 move/);
  }));

test("a new puzzle comes into sight, however far down it was asked for", () =>
  site.visit(
    "bimaru",
    async (user) => {
      await user.unfold("New");
      await user.press("Generate");
      await user.reads("A new medium puzzle");
      await user.assertInSight(user.page.locator(".stage .board"));
    },
    PHONE,
  ));
