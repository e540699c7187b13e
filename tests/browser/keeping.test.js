// No work is lost: every game outlasts a reload, has a link, and has Undo.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startSite } from "./site.js";
import { User } from "./user.js";

const site = await startSite();
after(site.stop);

/**
 * For each view, some work and the status that it leads to.
 * @type {Record<string, [(user: User) => Promise<void>, RegExp]>}
 */
const WORK = {
  bimaru: [(user) => user.click("A1", "A1", "C3"), /13 ship cells to go/],
  "tile-loop": [(user) => user.shift(["0l", "2d"]), /^2 moves/],
  yote: [(user) => user.playBothSides([["c3"], ["d4"], ["a1"]]), /Black to move: /],
  battleship: [(user) => user.click("B2", "E5"), /Exactly [\d,]+ layouts fit\. Suggested/],
  "battleship/play": [
    async (user) => {
      await user.reads("Click a cell to fire");
      await user.click("C3");
    },
    /Your turn/,
  ],
  penguins: [(user) => user.press("Check", "Next", "Next"), /a game of 7 turns/],
};

for (const [view, [work, status]] of Object.entries(WORK)) {
  test(`${view} is the same after a reload, and for someone with its link`, () =>
    site.visit(view, async (user) => {
      const untouched = await user.board();
      await work(user);
      await user.reads(status);
      const board = await user.board();
      assert.notDeepEqual(board, untouched);

      await user.page.reload();
      await user.reads(status);
      assert.deepEqual(await user.board(), board);

      await site.visit(await user.link(), async (friend) => {
        // A tile-loop link has the board, and not the way there.
        await friend.reads(view === "tile-loop" ? "Put the tiles in order" : status);
        assert.deepEqual(await friend.board(), board);
      });
    }));
}

test("a new tab takes up the game, and a link opened over it can be undone", () =>
  site.visit("bimaru", async (user) => {
    const sample = await user.link();
    await user.click("A1");
    await user.link();
    const tab = await user.page.context().newPage();
    await tab.goto(`${site.proxy.url}/#bimaru`);
    await tab.getByLabel("A1: water").waitFor();

    await user.page.goto(sample);
    await user.reads("Undo returns to what you had");
    await user.page.getByLabel("A1: blank").waitFor();
    await user.press("Undo");
    await user.page.getByLabel("A1: water").waitFor();
  }));

test("a damaged link says so, and leaves the game alone", () =>
  site.visit("bimaru", async (user) => {
    await user.click("A1");
    const link = await user.link();
    const puzzle = { rows: [0], columns: [0], fleet: [], hints: [] };
    const misshapen = Buffer.from(JSON.stringify({ puzzle, marks: ["_"] })).toString("base64url");
    for (const damaged of [link.slice(0, -20), `${site.proxy.url}/#bimaru?position=${misshapen}`]) {
      await user.page.goto(damaged);
      await user.reads("damaged or cut short");
      assert.deepEqual(await user.board("water"), ["A1: water"]);
      await user.press("Undo", "Redo");
    }
  }));

/** @type {[string, string, (user: User) => Promise<void>][]} */
const ERASERS = [
  ["bimaru", "Clear", (user) => user.press("Clear")],
  ["bimaru", "Blank", (user) => user.unfold("New").then(() => user.press("Blank"))],
  ["tile-loop", "Reset", (user) => user.press("Reset")],
  ["yote", "New game", (user) => user.press("New game")],
  ["battleship", "Clear", (user) => user.press("Clear")],
  [
    "battleship",
    "other rules",
    (user) => user.unfold("Rules").then(() => user.fill({ Rules: "small" })),
  ],
  ["battleship/play", "New game", (user) => user.press("New game")],
];

for (const [view, name, erase] of ERASERS) {
  test(`${view}: ${name} can be undone, even after a reload`, () =>
    site.visit(view, async (user) => {
      const [work, status] = WORK[view];
      await work(user);
      await user.reads(status);
      const board = await user.board();
      await erase(user);
      assert.notDeepEqual(await user.board(), board);
      await user.page.reload();
      await user.press("Undo");
      await user.reads(status);
      assert.deepEqual(await user.board(), board);
    }));
}

test("Undo brings back the very shot that a stray click took", () =>
  site.visit("battleship", async (user) => {
    await user.click("A1", "B2", "C3", "A1");
    assert.deepEqual(await user.board("miss"), ["B2: miss", "C3: miss"]);
    await user.press("Undo");
    await user.unfold("Shots so far");
    await user.sees("1. A1 miss · 2. B2 miss · 3. C3 miss");
  }));

test("a race outlasts a reload and Clear, and ends only with a word", () =>
  site.visit("bimaru", async (user) => {
    const puzzle = await user.startRace({ Height: "6", Width: "6" });
    const [{ grid }] = site.solve("bimaru", puzzle).solutions;
    await user.click("Clue of row A");
    await user.page.reload();
    await user.press("Clear");
    assert.equal(await user.button("Hint").count(), 0);
    await user.markShips(grid);
    await user.race.getByText(/Race finished in .*, for rank 1/).waitFor();

    await user.startRace({});
    assert.ok(await user.button("Undo").isDisabled());
    await user.press("Give up", "Play on", "Give up", "Yes, give up");
    await user.reads("You gave the race up");
    await user.press("Hint");
    await user.reads("What follows");
  }));

test("a puzzle that arrives while the editor is open is played, not edited", () =>
  site.visit("bimaru", async (user) => {
    await user.unfold("New");
    await user.press("Blank");
    await user.follow("Leaderboard");
    await user.follow("Races");
    await user.press("Start a race");
    const givens = await user.board("given");
    await user.page.locator(".stage .cell:not(.given)").first().click();
    assert.deepEqual(await user.board("given"), givens);
    assert.equal((await user.board("water:not(.given)")).length, 1);
  }));

test("an idle tab takes up another's work, and does not write over it", () =>
  site.visit("home", async (idle) => {
    const worker = new User(await idle.page.context().newPage());
    await worker.page.goto(`${site.proxy.url}/#bimaru`);
    await worker.click("A1");
    await worker.link();
    await worker.page.close();
    await idle.follow("Bimaru");
    assert.deepEqual(await idle.board("water"), ["A1: water"]);
  }));

test("a typed move is kept as the server writes it", () =>
  site.visit("yote", async (user) => {
    await user.playBothSides([]);
    await user.unfold("Type a move");
    await user.fill({ "Type a move": "@C003" });
    await user.press("Move");
    await user.reads("Black to move: ");
    await user.page.reload();
    assert.deepEqual(await user.board("stone"), ["c3: White"]);
  }));

test("a link that is opened during a race leaves two ways back to it", () =>
  site.visit("tile-loop", async (user) => {
    const sample = await user.link();
    await user.startRace({ Height: "5", Width: "5" });
    await user.shift(["0l"]);
    for (const goBack of [() => user.page.goBack(), () => user.press("Back to it")]) {
      await user.link();
      await user.page.goto(sample);
      await user.race.getByText("Your race is on another puzzle").waitFor();
      await goBack();
      await user.race.getByText("No hints in a race").waitFor();
      await user.reads(/^1 move/);
    }
  }));

test("editing a puzzle keeps its marks, and Redo outlasts a reload", () =>
  site.visit("bimaru", async (user) => {
    await user.click("A1");
    await user.unfold("Edit");
    await user.press("Edit");
    await user.fill({ Width: "11" });
    await user.press("Done", "Undo");
    await user.page.reload();
    await user.press("Redo");
    await user.button("Hint").waitFor();
    assert.deepEqual(await user.board("water"), ["A1: water"]);
  }));

test("saving a game does not undo a step to another view", () =>
  site.visit("bimaru", async (user) => {
    await user.page.evaluate('location.hash = "penguins"; dispatchEvent(new Event("pagehide"))');
    await user.reads("Press Check");
  }));

test("a list's filter outlasts a reload that comes at once", () =>
  site.visit("jobs", async (user) => {
    await user.field("Status").waitFor();
    const reloaded = user.page.waitForEvent("load");
    await user.field("Status").evaluate((select) => {
      Object.assign(select, { value: "failed" }).dispatchEvent(new Event("input"));
      setTimeout(() => select.ownerDocument.location.reload());
    });
    await reloaded;
    assert.equal(await user.field("Status").inputValue(), "failed");
  }));
