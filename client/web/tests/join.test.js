// Joining a server by its link, and playing there.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as support from "./support.js";

const { CORRIDOR, inMap, inMode, openPage, press, screenshot, startBot, startServer, until } = support;
const DEATHMATCH = { map: CORRIDOR, flags: ["--mode", "deathmatch"] };

test("a link joins at once, and the player walks and shoots a native bot", async (t) => {
  const server = await startServer(t, DEATHMATCH);
  const bot = await startBot(t, server.address);
  const page = await openPage(t);
  await page.goto(server.link);
  await inMap(page, "test.cub");
  const start = await until("the bot sees the player", async () => (await bot.others())[0]);
  assert.match(start.name ?? "", /^[A-Z][a-z]+ [A-Z][a-z]+$/);

  await page.keyboard.down("w");
  await until("a walk of two cells", async () => Math.abs((await bot.others())[0].x - start.x) > 2);
  await page.keyboard.up("w");
  await screenshot(page, "facing-the-bot");
  await until("the bot is dead", async () => (await press(page, "Space"), (await bot.state()).me.dead));
});

test("one click takes the mouse and starts the sound, and losing the mouse opens the menu", async (t) => {
  const page = await openPage(t);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      if (this.buffer?.getChannelData(0).some((sample) => sample !== 0)) document.body.dataset.heard = "";
      start.call(this, when);
    };
  });
  await page.goto((await startServer(t)).link);
  await inMap(page, "hub.cub");
  await page.mouse.click(320, 180);
  await until("the pointer is taken", () => page.evaluate(() => document.pointerLockElement !== null));
  await page.locator("body[data-heard]").waitFor();
  await page.evaluate(() => document.exitPointerLock());
  await inMode(page, "menu");

  // The browser would take the pointer back as Esc comes up.
  await page.evaluate(() => (Element.prototype.requestPointerLock = async () => void (document.body.dataset.asked = "")));
  await page.keyboard.down("Escape");
  await inMode(page, "playing");
  assert.equal(await page.locator("body[data-asked]").count(), 0);
  await page.keyboard.up("Escape");
  await page.locator("body[data-asked]").waitFor();
});

test("chat takes keys, an input method and a paste, and stays text", async (t) => {
  const server = await startServer(t, DEATHMATCH);
  const page = await openPage(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(server.link);
  await inMap(page, "test.cub");
  await press(page, "t");
  await inMode(page, "chat");
  await page.keyboard.type("<b>ét ");
  const inputMethod = await page.context().newCDPSession(page);
  await inputMethod.send("Input.imeSetComposition", { text: "nihao", selectionStart: 5, selectionEnd: 5 });
  await inputMethod.send("Input.insertText", { text: "你好" });
  await page.evaluate(() => navigator.clipboard.writeText("، مرحبا नमस्ते!"));
  await press(page, "Control+v Backspace Enter");
  await server.says(/said .*text="<b>ét 你好، مرحبا \S+"\n/);
  await inMode(page, "playing");
  await screenshot(page, "chat");
});

test("a reload, and a link that drops in a hidden tab, come back to the same body", async (t) => {
  const server = await startServer(t, DEATHMATCH);
  const bot = await startBot(t, server.address);
  const page = await openPage(t);
  await page.addInitScript(() => {
    const Real = WebTransport;
    globalThis.WebTransport = class extends Real {
      /** @param {string | URL} url @param {WebTransportOptions} [options] */
      constructor(url, options) {
        super(url, options);
        addEventListener("cut", () => this.close(), { once: true });
      }
    };
  });
  await page.goto(server.link);
  await inMap(page, "test.cub");
  const { x: spawn } = await until("the bot sees the player", async () => (await bot.others())[0]);
  await page.keyboard.down("w");
  await until("a walk", async () => Math.abs((await bot.others())[0].x - spawn) > 1);
  await page.keyboard.up("w");

  await page.reload();
  await server.says(/came back/);
  await inMap(page, "test.cub");
  // A hidden tab gets no frames, and must dial again all the same.
  await page.evaluate(() => {
    globalThis.requestAnimationFrame = () => 0;
    dispatchEvent(new Event("cut"));
  });
  await server.says(/came back[^]*came back/);
  await until("the body is back", async () => (await bot.others())[0]);
  const others = await bot.others();
  assert(others.length === 1 && Math.abs(others[0].x - spawn) > 1, JSON.stringify(others));
  assert.equal(server.output().match(/ joined /g)?.length, 2);
});

test("the site works from a static host, and keeps a map's own art", async (t) => {
  const folder = support.scratchFolder(t);
  writeFileSync(join(folder, "own.png"), readFileSync(join(support.TOP, "assets/icon/256.png")));
  const site = await support.startStaticHost(t);
  const server = await startServer(t, { map: `NO own.png\n${CORRIDOR}`, folder, flags: ["--web-url", site] });
  assert(server.link.startsWith(`${site}#server=${server.address}&cert=`), server.link);
  const page = await openPage(t);
  await page.goto(server.link);
  await inMap(page, "test.cub");
  const pictures = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  const kept = () => page.evaluate(async () => (await (await caches.open("cub3d-files")).keys()).length);
  await until("the level and the picture are kept", async () => (await kept()) === 2);

  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.reload();
  await inMap(page, "test.cub");
  assert(fetched.every((url) => url.startsWith(site)), `${fetched}`);
  const again = fetched.filter((url) => url.includes("/art/") && pictures.includes(url));
  assert.equal(again.length, 1, "only the module");
});

test("a host with no port of its own is reached through its meeting point", async (t) => {
  const point = await startServer(t, { flags: ["--relay"] });
  const host = await startServer(t, { map: CORRIDOR, flags: ["--via", point.address] });
  assert(host.link.startsWith(`${point.link}#`) && !host.link.includes(host.address), host.link);
  const page = await openPage(t);
  await page.goto(host.link);
  await inMap(page, "test.cub");
  await host.says(/connected through the relay/);
});

test("a gamepad's Start splits the screen, and its stick walks the second player", async (t) => {
  const server = await startServer(t, { map: CORRIDOR.replace("E00", "E0E") });
  const bot = await startBot(t, server.address);
  const page = await openPage(t);
  await page.goto(server.link);
  await inMap(page, "test.cub");
  /** @param {number} pressed @param {number} forward */
  const hold = (pressed, forward) =>
    page.evaluate(([pressed, forward]) => {
      const buttons = Array.from({ length: 17 }, (_, number) => ({ value: Number(number === pressed) }));
      const pad = { index: 0, id: "Pad", connected: true, buttons, axes: [0, -forward, 0, 0] };
      Object.assign(navigator, { getGamepads: () => [pad] });
    }, [pressed, forward]);
  await hold(9, 0);
  const second = async () => (await bot.others()).find((it) => it.name === "Player 2");
  const { x } = await until("a second player", second);
  await hold(-1, 1);
  await until("they walk", async () => Math.abs(((await second())?.x ?? x) - x) > 0.5);
  await screenshot(page, "split-screen");
});

test("on a phone, thumbs walk, turn, fire, chat and work the menu", async (t) => {
  const server = await startServer(t, DEATHMATCH);
  const bot = await startBot(t, server.address);
  const phone = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await openPage(t, phone);
  await page.goto(server.link);
  await inMap(page, "test.cub");
  const screen = await page.context().newCDPSession(page);
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {{ x: number, y: number }[]} touchPoints */
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const start = await until("the bot sees the player", async () => (await bot.others())[0]);

  await touch("touchStart", { x: 120, y: 260 });
  await touch("touchMove", { x: 120, y: 215 });
  await until("a walk", async () => Math.abs((await bot.others())[0].x - start.x) > 1);
  await screenshot(page, "phone");
  await touch("touchEnd");
  const { health } = (await bot.state()).me;
  const fire = page.getByRole("button", { name: "Fire" });
  await until("a hit", async () => (await fire.tap(), (await bot.state()).me.health < health));
  await touch("touchStart", { x: 500, y: 150 });
  await touch("touchMove", { x: 600, y: 150 });
  await touch("touchEnd");
  await until("a turn", async () => Math.abs((await bot.others())[0].yaw - start.yaw) > 30);

  await page.getByRole("button", { name: "Menu" }).tap();
  await inMode(page, "menu");
  await screenshot(page, "phone-menu");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.waitForFunction(() => Number(document.querySelector("canvas")?.width) < 844);
  await screenshot(page, "upright-menu");
  await page.getByRole("button", { name: "Back" }).tap();
  await inMode(page, "playing");
  await screenshot(page, "upright");

  // A phone's keyboard guesses at a word, and then replaces it.
  await page.getByRole("button", { name: "Chat" }).tap();
  await inMode(page, "chat");
  await screen.send("Input.imeSetComposition", { text: "helo", selectionStart: 4, selectionEnd: 4 });
  await screen.send("Input.insertText", { text: "hello!" });
  await screenshot(page, "upright-chat");
  await press(page, "Backspace Enter");
  await server.says(/said .*text="hello"/);
});
