// A book of Bimaru puzzles, as Chromium prints it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startSite } from "./site.js";

const site = await startSite();
after(site.stop);

const skip = process.env.TEST_BROWSER === "firefox" && "it counts the sheets of Chromium's PDF";

for (const side of [6, 10, 15, 20]) {
  test(`a book of ${side}x${side} puzzles prints each page on one sheet`, { skip }, async () => {
    const flags = `--count 13 --height ${side} --fleet auto --difficulty easy --seed 1`;
    const page = await site.browser.newPage();
    await page.setContent(site.command(["bimaru", "book", ...flags.split(" ")]));
    await page.emulateMedia({ media: "print" });

    for (const figure of await page.locator("figure").all()) {
      const room = await figure.boundingBox();
      const picture = await figure.locator("svg").boundingBox();
      assert.ok(room && picture && picture.y + picture.height <= room.y + room.height + 1);
    }
    for (const format of ["A4", "Letter"]) {
      const sheets = (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g);
      assert.equal(sheets?.length, await page.locator(".page").count());
    }
    await page.close();
  });
}
