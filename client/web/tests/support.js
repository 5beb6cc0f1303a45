// A real browser, and the real programs on loopback. All that a test starts ends with it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const TOP = resolve(import.meta.dirname, "../../..");
export const TARGET = resolve(TOP, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = join(TARGET, "web");
export const PROGRAMS = process.env.CUB3D_PROGRAMS ?? join(TARGET, "debug");
const PATIENCE_MS = 90_000;

/** Two spawns that face each other down a corridor, each with the kit's first gun. */
export const CORRIDOR = `INCLUDE assets/kit/kit.cub\n\n1111111111\n1E000000W1\n1111111111\n`;

/**
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 * @returns {Promise<NonNullable<T>>} What `look` found, once it finds anything.
 */
export async function until(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never: ${what}`);
}

/** @param {TestContext} t */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "cub3d-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** @param {TestContext} t @param {string} program @param {string[]} flags */
export function run(t, program, flags) {
  const child = spawn(program, flags, { cwd: TOP });
  const ended = once(child, "exit");
  const stop = () => (child.kill("SIGINT"), ended);
  t.after(stop);
  child.stdin.on("error", () => undefined);
  return { child, stop };
}

/**
 * A server that hands out the site, unless `flags` name another way to it.
 * @param {TestContext} t
 * @param {{ map?: string, flags?: string[], folder?: string, port?: string }} [options] `map` is a map's text.
 */
export async function startServer(t, { map, flags = [], folder = scratchFolder(t), port = "0" } = {}) {
  if (map) writeFileSync(join(folder, "test.cub"), map);
  const hasSite = flags.some((flag) => ["--web", "--web-url", "--via"].includes(flag));
  const { child, stop } = run(t, join(PROGRAMS, "cub3d-server"), [
    ...(map ? [join(folder, "test.cub")] : []),
    ...["--listen", `127.0.0.1:${port}`, "--data-dir", join(folder, "data"), ...flags],
    ...(hasSite ? [] : ["--web", "127.0.0.1:0", "--web-root", SITE]),
  ]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  /** @param {RegExp} pattern */
  const says = (pattern) => until(`${pattern}`, () => pattern.exec(output)).catch((error) => assert.fail(`${error}\n${output}`));
  const [, address] = await says(/listening on (\S+)\n/);
  const [, link] = await says(/play at (\S+)\n/);
  const command = (/** @type {string} */ line) => child.stdin.write(`${line}\n`);
  return { address, link, folder, says, command, stop, output: () => output };
}

/**
 * @typedef {{ kind: string, name?: string, x: number, y: number, yaw: number, dead: boolean }} Entity
 * @typedef {{ me: Entity & { health: number }, entities: Entity[] }} BotState
 */

/** A native player that stands still, and tells what the server tells it.
 * @param {TestContext} t @param {string} address */
export async function startBot(t, address) {
  const { child } = run(t, join(PROGRAMS, "cub3d-bot"), [address, "--stdio", "--name", "Target"]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  await lines.next();
  const state = async () => {
    child.stdin.write('{"ticks":3}\n');
    return /** @type {BotState} */ (JSON.parse((await lines.next()).value));
  };
  const others = async () => (await state()).entities.filter((it) => it.kind === "player" && it.name !== "Target");
  return { state, others };
}

/** The site on a host that knows nothing of the game, in a folder.
 * @param {TestContext} t @param {(path: string) => boolean} [isMissing] */
export async function startStaticHost(t, isMissing = () => false) {
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer(({ url = "" }, response) => {
    const path = url.replace(/^\/games\//, "").replace(/^$/, "index.html");
    try {
      assert(!isMissing(path));
      const body = readFileSync(join(SITE, path));
      response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/games/`;
}

/** @param {string} program */
export function pathOf(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/**
 * A page in a browser of its own. The test fails if a script throws, or breaks the page's policy.
 * @param {TestContext} t
 * @param {BrowserContextOptions} [options]
 */
export async function openPage(t, options = {}) {
  const browser = await chromium.launch({ executablePath: pathOf("chromium"), args: ["--disable-gpu"] });
  /** @type {string[]} */
  const faults = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  return context.newPage();
}

/** Waits until a map's world is drawn. @param {Page} page @param {string} name */
export function inMap(page, name) {
  return page.locator(`body[data-map="${name}"]`).waitFor();
}

/** @param {Page} page @param {"playing" | "menu" | "typing" | "chat"} mode */
export function inMode(page, mode) {
  return page.locator(`body[data-mode="${mode}"]`).waitFor();
}

/** @param {Page} page @param {string} keys Their names, between spaces. */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Leaves a picture in `target/ci-web`, for people to look at. @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  mkdirSync(join(TARGET, "ci-web"), { recursive: true });
  await page.screenshot({ path: join(TARGET, "ci-web", `${name}.png`) });
}

/** The tour of a built-in map, in the page's own module.
 * @param {Page} page @param {string} map @param {number} width @param {number} height */
export function loadBench(page, map, width, height) {
  return page.evaluateHandle(async ({ map, width, height }) => {
    /** @type {typeof import("../page/main.js")} */
    const { fetchBundles, loadModule } = await import(document.querySelector("script")?.src ?? "");
    await fetchBundles(({ maps }) => maps.includes(`${map}.cub`));
    return new (await loadModule()).Bench(`maps/${map}.cub`, width, height);
  }, { map, width, height });
}
