// The API reference at /docs, on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startSite } from "./site.js";

const site = await startSite();
after(site.stop);

/**
 * Presses Execute on an example as it stands, and gives the reply that the page then shows.
 * @param {import("playwright-core").Page} page @param {string} id @param {string} mediaType
 */
async function runExample(page, id, mediaType) {
  const route = page.locator(`#operations-${id}`);
  await route.locator(".opblock-summary-control").click();
  await route.getByLabel("Request content type").selectOption(mediaType);
  await route.getByRole("button", { name: "Execute" }).click();
  const reply = route.locator(".live-responses-table tbody");
  assert.equal(await reply.locator(".response-col_status").innerText(), "200");
  return reply.innerText();
}

test("the reference opens on the games, and its examples run as JSON and as text", () =>
  site.visit("/docs", async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    assert.match(await page.title(), /solvery/);
    assert.match(
      (await page.locator("meta[name=viewport]").getAttribute("content")) ?? "",
      /device-width/,
    );
    assert.equal(await page.locator(".opblock-tag").first().getAttribute("data-tag"), "bimaru");
    assert.match(await runExample(page, "bimaru-bimaru_solve", "text/plain"), /"unique": true/);
    assert.match(await runExample(page, "yote-yote_position", "application/json"), /legal_moves/);
  }));
