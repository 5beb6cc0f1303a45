// What can go wrong on the way in. Each case gives a plain message and a way on.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as support from "./support.js";

/** @import { Page } from "playwright-core" */

const { CORRIDOR: map, inMap, inMode, openPage, press, screenshot, startServer, startStaticHost } = support;

/** @param {Page} page @param {string | RegExp} text */
const tells = (page, text) => page.getByRole("dialog").getByText(text).waitFor();
/** @param {Page} page @param {string} name */
const choose = (page, name) => page.getByRole("button", { name }).click();

test("a password is asked for until it is right, and is never in the address", async (t) => {
  const server = await startServer(t, { map, flags: ["--password", "sésame"] });
  const page = await openPage(t);
  await page.goto(server.link);
  await tells(page, "Ask the host for it.");
  await page.keyboard.type("barley\n");
  await tells(page, "Wrong password.");
  await screenshot(page, "password");
  await page.getByLabel("Password", { exact: true }).fill("sésame");
  await choose(page, "Join");
  await inMap(page, "test.cub");
  await page.reload();
  await inMap(page, "test.cub");
  assert.equal(page.url(), server.link);
});

test("a full server can be tried again", async (t) => {
  const server = await startServer(t, { map, flags: ["--max-players", "1"] });
  await support.startBot(t, server.address);
  const page = await openPage(t);
  await page.goto(server.link);
  await tells(page, /is full/);
  server.command("kick Target");
  await server.says(/left .*Target/);
  await choose(page, "Try again");
  await inMap(page, "test.cub");
});

test("a ban follows the browser's key", async (t) => {
  const server = await startServer(t, { map });
  const page = await openPage(t);
  await page.goto(server.link);
  const [, name] = await server.says(/joined player="(.*?)"/);
  await inMap(page, "test.cub");
  server.command(`ban ${name}`);
  await inMap(page, "hub.cub");
  await inMode(page, "menu");
  await screenshot(page, "banned");
  await page.reload();
  await tells(page, /banned/);
  await choose(page, "Play alone");
  await inMap(page, "hub.cub");
});

test("a stopped server is told of, and its link works when it is back", async (t) => {
  const flags = ["--web-url", await startStaticHost(t)];
  const first = await startServer(t, { map, flags });
  const page = await openPage(t);
  await page.goto(first.link);
  await inMap(page, "test.cub");
  await first.stop();
  await inMap(page, "hub.cub");
  await inMode(page, "menu");
  await screenshot(page, "stopped");

  const again = { map, flags, folder: first.folder, port: first.address.split(":")[1] };
  const second = await startServer(t, again);
  await press(page, "Enter");
  await inMap(page, "test.cub");
  await second.stop();
  await page.reload();
  await tells(page, `Cannot reach the server at ${first.address}; it may have stopped`);
  await screenshot(page, "unreachable");
  await startServer(t, again);
  await choose(page, "Try again");
  await inMap(page, "test.cub");
});

test("a link that has run out, or was cut short, says so", async (t) => {
  const server = await startServer(t, { map, flags: ["--web-url", await startStaticHost(t)] });
  const page = await openPage(t);
  await page.goto(server.link.replace(/until=\d+/, "until=1700000000"));
  await tells(page, /This link ran out on 1[45] November 2023; ask the host for a new one/);
  await page.goto(server.link.replace(/.{9}&until.*/, ""));
  await tells(page, "This link is not whole");
  await page.goto(server.link);
  await inMap(page, "test.cub");
});

test("a page that was kept from an older release asks to be reloaded", async (t) => {
  let gone = "app/";
  const site = await startStaticHost(t, (path) => path.startsWith(gone));
  const page = await openPage(t);
  await page.goto(site);
  await page.getByText("may have been updated since this page was kept: please reload").waitFor();
  gone = "art/";
  await page.reload();
  await tells(page, "The game has been updated");
  gone = "nothing";
  await choose(page, "Reload");
  await inMap(page, "hub.cub");
});

test("a page that the browser has kept gives way to a newer release, and tells of a stopped server", async (t) => {
  const site = support.scratchFolder(t);
  cpSync(support.SITE, site, { recursive: true });
  const server = await startServer(t, { map, flags: ["--web", "127.0.0.1:0", "--web-root", site] });
  const page = await openPage(t);
  const comeBack = async () => {
    await page.goto("about:blank");
    await page.goto(server.link, { waitUntil: "commit" });
  };
  await page.goto(server.link);
  await inMap(page, "test.cub");

  const [old] = readdirSync(join(site, "app"));
  renameSync(join(site, "app", old), join(site, "app", "newer"));
  writeFileSync(join(site, "index.html"), readFileSync(join(site, "index.html"), "utf8").replaceAll(old, "newer"));
  await comeBack();
  await page.locator('script[src="app/newer/main.js"]').waitFor({ state: "attached" });
  await inMap(page, "test.cub");

  await server.stop();
  await comeBack();
  await tells(page, /Cannot reach the server at .*; it may have stopped/);
});

test("a page that was kept joins the server that hands it out now", async (t) => {
  const first = await startServer(t, { map });
  const page = await openPage(t);
  await page.goto(first.link);
  await inMap(page, "test.cub");
  await page.goto("about:blank");
  await first.stop();

  // It has another port for the game, and another certificate.
  await startServer(t, { flags: ["maps/smol.cub", "--web", new URL(first.link).host, "--web-root", support.SITE] });
  await page.goto(first.link, { waitUntil: "commit" });
  await inMap(page, "smol.cub");
});
