// One journey through each view. The tests share a server, and the later ones read what the
// earlier ones left.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { startSite } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const HOSTILE_NAME = "<img src=x onerror=alert(1)>";
const site = await startSite();
after(site.stop);

/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @param {Page} page @param {string | RegExp} hasText */
const said = (page, hasText) => page.getByRole("status").filter({ hasText }).waitFor();
/** @param {Page} page @param {string} label */
const field = (page, label) =>
  page.getByLabel(label, { exact: true }).and(page.locator("input, select, textarea"));
/** @param {Page} page @param {string} name */
const cell = (page, name) => page.locator(`.board button[aria-label^="${name}:"]`);

/** Starts a race, and gives its puzzle's solution. @param {Page} page @param {string} game */
async function startRace(page, game) {
  await field(page, "Your name").fill(HOSTILE_NAME);
  const reply = page.waitForResponse("**/v1/challenges");
  await press(page, "Start a race");
  const { puzzle } = await (await reply).json();
  await said(page, "The clock is running");
  return JSON.parse(site.command([game, "solve"], JSON.stringify({ puzzle })));
}

test("Bimaru: race, generate, paste, make a mistake, take a hint, solve", () =>
  site.visit(
    "bimaru",
    async (page) => {
      const { solutions } = await startRace(page, "bimaru");
      for (const [row, letters] of solutions[0].grid.entries()) {
        for (const { index } of letters.matchAll(/[a-z]/g))
          await cell(page, `row ${row}, column ${index}`).dblclick();
      }
      await said(page, "for rank 1");
      await press(page, "Generate");
      await said(page, "A new medium puzzle");

      await field(page, "Puzzle text").fill("ROW 1\nCOLUMN x");
      await press(page, "Load");
      await page
        .getByRole("group", { name: "Paste or copy" })
        .getByText("Line 2: expected a number")
        .waitFor();
      const variant = { height: 10, width: 10, numbers: [{ row: 0, column: 0, count: 1 }] };
      await field(page, "Puzzle text").fill(JSON.stringify(variant));
      await press(page, "Load");
      await page.getByText("this one has numbers").waitFor();
      const example = readFileSync("examples/bimaru.txt", "utf8");
      await field(page, "Puzzle text").fill(`<b>Sunday\n${example}`);
      await press(page, "Load");
      await said(page, 'Loaded. Note: line 1: skipped "<b>Sunday" as a title.');
      await press(page, "Generate");
      await said(page, "A new medium puzzle");
      await field(page, "Puzzle text").fill(example);
      await press(page, "Load");
      await said(page, "Loaded.");

      await cell(page, "row 0, column 0").focus();
      for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
      await press(page, "Hint");
      await said(page, "No solution has these marks");
      assert.equal(
        await page.locator(".board .wrong").getAttribute("aria-label"),
        "row 0, column 1: water",
      );
      await press(page, "Clear");
      await press(page, "Hint");
      await said(page, "The bottom end at row 1, column 1");

      await field(page, "A click").selectOption("edit");
      await cell(page, "clue of row 5").click();
      await press(page, "Solve");
      await said(page, "the row clues add up to 21");
      await press(page, "Load");
      await said(page, "Loaded.");
      await field(page, "A click").selectOption("play");
      await press(page, "Solve");
      await said(page, "the only solution");
      assert.equal(await page.locator(".board .ship").count(), 20);
      assert.match(
        await page.locator("pre").innerText(),
        /^curl '.*\/v1\/bimaru\/solve' -d '\{"puzzle"/,
      );
    },
    1,
  ));

test("tile loop: race by keyboard, drag, scramble, watch the solution", () =>
  site.visit("tile-loop", async (page) => {
    const tiles = async () => (await page.locator(".board button").allInnerTexts()).join(" ");
    for (const side of ["Height", "Width"]) await field(page, side).fill("3");
    /** @param {number} dawdleMs */
    const race = async (dawdleMs) => {
      const { moves } = await startRace(page, "tile-loop");
      await page.waitForTimeout(dawdleMs);
      for (const move of moves) {
        await cell(page, `row ${move[0]}, column ${move[0]}`).focus();
        await page.keyboard.press(
          `Shift+Arrow${["Left", "Right", "Up", "Down"]["lrud".indexOf(move[1])]}`,
        );
      }
    };
    const began = Date.now();
    await race(0);
    await said(page, "for rank 1");
    await race(Date.now() - began);
    await said(page, /Your earlier time of .* stands, at rank 1/);
    await cell(page, "row 1, column 0").dragTo(cell(page, "row 1, column 1"));
    assert.equal(await tiles(), "1 2 3 6 4 5 7 8 9");
    await press(page, "Scramble");
    await said(page, "Scrambled");
    await press(page, "Solve");
    await said(page, /^(\d+) moves? in .*proved shortest\. Move \1:/);
    assert.equal(await tiles(), "1 2 3 4 5 6 7 8 9");
  }));

test("Yote: two humans capture with a bonus, then the machines play on", () =>
  site.visit(
    "yote",
    async (page) => {
      await said(page, "White to move");
      await field(page, "Black").selectOption("human");
      for (const [index, name] of ["a3", "b3", "e5", "f1"].entries()) {
        await cell(page, name).click();
        await page.getByText(`${index + 1} move`).waitFor();
      }
      await field(page, "Or type it").fill("a3a5");
      await page.keyboard.press("Enter");
      await page.getByRole("group", { name: "Your move" }).getByText("a3a5").waitFor();
      await field(page, "Or type it").clear();
      for (const name of ["a3", "c3"]) await cell(page, name).click();
      await said(page, "one more enemy stone");
      await page.getByLabel("f1: Black, removable").click();
      await page.getByText("a3c3xf1").first().waitFor();
      await field(page, "Black").selectOption("minimax");
      await field(page, "White").selectOption("greedy");
      await page.getByText(/1\d moves/).waitFor();
      await field(page, "White").selectOption("human");
      await said(page, "White to move");
    },
    1,
  ));

test("Battleship: step through a trace, and see the odds follow the shots", () =>
  site.visit("battleship", async (page) => {
    await said(page, "Exactly 15,046,987,768 layouts");
    await press(page, "Make a trace");
    await said(page, "before the first strike");
    assert.equal(await page.locator(".board .hull").count(), 17);
    await press(page, "Next");
    await said(page, "Strike 1 of 27");
    await field(page, "A click is a").selectOption("hit");
    await cell(page, "row 4, column 4").click();
    await said(page, /Best shot: (row [35], column 4|row 4, column [35])/);
    assert.equal(await page.locator(".board .best").count(), 1);
  }));

test("Penguins: a claim that holds, and one with a counterexample", () =>
  site.visit("penguins", async (page) => {
    await field(page, "Rules").selectOption("repaired");
    await press(page, "Check");
    await said(page, "It holds");
    await field(page, "Rules").selectOption("original");
    await press(page, "Check");
    await said(page, "a game of 2 turns");
    await press(page, "Next");
    await press(page, "Next");
    await page.getByText("breaks the claim").waitFor();
    assert.equal(await page.getByText("slingshot armed").count(), 1);
  }));

test("jobs: watch one progress, and cancel it", () =>
  site.visit("jobs", async (page) => {
    await press(page, "Start a long count");
    const row = page.getByRole("row").filter({ hasText: "bimaru count" });
    await row.getByText("nodes").waitFor();
    await row.getByRole("button", { name: "Cancel" }).click();
    await row.getByText("cancelled").waitFor();
    assert.match(await page.locator("pre").innerText(), /\/cancel/);
  }));

test("the leaderboard shows times, their spread, and a hostile name as text", () =>
  site.visit("leaderboard", async (page) => {
    await page.getByRole("cell", { name: HOSTILE_NAME }).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
    await field(page, "Game").selectOption("tile-loop");
    await page.getByText("3x3 search, 1 solve").waitFor();
    await field(page, "Game").selectOption("bimaru");
    await page.getByRole("cell", { name: "auto" }).waitFor();
    assert.equal(await page.locator(".plot .box").count(), 1);
  }));

test("the API reference loads with no network", () =>
  site.visit("reference", async (page) => {
    await page.getByRole("link", { name: "API reference" }).click();
    await page.getByText("Solve a puzzle, and settle").waitFor();
    await page.goBack();
  }));

test("a server with keys asks for one, and never shows it", () =>
  site.visit(
    "key",
    async (page) => {
      const key = site.command(["keys", "create", "visitor"]).trim();
      while ((await page.request.get(new URL("/v1/jobs", page.url()).href)).ok())
        await page.waitForTimeout(50);
      await press(page, "Solve");
      await page.getByRole("textbox", { name: "API key" }).fill("wrong");
      await press(page, "Use key");
      await page.getByText("That key was not accepted").waitFor();
      await page.getByRole("textbox", { name: "API key" }).fill(key);
      await page.keyboard.press("Enter");
      await said(page, "Solved in");
      assert.match(await page.locator("pre").innerText(), /Bearer \$SOLVERY_KEY/);
    },
    2,
  ));
