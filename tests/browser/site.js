// The real binary on a fresh database, and headless Chromium on its front page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const BINARY = process.env.SOLVERY_BINARY ?? "target/debug/solvery";

export async function startSite() {
  const folder = mkdtempSync(join(tmpdir(), "solvery-"));
  const env = {
    ...process.env,
    DATABASE_URL: `sqlite://${folder}/site.db`,
    RUST_LOG: "info",
    SOLVERY_SERVER: "",
  };
  const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0"], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    server.on("error", reject).on("exit", () => reject(new Error("the server exited")));
    createInterface(server.stderr).on(
      "line",
      (line) => line.includes("listening on ") && resolve(line.split("listening on ")[1]),
    );
  });
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  const browser = await chromium.launch({ executablePath });

  /**
   * Runs a journey through one view, or through the page at a path that starts with `/`. It must
   * log no error but the `refusals` that it provokes, fetch nothing from elsewhere, and end on a
   * page that fits a phone.
   * @param {string} view @param {(page: import("playwright-core").Page) => Promise<void>} journey
   */
  async function visit(view, journey, refusals = 0) {
    const page = await browser.newPage({ viewport: { width: 1100, height: 860 } });
    /** @type {string[]} */
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => request.url().startsWith(url) || errors.push(request.url()));
    await page.goto(view.startsWith("/") ? url + view : `${url}/#${view}`);
    await journey(page);
    await photograph(page, `${view}-wide`);
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    await photograph(page, `${view}-phone`);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    assert.deepEqual(
      errors.filter((error) => !/status of 4\d\d/.test(error)),
      [],
    );
    assert.equal(errors.length, refusals);
    await page.close();
  }

  return {
    browser,
    visit,
    /** @param {string[]} words */
    command: (words, input = "") => execFileSync(BINARY, words, { env, input, encoding: "utf8" }),
    async stop() {
      await browser.close();
      server.kill("SIGKILL");
      rmSync(folder, { recursive: true });
    },
  };
}

/** @param {import("playwright-core").Page} page @param {string} name */
async function photograph(page, name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}
