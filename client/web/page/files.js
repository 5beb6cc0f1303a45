// The files that servers have sent, kept by their hashes so that each is downloaded once.

/** Past this, the files that were stored longest ago are dropped. */
const MAX_BYTES = 256 << 20;

const opened = globalThis.caches?.open("cub3d-files").catch(() => undefined);

export class FileStore {
  /** What has been sought for this level: its bytes, null if it is not kept, or still unknown.
   * @type {Map<string, Uint8Array | null | undefined>} */
  #sought = new Map();

  /** @param {string} hash */
  isSeeking(hash) {
    if (!this.#sought.has(hash)) {
      this.#sought.set(hash, undefined);
      void read(hash).then((bytes) => this.#sought.set(hash, bytes));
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
    this.#sought.clear();
    dropOldest().catch(console.warn);
  }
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
