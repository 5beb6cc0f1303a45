// Hands a project to the loader. Both pages use it.

import { loadModule } from "../module.js";

/** @import { ListedMap, Project } from "./types.js" */

/** @param {Blob} blob */
export async function bytesOf(blob) {
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * Gives the files as the loader holds them, and their maps, with the best to start in first.
 * @param {Project} project
 */
export async function mount({ work, originals: { zip, loose } }) {
  const wasm = await loadModule();
  const files = new wasm.Project(work.title, zip && (await bytesOf(zip)));
  try {
    for (const [name, blob] of loose) files.write(name, await bytesOf(blob));
    for (const [name, text] of work.texts) files.write(name, new TextEncoder().encode(text));
    const maps = /** @type {[ListedMap, ...ListedMap[]]} */ (JSON.parse(files.maps()));
    // No map is invalid for want of a picture, so what they wanted is not fetched.
    wasm.wantedArt();
    files.start = work.map || maps[0].name;
    files.text(files.start);
    return { files, maps };
  } catch (error) {
    files.free();
    throw error;
  }
}
