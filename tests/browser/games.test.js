// Yote, Battleship and Power Penguins, from start to finish.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startSite } from "./site.js";
import { cellName } from "./user.js";

const site = await startSite();
after(site.stop);

test("Yote has its rules on the page, and marks a capture with its bonus", () =>
  site.visit("yote", async (user) => {
    await user.unfold("Rules");
    await user.sees("For each jump you also remove one more enemy stone");
    await user.playBothSides([["a3"], ["b3"], ["e5"], ["f1"], ["a3", "c3", "f1"]]);
    await user.reads("White jumped from a3 to c3, and took b3 and f1.");
    assert.deepEqual(await user.board("captured"), ["b3: empty, captured", "f1: empty, captured"]);
  }));

test("the engine's captures are marked too, and Undo takes back a move with its answer", () =>
  site.visit("yote", async (user) => {
    await user.playBothSides([["a1"], ["c3"]]);
    await user.fill({ Black: "7" });
    await user.reads("White to move: ");
    await user.click("c4");
    await user.reads("Black jumped from c3 to c5, and took c4 and a1.");
    assert.deepEqual(await user.board("captured"), ["c4: empty, captured", "a1: empty, captured"]);
    await user.press("Review");
    await user.sees(/White made .* 1 blunder/);
    await user.press("Undo");
    assert.deepEqual(await user.board("stone"), ["c3: Black", "a1: White"]);
  }));

test("picking up another stone, even a blocked one, never leads to a drop", () =>
  site.visit("yote", async (user) => {
    await user.playBothSides([["a1"], ["f5"], ["a2"], ["f4"], ["b1"], ["f3"]]);
    await user.click("a2", "a1");
    await user.reads("That stone cannot move");
    await user.click("d3");
    await user.reads("White to move: ");
    await user.click("a2", "b1", "c1");
    await user.reads("White stepped from b1 to c1");
  }));

test("in a chain, the prompt offers to jump on, and a typed move is judged", () =>
  site.visit("yote", async (user) => {
    await user.unfold("Other rules");
    await user.fill({ Preset: "extended" });
    await user.press("Start with these rules");
    await user.unfold("Rules");
    await user.sees("You may jump on");
    await user.playBothSides([["a1"], ["b1"], ["f5"], ["c2"], ["f4"], ["a5"]]);
    await user.click("a1", "c1");
    await user.reads("Now jump on to a marked cell, or end the chain");
    await user.click("c3");
    await user.press("End the move here");
    await user.reads("Black to move: ");
    await user.reads("took b1 and c2");

    await user.unfold("Type a move");
    await user.fill({ "Type a move": "a5-a3" });
    await user.press("Move");
    await user.reads(/a5a3.* is illegal/);
    await user.fill({ "Type a move": "A5-A4!" });
    await user.field("Type a move").press("Enter");
    await user.reads("Black stepped from a5 to a4");
  }));

test("two computers can be paused, and resumed", () =>
  site.visit("yote", async (user) => {
    const moves = user.page.getByRole("group", { name: "Moves" }).getByRole("button");
    await user.fill({ White: "1" });
    await moves.nth(1).waitFor();
    await user.press("Pause");
    await user.reads("Paused");
    const made = await moves.count();
    await user.page.waitForTimeout(1000);
    assert.equal(await moves.count(), made);
    await user.press("Back");
    await user.reads("You are looking back");
    await user.press("Resume");
    await moves.nth(made).waitFor();
  }));

test("looking back in Yote warns that a move replaces the later ones", () =>
  site.visit("yote", async (user) => {
    await user.playBothSides([["a1"], ["f5"], ["c1"]]);
    await user.press("Back", "Back");
    await user.reads("A move here replaces the 2 later ones");
    await user.click("c3");
    await user.sees("2/2");
    await user.press("Undo", "The end");
    await user.sees("3/3");
  }));

test("the engine's Battleship fleet is sunk, or ours is", () =>
  site.visit("battleship/play", async (user) => {
    await user.unfold("Rules");
    await user.fill({ Rules: "small" });
    await user.reads("Click a cell to fire");
    for (let shot = 0; !/wins?,/.test(await user.status.innerText()); shot += 1) {
      await user.click(cellName(Math.floor(shot / 6), shot % 6));
      await user.reads(/Your turn|wins?, in \d+ shots/);
    }
    assert.equal((await user.board("hull")).length, 6);
    const isWon = /You win/.test(await user.status.innerText());
    const hitsTaken = await user.page.locator(".inset .hit").count();
    assert.equal(isWon ? (await user.board("hit")).length : hitsTaken, 6);
  }));

test("the page's copy of each preset is the server's", () =>
  site.visit("home", async ({ page }) => {
    /** @type {Record<string, any>} */
    const presets = await page.evaluate(
      'import("/web/views/battleship/rules.js").then((it) => it.PRESETS)',
    );
    for (const [rules, { side, fleet, touching, announcesSunk }] of Object.entries(presets)) {
      const { instance } = await site.api("/v1/battleship/analyze", { rules, time_limit_ms: 1 });
      const { puzzle } = await site.api(`/v1/instances/${instance}`);
      assert.deepEqual(puzzle.rules, {
        height: side,
        width: side,
        fleet,
        touching,
        announce_sunk: announcesSunk,
      });
    }
    assert.equal(Object.keys(presets).length, 5);
  }));

test("a ship is moved by hand, but not to where it does not fit", () =>
  site.visit("battleship/play", async (user) => {
    const ships = [0, 2, 4].map((row) => ({ row, column: 0, length: 2, direction: "across" }));
    const waters = { ships, struck: [] };
    const state = { rules: "small", own: waters, enemy: waters, phase: "shooting" };
    const position = Buffer.from(JSON.stringify(state)).toString("base64url");
    await user.page.goto(`${site.proxy.url}/#battleship/play?position=${position}`);
    await user.press("Arrange fleet");
    await user.click("A1", "B6");
    await user.reads("It does not fit there");
    await user.click("B5");
    await user.press("Turn", "Done");
    for (const cell of ["B5", "C5"])
      await user.page.locator(".inset").getByLabel(`${cell}: ship`).waitFor();
  }));

test("a Battleship trace is stepped through", () =>
  site.visit("battleship", async (user) => {
    await user.reads("Exactly 15,046,987,768 layouts");
    await user.unfold("A whole game");
    await user.press("Make a trace");
    await user.reads("before the first strike");
    assert.equal((await user.board("hull")).length, 17);
    await user.press("Next");
    await user.reads(/Strike 1 of 47: \w+ at [A-J]\d/);
  }));

test("a counterexample's turns are told as the text output tells them", () =>
  site.visit("penguins", async (user) => {
    await user.fill({ Penguins: "4", Example: "Is no card ever left armed?" });
    await user.reads("It is false for 4 penguins: a game of 2 turns");
    const claim = await user.field("Claim").inputValue();
    const text = site.command(["penguins", "check", "--always", claim, "--text"]);
    const expected = [...text.matchAll(/^ {2}(\d [a-z].*)$/gm)].map(([, deeds]) =>
      `p${deeds}.`.replace(/row (\d) column (\d)/, (_, row, column) => cellName(+row, +column)),
    );
    const told = [];
    for (let turn = 0; turn < 2; turn += 1) {
      await user.press("Next");
      told.push(...(await user.status.getByRole("listitem").allInnerTexts()));
    }
    assert.deepEqual(told, expected);
    await user.reads(/Now p\d breaks the claim/);
    await user.rows("Penguins").getByText("slingshot armed").waitFor();
  }));

test("a typed claim is checked, and a slip in it is pointed at", () =>
  site.visit("penguins", async (user) => {
    await user.unfold("Rules");
    await user.sees("It is a snowball fight");
    await user.fill({ "Kind of claim": "always", Claim: "all(p: p.health = 4)" });
    await user.press("Check");
    await user.reads("Column 17: expected");
    assert.equal(await user.page.locator("mark").innerText(), "=");
    await user.fill({ Claim: "all(p: p.health <= 4)" });
    await user.field("Claim").press("Enter");
    await user.reads("It holds for 2 penguins, in every game. Proved by induction");

    const examples = await user.field("Example").locator("option").allInnerTexts();
    for (const example of examples.slice(0, -1)) {
      await user.fill({ Example: example });
      await user.reads(/^It (holds|is false)/);
    }
    await user.press("Next");
    await user.reads("play can go round for ever");
  }));
