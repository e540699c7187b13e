// A server as it is run for the public: with API keys and a rate limit, behind a TLS proxy, and on
// Postgres if `TEST_DATABASE_URL` names one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { startSite } from "./site.js";

function createDatabase() {
  if (!process.env.TEST_DATABASE_URL) return undefined;
  const url = new URL(process.env.TEST_DATABASE_URL);
  const name = `browser_${process.pid}_${Date.now()}`;
  execFileSync("psql", [url.href, "--command", `CREATE DATABASE ${name}`]);
  url.pathname = name;
  return url.href;
}

const flags = ["--trusted-proxy", "127.0.0.1", "--rate-limit", "20"];
const site = await startSite({ database: createDatabase(), hasTls: true, flags });
after(site.stop);

/** @param {string} name */
const createKey = (name) => site.command(["keys", "create", name]).trim();
const ADA = createKey("Ada");
const GRACE = createKey("Grace");
while ((await fetch(`${site.serverUrl}/v1/me`)).ok)
  await new Promise((resolve) => setTimeout(resolve, 100));

/** @param {import("./user.js").User} user @param {string} key */
async function signIn(user, key) {
  await user.page.locator("header").getByRole("button", { name: "Sign in" }).click();
  await user.page.locator("dialog input").fill(key);
  await user.press("Use key");
  await user.button("Sign out").waitFor();
}

test("an action asks for a key, goes on with it, and never shows it", () =>
  site.visit("bimaru", async (user) => {
    await user.press("Solve");
    await user.page.locator("dialog input").fill("wrong");
    await user.press("Use key");
    await user.sees("That key was not accepted");
    await user.page.locator("dialog input").fill(ADA);
    await user.page.keyboard.press("Enter");
    await user.reads("Solved in");
    await user.page.locator("header").getByText("Ada").waitFor();
    await user.unfold("The same with curl");
    await user.sees(/curl https:.*Bearer \$SOLVERY_KEY/);
    assert.ok(!(await user.page.content()).includes(ADA));
    assert.ok(!String(await user.page.evaluate("JSON.stringify(localStorage)")).includes(ADA));
  }));

test("one key's jobs are never shown under another, or under none", () =>
  site.visit("jobs", async (user) => {
    await site.api("/v1/tile-loop/generate", { height: 3 }, ADA);
    await user.reads("This server needs an API key");
    await signIn(user, ADA);
    await user.page.reload();
    await user.rows("Jobs").getByText("tile-loop generate").waitFor();
    await user.press("Sign out");
    assert.equal(await user.rows("Jobs").count(), 0);
    await signIn(user, GRACE);
    await user.sees("No jobs yet");
  }));

test("the leaderboard says that a key's solves are private, and can rank them", () =>
  site.visit("leaderboard/solver", async (user) => {
    await signIn(user, ADA);
    await user.sees("A job that is sent with an API key is private");
    await user.page.getByLabel("Rank what I solve").check();
    await user.follow("Bimaru");
    await user.press("Solve");
    await user.reads("Solved in");
    await user.page.goBack();
    await user.rows("Our solver's records").getByText("Ada").waitFor();
  }));

test("a race and an arena game go under the key's name, and anyone may replay the game", () =>
  site.visit("tile-loop", async (user) => {
    await signIn(user, ADA);
    const puzzle = await user.startRace({ Height: "3", Width: "3" });
    await user.shift(site.solve("tile-loop", puzzle).moves);
    await user.follow("Ranking");
    await user.rows("Players").getByText("Ada").waitFor();

    await user.follow("Arena");
    await user.fill({ "Your side": "X" });
    await user.press("Play");
    await user.reads("Black to move: ");
    await user.press("Sign out");
    await user.reads("It is your turn. Sign in to move.");
    await signIn(user, ADA);
    await user.press("Resign", "Yes, resign");
    await user.sees(/White made \d+ inaccurac/);
    await site.visit(await user.link(), async (stranger) => {
      await stranger.sees("Sign in to see the engine's review");
      await stranger.reads("White wins: the other side resigned");
      assert.equal((await stranger.board("stone")).length, 1);
    });
  }));

test("a key that is revoked is signed out", () =>
  site.visit("jobs", async (user) => {
    await signIn(user, createKey("Guest"));
    await user.sees("No jobs yet");
    site.command(["keys", "revoke", "Guest"]);
    await user.reads("This server needs an API key");
    assert.equal(await user.button("Sign out").count(), 0);
  }));

test("a race that the server will not take ends with its reason", () =>
  site.visit("tile-loop", async (user) => {
    await signIn(user, ADA);
    const puzzle = await user.startRace({ Height: "3", Width: "3" });
    await user.press("Sign out");
    await signIn(user, GRACE);
    await user.shift(site.solve("tile-loop", puzzle).moves);
    await user.reads("The race is over, and is not ranked");
    assert.equal(await user.race.count(), 0);
  }));
