// Playing with no server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { CORRIDOR, PROGRAMS, TOP, inMap, inMode, loadBench, openPage, press, screenshot, startStaticHost, until } from "./support.js";

test("the page plays the hub, and a deathmatch with bots, and remembers its settings", async (t) => {
  const page = await openPage(t);
  await page.goto(await startStaticHost(t));
  await inMap(page, "hub.cub");
  await screenshot(page, "hub");

  // New game; the next mode; past the map and the limit; three bots; back up to the start.
  await press(page, "Enter ArrowDown ArrowRight ArrowDown ArrowDown ArrowDown");
  await press(page, "ArrowRight ArrowRight ArrowRight ArrowUp ArrowUp ArrowUp ArrowUp");
  await screenshot(page, "new-game");
  await press(page, "Enter");
  await inMap(page, "foundry.cub");
  await inMode(page, "playing");
  await page.keyboard.down("Tab");
  await screenshot(page, "deathmatch");
  await page.keyboard.up("Tab");

  // Settings is the last row but one, and the name is its first.
  await press(page, "Escape ArrowUp ArrowUp Enter");
  await inMode(page, "typing");
  await page.keyboard.type("!");
  await press(page, "Escape Escape");
  const name = () => page.evaluate(() => JSON.parse(localStorage["cub3d-settings"]).player1.name);
  const chosen = await until("the name is kept", async () => /.*!$/.exec(await name())?.[0]);
  await page.reload();
  await inMap(page, "hub.cub");
  assert.equal(await name(), chosen);
});

test("an elevator leads to a level, whose art is fetched on the way, and where a reload continues", async (t) => {
  const page = await openPage(t);
  await page.goto(await startStaticHost(t));
  await inMap(page, "hub.cub");
  await press(page, "Escape");
  await page.keyboard.down("w");
  const level = page.locator('body[data-map="docks.cub"]');
  await until("the first level", async () => (await press(page, "e"), level.count()));
  await page.keyboard.up("w");
  await page.reload();
  await inMap(page, "hub.cub");
  await screenshot(page, "title");
  await press(page, "Enter");
  await inMap(page, "docks.cub");
  await inMode(page, "playing");
});

test("the title screen opens a map from the player's files", async (t) => {
  const page = await openPage(t);
  // Asked for before the game runs, since a busy page takes its keys sooner than the order to catch dialogs.
  const dialog = page.waitForEvent("filechooser");
  await page.goto(await startStaticHost(t));
  await inMap(page, "hub.cub");
  await press(page, "ArrowDown ArrowDown Enter");
  await (await dialog).setFiles({ name: "mine.cub", mimeType: "text/plain", buffer: Buffer.from(CORRIDOR) });
  await inMap(page, "mine.cub");
});

test("the canvas follows the window's size and pixel ratio, and F fills the screen", async (t) => {
  const page = await openPage(t, { deviceScaleFactor: 1.5 });
  await page.goto(await startStaticHost(t));
  await inMap(page, "hub.cub");
  await page.setViewportSize({ width: 402, height: 500 });
  await page.locator('canvas[width="603"][height="750"]').waitFor();
  await press(page, "Escape f");
  await until("the full screen", () => page.evaluate(() => document.fullscreenElement !== null));
});

test("a browser with no WebTransport is told so, and plays alone", async (t) => {
  const [site, page] = [await startStaticHost(t), await openPage(t)];
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebTransport"));
  await page.goto(`${site}#server=127.0.0.1:9&cert=${"A".repeat(43)}`);
  await page.getByRole("dialog").getByText("This browser has no WebTransport").waitFor();
  await page.getByRole("button", { name: "Play alone" }).click();
  await inMap(page, "hub.cub");
});

test("WebAssembly's kernels draw the same pixels as the native program's", async (t) => {
  const page = await openPage(t);
  await page.goto(await startStaticHost(t));
  for (const map of ["hub", "labs", "reactor"]) {
    const hashes = await (await loadBench(page, map, 402, 226)).evaluate((bench) =>
      Array.from({ length: 40 }, (_, frame) => (bench.draw(frame, 40), bench.frameHash())),
    );
    const flags = ["bench", `maps/${map}.cub`, "--hashes", "--frames", "40", "--size", "402x226"];
    const native = execFileSync(join(PROGRAMS, "cub3d"), flags, { cwd: TOP, encoding: "utf8" });
    assert.deepEqual(hashes, native.trim().split("\n"));
    assert.equal(new Set(hashes).size, 40);
  }
});
