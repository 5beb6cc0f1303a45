// The game's WebAssembly, which both pages run.

import init, * as exports from "./cub3d_web.js";
import { download } from "./download.js";
import manifest from "./manifest.js";

/** @type {Promise<typeof exports & { memory: WebAssembly.Memory }> | undefined} */
let loading;

/** It is compiled as it comes, and only once.
 * @param {boolean} [isKept] It is likely to come from the browser's cache, too soon for a progress bar. */
export function loadModule(isKept = false) {
  loading ??= download(manifest.module, fetch, !isKept).then(async (response) => {
    // A browser keeps what it has compiled only with the very response that the site gave.
    if (!response.url) response.headers.set("Content-Type", "application/wasm");
    const { memory } = await init({ module_or_path: response });
    return { ...exports, memory };
  });
  return loading;
}
