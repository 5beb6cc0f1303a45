// The map room, and maps that are dropped on the game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { PROGRAMS, inMap, openPage, press, scratchFolder, screenshot, startServer, startStaticHost, until } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const COLOURS = "F 0,0,255\nC 0,255,0\n\n";
const walled = (/** @type {string} */ path) => ["NO", "SO", "WE", "EA"].map((key) => `${key} ${path}\n`).join("") + COLOURS;
const HEADER = walled("assets/art/walls/panel.bmp");
const [CLOSED, LEAKY] = ["1111111\n1E00001\n1111111\n", "1111111\n1E00001\n1111011\n"];
const RED = '/* XPM */\nstatic char *p[] = {\n"1 1 1 1",\n"a c red",\n"a"};\n';

/** @param {TestContext} t @param {BrowserContextOptions} [options] */
async function openRoom(t, options = DESKTOP) {
  const [site, page] = [await startStaticHost(t), await openPage(t, options)];
  /** @type {string[]} */
  const sent = [];
  page.context().on("request", (it) => (it.method() !== "GET" || !it.url().includes(new URL(site).host)) && sent.push(it.url()));
  t.after(() => assert.deepEqual(sent, [], "nothing goes elsewhere, and nothing is uploaded"));
  await page.goto(`${site}room.html`);
  await says(page, "Valid under the default rules: no faults.");
  return page;
}

const textOf = (/** @type {Page} */ page) => page.getByLabel("The map's text");
const button = (/** @type {Page} */ page, /** @type {string} */ name) => page.getByRole("button", { name, exact: true });

/** @param {Page} page @param {string} verdict */
function says(page, verdict) {
  return page.locator('main[aria-busy="false"] #verdict', { hasText: new RegExp(`^${verdict}`) }).waitFor({ state: "attached" });
}

/** @param {Page} page @param {string} text */
function holds(page, text) {
  return until(`the text is ${text}`, async () => (await textOf(page).inputValue()) === text);
}

/** Where the grid shows a fault: the middle of its red pixels. @param {Page} page */
function redSpot(page) {
  return until("a red cell", () => page.locator("#plan").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const { data = [] } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width || 1, canvas.height || 1) ?? {};
    let [x, y, count] = [0, 0, 0];
    for (let at = 0; at < data.length / 4; at++) {
      if (data[4 * at] < 160 || data[4 * at + 1] > 90) continue;
      [x, y, count] = [x + (at % canvas.width), y + Math.floor(at / canvas.width), count + 1];
    }
    const { left, top } = canvas.getBoundingClientRect();
    return count > 400 && { x: left + x / count / devicePixelRatio, y: top + y / count / devicePixelRatio };
  })).then((spot) => spot || assert.fail());
}

/** Waits for the live view to face a red wall. @param {Page} page */
function facesRed(page) {
  return until("a red wall", () => page.locator("#view").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const [red, green, blue] = canvas.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data ?? [];
    return red > 100 && green === 0 && blue === 0;
  }));
}

/** @param {TestContext} t @param {Record<string, string | Buffer>} files */
function folderOf(t, files) {
  const folder = scratchFolder(t);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** As from a file manager. @param {Page} page @param {string[]} files */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/** @param {TestContext} t @param {Page} page */
async function download(t, page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const path = join(scratchFolder(t), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

test("a leak is found, mended with a click, undone, kept over a reload, and played", async (t) => {
  const page = await openRoom(t);
  await screenshot(page, "room");
  await textOf(page).fill(HEADER + LEAKY);
  await says(page, "Invalid under the default rules: 1 error.");
  await page.getByRole("listitem").filter({ hasText: "error[leak]" }).getByText("line 10, column 5").click();
  const { x, y } = await redSpot(page);
  await screenshot(page, "room-leak");
  await button(page, "Play it").click();
  await page.getByRole("alert").getByText("cannot be played").waitFor();

  await page.mouse.click(x, y);
  await says(page, "Valid");
  await holds(page, HEADER + CLOSED);
  await press(page, "Control+z");
  await says(page, "Invalid");
  await holds(page, HEADER + LEAKY);
  await button(page, "Redo").click();
  await says(page, "Valid");

  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  await holds(page, HEADER + CLOSED);
  assert.equal(readFileSync(await download(t, page), "utf8"), HEADER + CLOSED);
  await button(page, "Play it").click();
  await inMap(page, "first-map.cub");
  // Map room is the menu's last row.
  await press(page, "Escape ArrowUp Enter");
  await page.waitForURL("**/room.html");
  await holds(page, HEADER + CLOSED);
});

test("the keys alone choose a brush, paint, and show another rule set's faults", async (t) => {
  const page = await openRoom(t);
  await textOf(page).fill(HEADER + CLOSED);
  await page.getByText("7 by 3").waitFor();
  await page.getByRole("radio", { name: "biter", exact: true }).press("Space");
  await page.getByRole("application", { name: "The grid" }).focus();
  await press(page, "ArrowRight ArrowRight Enter ArrowRight D");
  await holds(page, `${HEADER.trim()}\nb_LIKE biter\n\n1111111\n1E0bD01\n1111111\n`);
  await page.getByText("Row 2, column 5: D door").waitFor();
  await page.getByRole("radio", { name: "Default 1 warning" }).press("ArrowRight");
  await says(page, "Invalid under the strict rules");
  await page.getByText("unknown symbol D in the grid").waitFor();
  await press(page, "ArrowRight");
  await says(page, "Valid under the bonus rules");
});

test("a project's folder opens as it was saved, and its pack plays here and on the desktop", async (t) => {
  const saved = `\ufeff${walled("./textures/red.xpm")}${CLOSED}`.replaceAll("\n", "\r\n");
  const folder = folderOf(t, {
    "mine/maps/a-leak.cub": HEADER + LEAKY,
    "mine/maps/keep.cub": Buffer.from(saved, "utf16le"),
    "mine/maps/._keep.cub": "\0",
    "mine/textures/red.xpm": RED,
    "mine/Makefile": "all:",
  });
  const page = await openRoom(t);
  await drop(page, join(folder, "mine"));
  await holds(page, walled("./textures/red.xpm") + CLOSED);
  await facesRed(page);
  const maps = page.getByLabel("Map", { exact: true });
  assert.deepEqual(await maps.locator("option").allTextContents(), ["keep.cub", "a-leak.cub"]);

  const pack = await download(t, page);
  assert.match(execFileSync(join(PROGRAMS, "cub3d-server"), ["check", "--strict", pack], { encoding: "utf8" }), /keep.zip.mine.maps.keep.cub: valid, 7 by 3\n/);
  await maps.selectOption("a-leak.cub");
  await says(page, "Invalid");
  await button(page, "Open…").click();
  await page.getByLabel("Files", { exact: true }).setInputFiles(pack);
  await says(page, "Valid under the default rules: no faults.");

  await page.getByRole("link", { name: "cub3d" }).click();
  await inMap(page, "hub.cub");
  await drop(page, join(folder, "mine/maps/a-leak.cub"));
  await page.getByText("Cannot play a-leak.cub: the map is not closed").waitFor();
  await drop(page, pack);
  await inMap(page, "keep.cub");
});

test("a picture joins the map, a bad file changes nothing, and earlier work can be gone back to", async (t) => {
  const markup = '<img src="x" id="planted">';
  const text = `${markup} 1\n${walled("./textures/red.xpm")}${CLOSED}`;
  const folder = folderOf(t, { "<b>.cub": text, "red.xpm": RED, "cut.zip": "PK", "notes.txt": "hello" });
  const page = await openRoom(t);
  await textOf(page).fill(HEADER + LEAKY);
  await drop(page, join(folder, "<b>.cub"));
  await page.getByText("cannot find the picture ./textures/red.xpm").waitFor();
  await drop(page, join(folder, "red.xpm"));
  await facesRed(page);
  for (const [name, error] of [["cut.zip", "cannot open cut.zip: it is no zip"], ["notes.txt", "holds no .cub file"]]) {
    await drop(page, join(folder, name));
    await page.getByRole("alert").getByText(error).waitFor();
    await holds(page, text);
  }
  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  await facesRed(page);

  await textOf(page).fill(`NO ${markup}\n${CLOSED}`);
  await page.getByRole("listitem").getByText(markup, { exact: true }).waitFor();
  await button(page, "Open…").click();
  await button(page, "<b>.cub").waitFor();
  assert.equal(await page.locator("#planted").count(), 0);
  await button(page, "first-map.cub").click();
  await holds(page, HEADER + LEAKY);
});

test("a finger mends a leak at a phone's size", async (t) => {
  const page = await openRoom(t, PHONE);
  await screenshot(page, "room-phone");
  await page.getByRole("radio", { name: "Text" }).tap();
  await textOf(page).fill(HEADER + LEAKY);
  await page.getByRole("radio", { name: "Faults" }).tap();
  await button(page, "line 10, column 5").tap();
  const { x, y } = await redSpot(page);
  await page.touchscreen.tap(x, y);
  await says(page, "Valid");
  await button(page, "Undo").tap();
  await page.getByRole("radio", { name: "Faults" }).tap();
  await button(page, "Put a wall there").tap();
  await holds(page, HEADER + CLOSED);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a fault in an included file is mended there, and another tab catches up", async (t) => {
  const folder = folderOf(t, { "base.cub": HEADER.replace("0,0,255", "blue"), "level.cub": `INCLUDE base.cub\n\n${CLOSED}` });
  const [{ link }, page] = [await startServer(t), await openPage(t, DESKTOP)];
  await page.goto(new URL("room.html", link).href);
  await says(page, "Valid");
  await page.getByLabel("Folder", { exact: true }).setInputFiles(folder);
  await says(page, "Invalid");
  await page.getByText("Saved in this browser").waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await says(other, "Invalid");

  await page.getByRole("button", { name: "base.cub, line 5, column 3" }).click();
  await page.getByText("Line 5, column 3", { exact: true }).waitFor();
  await page.keyboard.type("0,0,255");
  await holds(page, HEADER);
  await says(page, "Valid");
  await page.getByText("Saved in this browser").waitFor();
  await other.evaluate(() => dispatchEvent(new Event("focus")));
  await says(other, "Valid");
  // The server that hands out the page has a map of its own, which is not the one to play.
  await button(other, "Play it").click();
  await inMap(other, "level.cub");
});

test("text that is pasted beside the editor starts a new map", async (t) => {
  const page = await openRoom(t, { ...DESKTOP, permissions: ["clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), (HEADER + LEAKY).replaceAll("\n", "\r\n"));
  await button(page, "Download").press("Control+v");
  await holds(page, HEADER + LEAKY);
  await button(page, "Open…").click();
  await button(page, "Paste or type text").click();
  await holds(page, "");
  await page.getByText("the map has no grid").waitFor();
  await page.keyboard.type(CLOSED);
  await page.getByText("7 by 3").waitFor();
  await button(page, "Open…").click();
  await button(page, "pasted.cub").click();
  await holds(page, HEADER + LEAKY);
});
