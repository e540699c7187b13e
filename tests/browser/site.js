// The real binary on a fresh database, behind a proxy, and a headless browser on its front page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

import { startProxy } from "./proxy.js";
import { User } from "./user.js";

const BINARY = process.env.SOLVERY_BINARY ?? "target/debug/solvery";

export const LAPTOP = { width: 1366, height: 650 };
export const PHONE = { width: 375, height: 667 };

function launchBrowser() {
  if (process.env.TEST_BROWSER === "firefox") {
    // This channel drives a stock Firefox, by WebDriver BiDi.
    const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/**
 * @param {import("node:child_process").ChildProcessByStdio<null, null, import("node:stream").Readable>} server
 * @returns {Promise<string>}
 */
function urlOf(server) {
  return new Promise((resolve, reject) => {
    server.on("error", reject).on("exit", () => reject(new Error("the server exited")));
    createInterface(server.stderr).on(
      "line",
      (line) => line.includes("listening on ") && resolve(line.split("listening on ")[1]),
    );
  });
}

/** @param {{ database?: string, hasTls?: boolean, flags?: string[] }} options */
export async function startSite({ database, hasTls = false, flags = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "solvery-"));
  const env = {
    ...process.env,
    DATABASE_URL: database ?? `sqlite://${folder}/site.db`,
    RUST_LOG: "info",
    SOLVERY_SERVER: "",
  };
  const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", ...flags], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const serverUrl = await urlOf(server);
  const proxy = await startProxy(serverUrl, hasTls ? folder : undefined);
  const browser = await launchBrowser();

  /**
   * Takes a new visitor through a journey that starts at a view, or at a path or URL. The page
   * must throw nothing, fetch nothing from elsewhere, and end up no wider than its screen, or a phone.
   * @param {string} start @param {(user: User) => Promise<void>} journey
   */
  async function visit(start, journey, viewport = LAPTOP) {
    const context = await browser.newContext({ viewport, ignoreHTTPSErrors: hasTls });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(proxy.url) || faults.push(request.url()),
    );
    try {
      await page.goto(new URL(/^(\/|http)/.test(start) ? start : `#${start}`, proxy.url).href);
      await journey(new User(page));
      for (const size of [viewport, { width: 360, height: 740 }]) {
        await page.setViewportSize(size);
        const root = "document.documentElement";
        assert.equal(await page.evaluate(`${root}.scrollWidth - ${root}.clientWidth`), 0);
      }
    } finally {
      proxy.mend();
      await context.close();
      assert.deepEqual(faults, []);
    }
  }

  /**
   * A POST if there is a body, straight to the server.
   * @param {string} path
   * @param {object} [body]
   * @param {string} [key]
   * @returns {Promise<any>}
   */
  async function api(path, body, key) {
    const reply = await fetch(serverUrl + path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: key ? { authorization: `Bearer ${key}` } : {},
    });
    const text = await reply.text();
    assert.ok(reply.ok, text);
    return JSON.parse(text);
  }

  /** @param {string[]} words */
  const command = (words, input = "") =>
    execFileSync(BINARY, words, { env, input, encoding: "utf8" });

  return {
    browser,
    proxy,
    serverUrl,
    visit,
    api,
    command,
    /**
     * The result of `solve`, with no job on the server.
     * @param {string} game
     * @param {object | string} puzzle
     * @returns {any}
     */
    solve: (game, puzzle) => JSON.parse(command([game, "solve"], JSON.stringify({ puzzle }))),
    async stop() {
      await browser.close();
      proxy.stop();
      server.kill("SIGKILL");
      rmSync(folder, { recursive: true });
    },
  };
}
