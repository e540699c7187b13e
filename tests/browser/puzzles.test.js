// Bimaru and tile loop, from start to finish.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { startSite } from "./site.js";

const site = await startSite();
after(site.stop);

test("hints name cells as the board does, show their reasons, and finish the puzzle", () =>
  site.visit("bimaru", async (user) => {
    await user.press("Hint");
    await user.reads("The bottom end at B2 has water");
    assert.deepEqual(await user.board("reason"), ["B2: bottom, given, a reason"]);
    assert.deepEqual(await user.board("fresh"), [
      "B1: water, new",
      "B3: water, new",
      "C2: water, new",
    ]);

    await user.click("A2");
    await user.press("Hint");
    await user.reads("No solution has these marks");
    assert.deepEqual(await user.board("wrong"), ["A2: water, wrong"]);
    await user.press("Undo");

    while ((await user.board()).some((label) => label.includes("blank"))) {
      await user.press("Hint");
      await user.reads("What follows");
      assert.doesNotMatch(await user.status.innerText(), /row \d|column 0/i);
    }
    await user.page.reload();
    await user.reads("That is a solution");
    await user.page.getByLabel("To find: none").waitFor();
  }));

test("a drag marks a run of cells as one step, and the right button marks a ship", () =>
  site.visit("bimaru", async (user) => {
    await user.cell("C2").click({ button: "right" });
    await user.drag("C1", "C4");
    assert.deepEqual(await user.board("water"), ["C1: water", "C3: water", "C4: water"]);
    await user.press("Undo");
    assert.deepEqual(await user.board("water"), []);
    await user.page.getByLabel("C2: ship").waitFor();
  }));

test("pasted text is read with its notes and faults, and exported again", () =>
  site.visit("bimaru", async (user) => {
    await user.load("ROW 1\nCOLUMN x");
    await user.reads("Line 2: expected a number");
    await user.load(`<b>Sunday\n${readFileSync("examples/formats/bimaru/grid.txt", "utf8")}`);
    await user.reads('skipped "<b>Sunday" as a title');
    const board = await user.board();

    await user.press("Export");
    await user.reads("Find the fleet");
    assert.match(await user.field("Puzzle text").inputValue(), /puzz\.link/);
    await user.press("Undo", "Load");
    await user.reads("Loaded");
    assert.deepEqual(await user.board(), board);
    await user.unfold("The same with curl");
    await user.sees(/curl http\S+\/v1\/bimaru\/solve -d '\{"puzzle"/);
  }));

for (const [name, file, rule] of [
  ["Digital", "digital", "the sum of the numbers"],
  ["Retrograde", "retrograde", "the shape that is outlined"],
  ["Battlemines", "battlemines", "its eight neighbours"],
]) {
  test(`${name} is shown with its rule, pasted, and played to its end`, () =>
    site.visit("bimaru", async (user) => {
      await user.unfold("Variants");
      await user.press(name);
      await user.reads(rule);
      const sample = await user.board();
      const text = readFileSync(`examples/variants/${file}.txt`, "utf8");
      await user.load(text);
      await user.reads("Loaded");
      assert.deepEqual(await user.board(), sample);
      await user.markShips(site.solve("bimaru", text).solutions[0].grid);
      await user.reads("That is a solution");
    }));
}

test("a puzzle with two solutions has no grade until it is repaired", () =>
  site.visit("bimaru", async (user) => {
    await user.load('{"rows": [1, 0, 1], "columns": [1, 0, 1], "fleet": [1, 1]}');
    await user.reads("Loaded");
    await user.unfold("Edit");
    await user.press("Grade");
    await user.reads("No grade");
    await user.button("Repair").first().click();
    await user.reads(/Added 1 hint, at [AC][13], .* No fewer/);
    assert.equal((await user.board("fresh")).length, 1);
    await user.press("Grade");
    await user.reads(/Easy, with a score of \d+/);
  }));

test("a tile-loop board of one's own is solved, stepped through, and played on from there", () =>
  site.visit("tile-loop", async (user) => {
    const tiles = async () => (await user.page.locator(".stage .cell").allInnerTexts()).join(" ");
    await user.load("2 1 3\n4 5 6\n7 8 9");
    await user.reads("Loaded");
    await user.press("Solve");
    await user.reads("No solution");

    await user.load("DBC\nIEF\nAGH");
    await user.reads("Loaded");
    assert.equal(await tiles(), "4 2 3 9 5 6 1 7 8");
    await user.press("Solve");
    await user.reads(/^2 moves in .*proved shortest\.Move 2: row C left/);
    assert.equal(await tiles(), "1 2 3 4 5 6 7 8 9");
    await user.press("Back");
    await user.drag("C2", "C1");
    await user.reads("In order, after 2 moves");
  }));

test("a tile-loop board with a goal of its own is solved at that goal", () =>
  site.visit("tile-loop", async (user) => {
    await user.load('{"grid": [[1, 2], [3, 4]], "goal": [[2, 1], [3, 4]]}');
    await user.reads("Loaded");
    await user.shift(["0l"]);
    await user.reads("In order, after 1 move");
  }));
