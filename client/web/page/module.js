// The game's WebAssembly, which both pages run.

import init, * as exports from "./cub3d_web.js";
import { download } from "./download.js";
import manifest from "./manifest.js";

/** @type {Promise<typeof exports & { memory: WebAssembly.Memory }> | undefined} */
let loading;

/** It is compiled as it comes, and only once. */
export function loadModule() {
  loading ??= download(manifest.module, fetch).then(async (body) => {
    const response = new Response(body, { headers: { "Content-Type": "application/wasm" } });
    const { memory } = await init({ module_or_path: response });
    return { ...exports, memory };
  });
  return loading;
}
