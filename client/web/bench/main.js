// The browser's part of bench/web.sh, which runs it at the player's end of a slow line.

import { execFileSync, spawn } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { PROGRAMS, SITE, inMap, loadBench, pathOf } from "../tests/support.js";

/** @import { Page } from "playwright-core" */

const HOST = "198.51.1.2";
const ROUNDS = 5;
/** Visits differ by a fifth, so their median needs more of them. */
const VISITS = 15;
const FRAMES = 600;
/** A browser that has just started is busy with itself for this long. */
const SETTLING_MS = 2000;
const WALK_SECONDS = 30;
const work = mkdtempSync(join(tmpdir(), "cub3d-"));

/** @param {number[]} figures */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];
/** @param {string} what @param {string} target @param {string} measured @param {boolean} isMet */
const row = (what, target, measured, isMet) => console.log(`| ${what} | ${target} | ${measured} | ${isMet ? "met" : "**missed**"} |`);

// A certificate that Chromium is told to trust, so that it caches as for a real site.
const [certificate, key] = ["site.crt", "site.key"].map((name) => join(work, name));
const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=cub3d -addext subjectAltName=IP:${HOST}`;
execFileSync("openssl", [...request.split(" "), "-out", certificate, "-keyout", key], { stdio: "ignore" });
const publicKey = new X509Certificate(readFileSync(certificate)).publicKey.export({ type: "spki", format: "der" });
const trust = `--ignore-certificate-errors-spki-list=${createHash("sha256").update(publicKey).digest("base64")}`;

/** @param {string[]} flags @param {(link: string) => Promise<void>} use */
async function withServer(flags, use) {
  const site = ["--web", `${HOST}:8443`, "--web-root", SITE, "--tls-cert", certificate, "--tls-key", key];
  const command = [join(PROGRAMS, "cub3d-server"), ...flags, ...site, "--listen", `${HOST}:4242`, "--data-dir", work];
  const server = spawn("ip", ["netns", "exec", "host", ...command], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      if (line.startsWith("play at ")) return await use(line.slice("play at ".length));
    }
    throw new Error("the server offered no link");
  } finally {
    server.kill();
    await ended;
  }
}

/**
 * Opens a link in a browser that has just started, until the map is drawn.
 * @param {string} profile @param {string} link @param {string} map
 * @param {(page: Page) => Promise<void>} [use]
 */
async function visit(profile, link, map, use) {
  const options = { executablePath: pathOf("chromium"), args: ["--disable-gpu", trust], viewport: { width: 1280, height: 720 } };
  const browser = await chromium.launchPersistentContext(join(work, profile), options);
  try {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      new MutationObserver(() => performance.mark("shown")).observe(document, { attributeFilter: ["data-map"], subtree: true });
    });
    await page.waitForTimeout(SETTLING_MS);
    await page.goto(link, { waitUntil: "commit" });
    await inMap(page, map);
    const figures = await page.evaluate(() => {
      const loads = /** @type {PerformanceResourceTiming[]} */ (["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type)));
      const shown = performance.getEntriesByName("shown")[0].startTime;
      const before = loads.filter((load) => load.responseEnd <= shown);
      return { megabytes: before.reduce((sum, load) => sum + load.transferSize / 1e6, 0), seconds: shown / 1000 };
    });
    await use?.(page);
    return figures;
  } finally {
    await browser.close();
  }
}

/** @param {string} link @param {string} map */
async function timeJoining(link, map) {
  const [first, second] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round < VISITS; round++) {
    for (const times of [first, second]) times.push((await visit(`${map}-${round}`, link, map)).seconds);
  }
  row(`From a link to playing \`${map}\``, "Under 3 s", `${median(first).toFixed(2)} s`, median(first) < 3);
  row("The second time", "Under 1 s", `${median(second).toFixed(2)} s`, median(second) < 1);
}

/** @param {Page} page */
async function countCorrections(page) {
  await page.keyboard.down("w");
  for (let second = 0; second < WALK_SECONDS; second++) {
    await page.keyboard.press(["c", "a", "Shift", "z", "c"][second % 5], { delay: 700 });
    await page.keyboard.press("d", { delay: 300 });
  }
  const count = await page.evaluate(async () => {
    /** @type {typeof import("../page/main.js")} */
    const { shell } = await import(document.querySelector("script")?.src ?? "");
    return shell?.game?.corrections();
  });
  row(`Corrections in ${WALK_SECONDS} s of walking alone`, "None", `${count}`, count === 0);
}

/** @param {Page} page */
async function timeDrawing(page) {
  // The game's own frames would share the processor.
  await page.evaluate(() => void (globalThis.requestAnimationFrame = () => 0));
  for (const map of ["smol", "hub", "reactor"]) {
    const bench = await loadBench(page, map, 1280, 720);
    const [times, ratios] = /** @type {number[][]} */ ([[], []]);
    for (let round = 0; round < ROUNDS; round++) {
      const ms = await bench.evaluate((bench, frames) => {
        const start = performance.now();
        for (let frame = 0; frame < frames; frame++) bench.draw(frame, frames);
        return (performance.now() - start) / frames;
      }, FRAMES);
      const flags = ["bench", `maps/${map}.cub`, "--json", "--frames", `${FRAMES}`];
      times.push(ms);
      ratios.push(ms / JSON.parse(execFileSync(join(PROGRAMS, "cub3d"), flags, { encoding: "utf8" })).frame_ms_mean);
    }
    const measured = `${median(times).toFixed(2)} ms: ${median(ratios).toFixed(2)} times`;
    row(`A 1280 × 720 frame of \`${map}.cub\``, "At most 3 times native", measured, median(ratios) <= 3);
  }
}

try {
  await withServer([], async (link) => {
    const { megabytes } = await visit("alone", `${link}#alone`, "hub.cub");
    row("Downloaded before the hub's first frame", "Under 4 MB", `${megabytes.toFixed(2)} MB`, megabytes < 4);
    await timeJoining(link, "hub.cub");
    await visit("alone", link, "hub.cub", countCorrections);
    await visit("alone", `${link}#alone`, "hub.cub", timeDrawing);
  });
  await withServer(["maps/foundry.cub", "--mode", "deathmatch", "--bots", "3"], (link) => timeJoining(link, "foundry.cub"));
} finally {
  rmSync(work, { recursive: true });
}
