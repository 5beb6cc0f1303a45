// The game's page: it joins the server that its link names, or else plays alone.

import { fetchBundles, forgetOldArt, keptBundles } from "./art.js";
import { NO_WEBTRANSPORT, dialAhead } from "./connection.js";
import { element } from "./dom.js";
import { progress } from "./download.js";
import { addressOf, namesServer, hasOwnServer } from "./link.js";
import manifest from "./manifest.js";
import { loadModule } from "./module.js";
import { reloadIfReplaced } from "./release.js";
import { acceptDrops, picked } from "./room/drop.js";
import * as playing from "./room/playing.js";
import { Shell } from "./shell.js";
import { recall, remember } from "./storage.js";
import { askAfterRefusal, askToReload, sentence } from "./trouble.js";

/** @typedef {{ link: string, password: string, seats: number, player?: number }} Visit */

const NOTICE_MS = 12_000;
/** Art is asked for this long before the module's end, so that the line never idles. */
const LAST_BYTES = 1_200_000;

/** For benchmarks, and the browser's console. @type {Shell | undefined} */
export let shell;
export { fetchBundles, loadModule };

function showProgress() {
  const bar = element("#progress", HTMLProgressElement);
  element("#stuck", HTMLElement).hidden = true;
  progress.addEventListener("change", () => {
    bar.hidden = progress.total === 0;
    bar.value = progress.done / Math.max(1, progress.total);
  });
}

/** @param {string} text */
function notify(text) {
  const notice = Object.assign(element("#notice", HTMLElement), { textContent: text, hidden: false });
  setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

/** The server that the page's address leads to, as this tab left it. @returns {Promise<Visit | undefined>} */
async function plannedVisit() {
  const isNamed = namesServer(location.href);
  if (!isNamed && (location.hash || !(await hasOwnServer()))) return undefined;
  const link = addressOf(isNamed ? location.href : location.origin + location.pathname);
  const last = /** @type {Visit | null} */ (JSON.parse(recall("sessionStorage", "visit") ?? "null"));
  return last?.link === link ? last : { link, password: "", seats: 1 };
}

function keepGame() {
  shell?.game?.autosave();
  const visit = shell?.game?.visit();
  if (!visit) return;
  const { link, password, seats, player } = visit;
  remember("sessionStorage", "visit", JSON.stringify({ link, password, seats, player }));
}

/** The map that is open in the map room, if that sent the player here. */
async function roomProject() {
  return location.hash === "#room" ? playing.stored() : undefined;
}

/** @param {Promise<import("./room/drop.js").Dropped>} dropped */
async function playDropped(dropped) {
  try {
    const { files, mapCount } = await playing.dropped(await dropped);
    if (mapCount > 1) notify(`This is one of ${mapCount} maps. The map room offers the others.`);
    shell?.game?.dropProject(files);
  } catch (error) {
    notify(sentence(error instanceof Error ? error.message : String(error)));
  }
}

/**
 * The module goes first, so that starting and joining take place while the pictures come.
 * @param {boolean} isInHub Otherwise the map is not known yet. Only what all maps use is fetched then,
 * and what is kept of the last visit's map, which costs no traffic.
 */
async function prefetchArt(isInHub) {
  while (progress.total - progress.done > LAST_BYTES) {
    await new Promise((resolve) => progress.addEventListener("change", resolve, { once: true }));
  }
  const isKept = await keptBundles();
  const likely = isInHub ? "hub.cub" : (recall("localStorage", "last-map") ?? "");
  await fetchBundles((it) => !it.isSound && (it.isCommon || (it.maps.includes(likely) && (isInHub || isKept(it)))));
  await forgetOldArt();
}

async function main() {
  showProgress();
  addEventListener("hashchange", () => location.reload());
  addEventListener("pagehide", keepGame);
  // A phone may drop a hidden page with no further word.
  document.addEventListener("visibilitychange", keepGame);
  // The handshakes take round trips, and compiling the module would hold up their start.
  const planned = await plannedVisit();
  if (planned) dialAhead(planned.link);
  const loading = loadModule(recall("localStorage", "last-module") === manifest.module.url);
  reloadIfReplaced().catch(console.warn);
  prefetchArt(!planned).catch(console.warn);
  const module = await loading;
  remember("localStorage", "last-module", manifest.module.url);
  shell = new Shell(module);
  document.body.classList.add("started");
  acceptDrops(playDropped);
  const chosen = element("#files", HTMLInputElement);
  chosen.addEventListener("change", () => {
    void playDropped(Promise.resolve(picked(chosen.files ?? [])));
    chosen.value = "";
  });
  if (!planned && !("WebTransport" in globalThis)) notify(`${sentence(NO_WEBTRANSPORT)} You can play alone.`);
  for (let visit = planned; visit; ) {
    const reason = await shell.play(new module.Visit(visit.link, visit.password, visit.seats, visit.player));
    const password = await askAfterRefusal(reason, visit.password);
    visit = password === undefined ? undefined : { ...visit, password };
  }
  throw new Error(await shell.play(undefined, await roomProject()));
}

main().catch(askToReload);
