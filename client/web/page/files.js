// The files that servers have sent, kept by their hashes so that each is downloaded once.

import { recall, remember } from "./storage.js";

/** Past this, the files that were stored longest ago are dropped. */
const MAX_BYTES = 256 << 20;
/** So many of the last visit's files are read while the page joins, starting with its level. */
const READ_AHEAD = 4;

const opened = globalThis.caches?.open("cub3d-files").catch(() => undefined);

export class FileStore {
  /** What has been sought for this level: its bytes, null if it is not kept, or still unknown.
   * @type {Map<string, Uint8Array | null | undefined>} */
  #sought = new Map();
  /** The same, for the next level. @type {Map<string, Uint8Array | null | undefined>} */
  #ahead = new Map();
  /** @type {Set<string>} */
  #asked = new Set();

  constructor() {
    for (const hash of recall("localStorage", "last-files")?.split(" ") ?? []) seek(this.#ahead, hash);
  }

  /** @param {string} hash */
  isSeeking(hash) {
    if (!this.#sought.has(hash)) seek(this.#sought, hash);
    if (this.#asked.size < READ_AHEAD && !this.#asked.has(hash)) {
      remember("localStorage", "last-files", [...this.#asked.add(hash)].join(" "));
    }
    return this.#sought.get(hash) === undefined;
  }

  /** @param {string} hash */
  found(hash) {
    const bytes = this.#sought.get(hash);
    this.#sought.delete(hash);
    return bytes;
  }

  /** @param {string} hash @param {Uint8Array<ArrayBuffer>} bytes */
  store(hash, bytes) {
    const response = new Response(bytes, { headers: { "Content-Length": `${bytes.length}` } });
    opened?.then((cache) => cache?.put(`/${hash}`, response)).catch(console.warn);
  }

  tidy() {
    [this.#sought, this.#ahead] = [this.#ahead, new Map()];
    this.#asked.clear();
    dropOldest().catch(console.warn);
  }
}

/** @param {Map<string, Uint8Array | null | undefined>} files @param {string} hash */
function seek(files, hash) {
  files.set(hash, undefined);
  void read(hash).then((bytes) => files.set(hash, bytes));
}

/** @param {string} hash */
async function read(hash) {
  try {
    const response = await (await opened)?.match(`/${hash}`);
    return response ? new Uint8Array(await response.arrayBuffer()) : null;
  } catch {
    return null;
  }
}

async function dropOldest() {
  const cache = await opened;
  let total = 0;
  for (const request of [...((await cache?.keys()) ?? [])].reverse()) {
    total += Number((await cache?.match(request))?.headers.get("Content-Length"));
    if (total > MAX_BYTES) await cache?.delete(request);
  }
}
