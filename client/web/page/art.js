// The built-in pictures and sounds, which come in bundles when a map wants them.

import { addressOf, download, unpacked } from "./download.js";
import manifest from "./manifest.js";
import { loadModule } from "./module.js";

/** @import { Bundle } from "./manifest.js" */

/** @type {Map<Bundle, Promise<void>>} */
const fetched = new Map();

// A browser's ordinary cache keeps nothing from a site whose certificate it was warned about.
// This one is missing on plain HTTP and in some private windows, and then the art is fetched anew.
const kept = globalThis.caches?.open("cub3d-art").catch(() => undefined);

/** @param {string} url */
async function fetchAndKeep(url) {
  const fresh = await fetch(url);
  if (fresh.ok) (await kept)?.put(url, fresh.clone()).catch(console.warn);
  return fresh;
}

/** @param {Bundle} bundle */
async function supply(bundle) {
  const found = await (await kept)?.match(addressOf(bundle));
  const bytes = await (found ? unpacked(found) : await download(bundle, fetchAndKeep)).arrayBuffer();
  (await loadModule()).supplyArt(Uint16Array.from(bundle.files), new Uint8Array(bytes));
}

/** @param {(bundle: Bundle) => boolean} isWanted */
export async function fetchBundles(isWanted) {
  const wanted = manifest.bundles.filter(isWanted).sort((a, b) => b.size - a.size);
  for (const bundle of wanted) fetched.set(bundle, fetched.get(bundle) ?? supply(bundle));
  await Promise.all(wanted.map((bundle) => fetched.get(bundle)));
}

/** @param {Uint16Array} places What the module's `wantedArt` gave. */
export function fetchArt(places) {
  return fetchBundles((bundle) => bundle.files.some((place) => places.includes(place)));
}

/**
 * Does some work of the module's again and again, until it has lacked no art.
 * @template T
 * @param {() => T} work
 * @returns {Promise<T>}
 */
export async function withArt(work) {
  const { wantedArt } = await loadModule();
  for (;;) {
    const result = work();
    const wanted = wantedArt();
    if (wanted.length === 0) return result;
    await fetchArt(wanted);
  }
}

/** @returns {Promise<(bundle: Bundle) => boolean>} Whether an earlier visit has kept a bundle. */
export async function keptBundles() {
  const requests = (await (await kept)?.keys()) ?? [];
  return (bundle) => requests.some(({ url }) => url === addressOf(bundle));
}

/** Drops the bundles of this site's earlier releases. */
export async function forgetOldArt() {
  const cache = await kept;
  const folder = new URL("art/", location.href).href;
  const current = manifest.bundles.map(addressOf);
  for (const { url } of (await cache?.keys()) ?? []) {
    if (url.startsWith(folder) && !current.includes(url)) await cache?.delete(url);
  }
}
