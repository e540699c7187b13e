// The page never shows what is not so.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startSite } from "./site.js";
import { cellName } from "./user.js";

const site = await startSite();
after(site.stop);

test("Jobs tells no jobs from an empty filter, and gives dates", () =>
  site.visit("jobs", async (user) => {
    await user.sees("No jobs yet");
    const job = await site.api("/v1/tile-loop/generate", { height: 3 });
    await user
      .rows("Jobs")
      .getByText(`${new Date(job.created_at).getFullYear()}`)
      .waitFor();
    await user.fill({ Status: "failed" });
    await user.sees("No job fits these filters");
  }));

test("a corrected shot keeps its place in the order", () =>
  site.visit("battleship", async (user) => {
    for (const [result, cell] of [
      ["Hit", "D6"],
      ["Miss", "E5"],
      ["Sunk 2", "E6"],
      ["Hit", "E5"],
    ]) {
      await user.press(result);
      await user.click(cell);
    }
    await user.reads("Exactly 21,546,296 layouts");
    await user.page.getByLabel("Afloat: 5, 4, 3, 3", { exact: true }).waitFor();
  }));

test("shots that nothing fits point at the one to check", () =>
  site.visit("battleship", async (user) => {
    await user.click("A2", "B1");
    await user.press("Hit");
    await user.click("A1", "J9");
    await user.reads("No layout fits these shots. Shot 3, at A1");
    assert.deepEqual(await user.board("wrong"), ["A1: hit, wrong"]);
  }));

test("a puzzle is typed in with one key a clue, and solved with the fleet as it is typed", () =>
  site.visit("bimaru", async (user) => {
    const fleet = [3, 3, 2, 2, 1, 1];
    const request = { height: 8, width: 8, fleet, seed: 1 };
    const { puzzle } = (await site.api("/v1/bimaru/generate", request)).result;
    await user.unfold("New");
    await user.fill({ Height: "8", Width: "8" });
    await user.press("Blank");
    await user.page.keyboard.type([...puzzle.rows, ...puzzle.columns].join(""));
    for (const { row, column, cell } of puzzle.hints) {
      await user.cell(cellName(row, column)).press(cell === "ship" ? "#" : cell[0]);
    }
    await user.press("Solve");
    await user.reads("Editing");

    await user.fill({ Fleet: "3, 3" });
    await user.press("Solve");
    await user.reads("No solution");
    await user.fill({ Fleet: "3, 3, x" });
    await user.press("Solve");
    await user.reads("Editing");
    await user.fill({ Fleet: fleet.join(" ") });
    await user.press("Solve");
    await user.reads("the only solution");
  }));

test("a verdict on a board goes when the board changes", () =>
  site.visit("bimaru", async (user) => {
    await user.press("Solve");
    await user.reads("the only solution");
    await user.click("A2");
    await user.reads("1 ship cell to go");
    await user.click("F1");
    await user.reads(/^Not yet: .*(row A|A2|F1|the ships are)/);
    await user.press("Undo", "Undo");
    await user.reads("That is a solution");
  }));

test("a verdict on a claim goes when the claim or the rules change", () =>
  site.visit("penguins", async (user) => {
    for (const change of /** @type {Record<string, string>[]} */ ([
      { Claim: "status == won" },
      { Penguins: "3" },
    ])) {
      await user.press("Check");
      await user.reads("It holds");
      await user.fill(change);
      await user.reads("Press Check");
      assert.equal(await user.button("Next").count(), 0);
    }
  }));

test("a search that is left is cancelled", () =>
  site.visit("tile-loop", async (user) => {
    await user.unfold("New");
    await user.unfold("Time");
    await user.fill({ Height: "8", Width: "8", Seconds: "60" });
    await user.press("Generate");
    await user.cell("H8").waitFor();
    await user.press("Solve");
    await user.reads("Searching…");
    await user.shift(["0l"]);
    await user.reads(/^1 move\.$/);
    await user.follow("Jobs");
    await user.rows("Jobs").filter({ hasText: "solve, 8x8" }).getByText("cancelled").waitFor();
  }));

test("dragging a race's last move too far still ends it, with the board solved", () =>
  site.visit("tile-loop", async (user) => {
    const puzzle = await user.startRace({ Height: "3", Width: "3", "Your name": "Ada" });
    const { moves } = site.solve("tile-loop", puzzle);
    await user.shift(moves.slice(0, -1));
    const [line, way] = moves.at(-1);
    const cells = [0, 2].map((along) =>
      "lr".includes(way) ? cellName(+line, along) : cellName(along, +line),
    );
    await user.drag(...("lu".includes(way) ? cells.reverse() : cells));
    await user.race.getByText("for rank 1").waitFor();
    await user.reads("In order");
    assert.equal(await user.race.getByRole("timer").count(), 0);
    await user.follow("Ranking");
    await user.rows("Players").getByText("Ada").waitFor();
  }));

test("a late answer does not land on a board that has changed", () =>
  site.visit("bimaru", async (user) => {
    site.proxy.cut(/solve/, "reply held");
    await user.press("Solve");
    await user.click("A1");
    site.proxy.mend();
    await user.press("Hint");
    await user.reads("The bottom end at B2");
    assert.equal((await user.board("ship")).length, 6);
  }));

test("a refused move in the arena does not hide how the game then ends", () =>
  site.visit("arena", async (user) => {
    await user.fill({ "Your name": "Ada", "Your side": "O" });
    await user.press("Play");
    await user.reads("White to move: ");
    await user.unfold("Type a move");
    await user.fill({ "Type a move": "a1a2" });
    await user.press("Move");
    await user.reads("is illegal");
    const [{ id, seat }] = JSON.parse(await user.page.evaluate('localStorage["solvery.seats"]'));
    await site.api(`/v1/arena/games/${id}/resign`, { seat });
    await user.reads("Black wins");
  }));
