// Jobs, the leaderboards and the arena.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { PHONE, startSite } from "./site.js";

const site = await startSite();
after(site.stop);

const HOSTILE_NAME = "<img src=x onerror=alert(1)>".padEnd(100, "W");

test("a job is watched, cancelled and opened", () =>
  site.visit("jobs", async (user) => {
    await user.press("Start a long count");
    const row = user.rows("Jobs").filter({ hasText: "bimaru count" });
    await row.getByText("nodes").waitFor();
    await row.getByRole("button", { name: "Cancel" }).click();
    await row.getByText("cancelled").waitFor();
    await user.follow("bimaru count, 12x12");
    await user.unfold("Result as JSON");
    await user.sees('"exact": false');
  }));

test("older jobs and lower ranks are reached, and lead to their puzzles", async () => {
  for (let seed = 1; seed <= 30; seed += 1) {
    const height = seed === 1 ? 10 : 4 + (seed % 2) * 2;
    const flags = `--height ${height} --fleet auto --difficulty easy --seed ${seed}`;
    const puzzle = site.command(["bimaru", "generate", ...flags.split(" ")]);
    await site.api("/v1/bimaru/solve", { puzzle, submitter: HOSTILE_NAME });
  }
  await site.visit("jobs", async (user) => {
    await user.follow("Older");
    await user.page.reload();
    await user.follow("bimaru solve, 10x10");
    await user.sees(/^[.a-zA-Z]{10}\s[.a-zA-Z]{10}/);
    const grid = await user.page.locator(".unwrapped pre").first().innerText();
    await user.follow("Open it on the board");
    await user.reads("Find the fleet");
    await user.markShips(grid.trim().split("\n"));
    await user.reads("That is a solution");
  });
  await site.visit(
    "leaderboard/solver",
    async (user) => {
      await user.sees(/^4x4 auto \d+ solves: median/);
      await user.sees("Time, on a logarithmic scale");
      assert.deepEqual(await user.field("Size").locator("option").allInnerTexts(), [
        "any",
        "4x4",
        "6x6",
        "10x10",
      ]);
      await user.assertInSight(user.rows("Our solver's records").first());
      assert.equal(await user.page.locator("main img").count(), 0);

      await user.follow("Next page");
      await user.page.getByRole("cell", { name: "26", exact: true }).waitFor();
      await user.fill({ Size: "6x6" });
      await user.follow("6x6");
      await user.cell("Clue of row F").waitFor();
      await user.cell("G1").waitFor({ state: "detached" });
      await user.press("Solve");
      await user.reads("the only solution");
    },
    PHONE,
  );
});

test("times read as people write them", () =>
  site.visit("home", async (user) => {
    const times = [0.0123, 0.9999, 12.34, 999.9, 59_999, 1_226_000, 3_725_000];
    const words = await user.page.evaluate(
      `import("/web/lib/words.js").then((words) => [${times}].map(words.duration))`,
    );
    assert.equal(
      `${words}`.replaceAll("\u00a0", " "),
      "12.3 µs,1 ms,12.3 ms,1 s,1:00,20:26,1:02:05",
    );
  }));

test("the leaderboard opens on a set, whose command enters it", () =>
  site.visit("leaderboard", async (user) => {
    const command = await user.page
      .locator("pre")
      .filter({ hasText: "solvery compete" })
      .innerText();
    // The proxy is in this process, which waits for the command.
    site.command(command.replace(site.proxy.url, site.serverUrl).split(" ").slice(1));
    await user.rows("Ranking").filter({ hasText: "Ada" }).getByText("9,020").waitFor();
    assert.equal(await user.page.locator(".cactus path").count(), 2);
    await user.fill({ Set: "bimaru-10x10" });
    await user.sees("Bimaru: 100 puzzles");
  }));

test("a race is entered from its ranking", () =>
  site.visit("leaderboard/races?game=tile-loop&size=3x3", async (user) => {
    await user.sees("Nobody has finished such a race");
    await user.press("Start a race");
    await user.race.getByRole("timer").waitFor();
    assert.equal((await user.board()).length, 9);
    await user.page.goBack();
    await user.follow("Back to your race");
    await user.race.getByRole("timer").waitFor();
  }));

test("a person plays a level, is watched live, and gets a rating and a review", () =>
  site.visit("arena", async (user) => {
    await user.fill({ "Your name": "Zoë", "Your side": "O" });
    await user.press("Play");
    await user.reads("White to move: ");
    await user.click("c3");
    await user.reads(/White to move: .*Black dropped/);
    await user.press("Back");
    await user.reads("You are looking back, and it is your turn");
    assert.equal(await user.page.getByRole("timer").count(), 2);
    await user.press("Go live");
    await user.page.reload();
    await user.reads("White to move: ");

    await site.visit("arena", async (watcher) => {
      await watcher.page.locator(".card").filter({ hasText: "Zoë – level-1" }).click();
      await watcher.reads("White is thinking…");
      await user.page
        .getByLabel(/^[a-f]\d: empty$/)
        .first()
        .click();
      await watcher.sees("4/4");
      await user.press("Resign", "Yes, resign");
      await watcher.reads("Black wins: the other side resigned");
    });
    await user.sees(/White made \d+ inaccurac/);
    await user.press("Back", "Back", "Back");
    await user.reads(/White dropped a stone on c3\.That was/);
    await user.follow("Arena");
    await user.follow("Ratings");
    await user.rows("Ratings").filter({ hasText: "Zoë" }).getByText("±").waitFor();
  }));

test("a tournament has standings, and its games replay to the server's last position", async () => {
  const rules = { preset: "extended", bonus: "required", bonus_from_reserve: true };
  await site.api("/v1/arena/tournaments", {
    name: "winter cup",
    players: ["Ada", "level-2"],
    rules,
  });
  execFileSync("python3", [
    "examples/yote_arena_bot.py",
    site.serverUrl,
    "Ada",
    "--tournament",
    "winter cup",
  ]);
  const [{ position }] = (await site.api("/v1/arena/games?tournament=winter+cup")).games;
  await site.visit("arena/tournaments", async (user) => {
    await user.follow("winter cup");
    await user.sees("Finished. Each pair plays 2 games.");
    assert.equal(await user.rows("Standings").count(), 2);
    await user.follow("Replay");
    const letters = (await user.board()).map((label) => ({ W: "O", B: "X", e: "." })[label[4]]);
    assert.equal(letters.join(""), position.board.join(""));
    for (const [side, name] of Object.entries({ O: "White", X: "Black" })) {
      await user.page
        .getByLabel(`${name}'s side`)
        .getByText(`${position.reserve[side]} in reserve`)
        .waitFor();
    }
  });
});

test("the first screen says what to try, and the API reference loads with no network", () =>
  site.visit("/", async (user) => {
    await user.page.getByRole("link", { name: "Slide the tiles into order" }).click();
    await user.reads("Put the tiles in order");
    await user.follow("API reference");
    await user.sees("Solve a puzzle, and settle");
  }));
