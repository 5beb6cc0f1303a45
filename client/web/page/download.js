// Downloads of the site's large files, which are gzipped and named by their hashes.

/** @import { Packed } from "./manifest.js" */

/** A worker's own address is its script's, and not the page's. */
const SITE = new URL("../..", import.meta.url);
/** What the game's own server calls a file that it sends in Brotli, which only the browser can unpack. */
const UNPACKED = ["application/x-unpacked", "application/wasm"];

/** The unpacked bytes of the downloads under way. It sends `change` as they come. */
export const progress = Object.assign(new EventTarget(), { done: 0, total: 0 });

/** A file is missing from the site, so this page is older than the site. */
export class StalePage extends Error {}

/** @param {number} done @param {number} total */
function count(done, total) {
  progress.done += done;
  progress.total += total;
  if (progress.done >= progress.total) progress.done = progress.total = 0;
  progress.dispatchEvent(new Event("change"));
}

/** @param {Packed} file */
export function addressOf(file) {
  return new URL(file.url, SITE).href;
}

/**
 * @param {Packed} file
 * @param {(url: string) => Promise<Response>} get
 * @param {boolean} [isCounted] Counting takes every byte through the page's own thread.
 * @returns {Promise<Response>} The file, unpacked as it comes.
 */
export async function download(file, get, isCounted = true) {
  if (isCounted) count(0, file.size);
  const response = await get(addressOf(file));
  if (response.status === 404) throw new StalePage();
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  const content = unpacked(response);
  if (isCounted) {
    const meter = new WritableStream({ write: (chunk) => count(chunk.length, 0) });
    // Whoever reads the content is told of a failure.
    content.clone().body?.pipeTo(meter).catch(() => undefined);
  }
  return content;
}

/** @param {Response} response */
export function unpacked(response) {
  if (UNPACKED.includes(response.headers.get("Content-Type") ?? "")) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
}
