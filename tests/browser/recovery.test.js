// The page goes on after a request fails, and says what went wrong where it can be seen.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, startSite } from "./site.js";

const site = await startSite({ flags: ["--max-time-limit-ms", "30000"] });
after(site.stop);

const RETRYING = "The server could not be reached. Trying again…";

test("Jobs goes on polling", () =>
  site.visit("jobs", async (user) => {
    await user.sees("No jobs yet");
    site.proxy.cut(/^\/v1\/jobs/);
    await user.reads(RETRYING);
    await site.api("/v1/tile-loop/generate", { height: 3 });
    site.proxy.mend();
    await user.rows("Jobs").getByText("tile-loop generate").waitFor();
    assert.equal(await user.status.textContent(), "");
  }));

test("the Yote engine's move comes once the server is back", () =>
  site.visit("yote", async (user) => {
    await user.reads("White to move: ");
    site.proxy.cut(/yote\/move/);
    await user.click("c3");
    await user.reads(RETRYING);
    site.proxy.mend();
    await user.reads(/White to move: .*Black dropped/);
  }));

for (const outage of /** @type {const} */ (["refused", "reply lost"])) {
  test(`a finished race is sent again, even after a reload: ${outage}`, () =>
    site.visit("tile-loop", async (user) => {
      const puzzle = await user.startRace({ Height: "3", Width: "3", "Your name": outage });
      site.proxy.cut(/answer$/, outage);
      await user.shift(site.solve("tile-loop", puzzle).moves);
      await user.reads(RETRYING);
      await user.page.reload();
      await user.reads(RETRYING);
      site.proxy.mend();
      await user.race.getByText("Race finished").waitFor();
    }));
}

test("a lost reply in the arena costs neither a second game nor the move", () =>
  site.visit("arena", async (user) => {
    await user.fill({ "Your name": "Grace", "Your side": "O" });
    site.proxy.cut(/arena\/games$/, "reply lost");
    await user.press("Play");
    await user.reads("The server could not be reached");
    site.proxy.mend();
    await user.press("Try again");
    await user.reads("White to move: ");
    assert.equal((await site.api("/v1/arena/games?player=Grace")).games.length, 1);

    site.proxy.cut(/moves$/);
    await user.click("c3");
    await user.reads(RETRYING);
    await user.press("Back", "Next");
    await user.page.reload();
    await user.reads(RETRYING);
    site.proxy.mend();
    await user.reads(/White to move: .*Black dropped/);
  }));

test("a link to a puzzle outlasts a network that answers in the server's place", async () => {
  const { instance } = await site.api("/v1/tile-loop/solve", { puzzle: "2 1\n3 4" });
  site.proxy.cut(/instances/, "captive portal");
  await site.visit(`tile-loop?instance=${instance}`, async (user) => {
    await user.reads("Something other than the server answered");
    site.proxy.mend();
    await user.page.reload();
    await user.page.getByLabel("A1: tile 2").waitFor();
  });
});

test("a failed action offers another try, in place of its progress", () =>
  site.visit("tile-loop", async (user) => {
    site.proxy.cut(/solve/);
    await user.press("Solve");
    await user.reads(/^The server could not be reached\.$/);
    site.proxy.mend();
    await user.press("Try again");
    await user.reads("proved shortest");
  }));

test("errors are in plain words, and on the screen however far it has scrolled", () =>
  site.visit(
    "tile-loop",
    async (user) => {
      for (const panel of ["New", "Your own board", "Time", "Rules"]) await user.unfold(panel);
      await user.fill({ "Board text": "1 2\n3 3", Seconds: "60" });
      await user.press("Load");
      await user.reads(/^Line 2: /);
      await user.page.evaluate("scrollTo(0, 10000)");
      await user.assertInSight(user.status);
      await user.press("Solve");
      await user.reads(/^The time limit, in milliseconds, must be/);
    },
    PHONE,
  ));
